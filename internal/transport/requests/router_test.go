package requests

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestARouteWithoutAWholePolicyDoesNotStart(t *testing.T) {
	for _, policy := range []Policy{
		{}, {Callers: Anyone, MaxBody: 1, Errors: Envelope}, {Name: "a", MaxBody: 1, Errors: Envelope},
		{Name: "a", Callers: Anyone, Errors: Envelope}, {Name: "a", Callers: Anyone, MaxBody: 1},
	} {
		_, err := NewRouter(Route{"GET /a", policy, http.NotFoundHandler()})
		assert.ErrorContains(t, err, `the route "GET /a": its policy needs`)
	}
}

func TestAPolicyFollowsThePathWhateverTheMethod(t *testing.T) {
	declared, err := NewRouter(Route{"GET /exports/{file}", ExportsPolicy, http.NotFoundHandler()}, Route{"/graphql", GraphQLPolicy, http.NotFoundHandler()})
	require.NoError(t, err)
	for _, router := range []*Router{declared, RouterOf(http.NotFoundHandler())} {
		ctx := With(t.Context(), &State{Router: router})
		for path, want := range map[string]Policy{"/exports/a.csv": ExportsPolicy, "/graphql": GraphQLPolicy, "/graphql/": PublicPolicy("other")} {
			assert.Equal(t, want, PolicyOf(httptest.NewRequestWithContext(ctx, http.MethodDelete, path, nil)), path)
		}
	}
}
