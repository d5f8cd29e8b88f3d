package signature_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/access/signature"
)

func FuzzIdempotencyKey(f *testing.F) {
	for _, seed := range []string{"order-1001", `"quoted"`, `"a\"b\\"`, `"`, `"\"`, " padded ", "line\nbreak", "é", strings.Repeat("k", 256)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		key, err := signature.IdempotencyKey(http.Header{signature.IdempotencyHeader: {value}})
		if err != nil {
			return
		}
		// A line break would let one signed line pass for two.
		require.Regexp(t, `\A[ -~]{1,255}\z`, key)
		quoted := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(key) + `"`
		same, err := signature.IdempotencyKey(http.Header{signature.IdempotencyHeader: {value}, signature.StandardIdempotencyHeader: {quoted}})
		require.NoError(t, err)
		require.Equal(t, key, same)
	})
}
