package client_test

import (
	"net/http"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/client"
)

const query = "{tenant{slug}}"

func TestDoSendsTheOperationAndReturnsItsData(t *testing.T) {
	s := newServer(t, func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "application/json", r.Header.Get("Content-Type"))
		answerOK(w, r)
	})

	resp, err := client.New(s.URL, testKey, testSecret).Do(t.Context(), query, map[string]any{"first": 3})

	require.NoError(t, err)
	assert.JSONEq(t, `{"query":"{tenant{slug}}","variables":{"first":3}}`, s.requests()[0].body)
	assert.Equal(t, &client.Response{
		Data:   []byte(`{"tenant":{"slug":"melati"}}`),
		Body:   []byte(okBody),
		Status: http.StatusOK,
	}, resp)
}

func TestDoFindsTheEndpoint(t *testing.T) {
	for given, want := range map[string]string{
		"":                       "/graphql",
		"/":                      "/graphql",
		"/graphql":               "/graphql",
		"/graphql/":              "/graphql",
		"?tenant=melati":         "/graphql?tenant=melati",
		"/graphql?tenant=melati": "/graphql?tenant=melati",
		"/shop":                  "/shop/graphql",
	} {
		s := newServer(t, answerOK)

		_, err := client.New(s.URL+given, testKey, testSecret).Do(t.Context(), query, nil)

		require.NoError(t, err)
		assert.Equal(t, want, s.requests()[0].target, "given %q", given)
	}
}

func TestDoExplainsAnUnusableURL(t *testing.T) {
	for _, url := range []string{"", "niaga.test:8080", "ftp://niaga.test", "http://"} {
		_, err := client.New(url, testKey, testSecret).Do(t.Context(), query, nil)
		assert.ErrorContains(t, err, "must look like https://host", "given %q", url)
	}
}

func TestDoReportsAReplay(t *testing.T) {
	s := newServer(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Idempotent-Replayed", "true")
		answerOK(w, r)
	})

	resp, err := client.New(s.URL, testKey, testSecret).Do(t.Context(), query, nil)

	require.NoError(t, err)
	assert.True(t, resp.Replayed)
}

func TestDoReturnsTheFirstGraphQLErrorWithTheResponse(t *testing.T) {
	const body = `{"data":null,"errors":[
		{"message":"too few","extensions":{"code":"INVALID_INPUT","field":"input.quantity","requestId":"req_1"}},
		{"message":"another"}]}`
	want := client.Error{Message: "too few", Code: "INVALID_INPUT", Field: "input.quantity", RequestID: "req_1"}
	for _, status := range []int{http.StatusOK, http.StatusBadRequest} {
		s := newServer(t, answer(status, body))

		resp, err := client.New(s.URL, testKey, testSecret).Do(t.Context(), query, nil)

		require.ErrorIs(t, err, want)
		require.EqualError(t, err, "INVALID_INPUT: too few (input.quantity)")
		assert.Equal(t, []client.Error{want, {Message: "another"}}, resp.Errors)
		assert.Equal(t, status, resp.Status)
	}
}

func TestDoNamesTheStatusOfAnAnswerThatIsNotGraphQL(t *testing.T) {
	tests := []struct {
		status int
		body   string
	}{
		{http.StatusNotFound, `{"success":false,"error":{"code":"NOT_FOUND"}}`},
		{http.StatusInternalServerError, okBody},
		{http.StatusOK, "<html>"},
		{http.StatusOK, `{"data":null}`},
		{http.StatusOK, ""},
	}
	for _, tt := range tests {
		s := newServer(t, answer(tt.status, tt.body))

		resp, err := client.New(s.URL, testKey, testSecret).Do(t.Context(), query, nil)

		require.ErrorContains(t, err, "HTTP "+strconv.Itoa(tt.status), "body %q", tt.body)
		assert.Nil(t, resp)
	}
}
