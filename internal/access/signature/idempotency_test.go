package signature_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/access/signature"
)

const (
	prefixed = signature.IdempotencyHeader
	standard = signature.StandardIdempotencyHeader
)

func TestIdempotencyKeyAccepts(t *testing.T) {
	longest := strings.Repeat("k", 255)
	tests := map[string]struct {
		header http.Header
		want   string
	}{
		"no header":               {http.Header{}, ""},
		"bare":                    {http.Header{prefixed: {"order-1"}}, "order-1"},
		"quoted":                  {http.Header{standard: {`"order-1"`}}, "order-1"},
		"escapes":                 {http.Header{standard: {`"a\"b\\c"`}}, `a"b\c`},
		"bare with a quote":       {http.Header{standard: {`"a\b`}}, `"a\b`},
		"space around the value":  {http.Header{prefixed: {" a b\t"}}, "a b"},
		"space inside the quotes": {http.Header{prefixed: {`" a "`}}, " a "},
		"headers that agree":      {http.Header{prefixed: {"a"}, standard: {`"a"`}}, "a"},
		"longest, quotes aside":   {http.Header{standard: {`"` + longest + `"`}}, longest},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			key, err := signature.IdempotencyKey(tt.header)
			require.NoError(t, err)
			assert.Equal(t, tt.want, key)
		})
	}
}

func TestIdempotencyKeyRefuses(t *testing.T) {
	tests := map[string]struct {
		header http.Header
		want   string
	}{
		"empty":                 {http.Header{prefixed: {""}}, "1 to 255"},
		"empty quotes":          {http.Header{prefixed: {`""`}}, "1 to 255"},
		"too long":              {http.Header{prefixed: {strings.Repeat("k", 256)}}, "1 to 255"},
		"not ASCII":             {http.Header{prefixed: {"kunci-é"}}, "printable ASCII"},
		"control character":     {http.Header{prefixed: {"a\nb"}}, "printable ASCII"},
		"unknown escape":        {http.Header{standard: {`"a\nb"`}}, "backslash"},
		"unescaped quote":       {http.Header{standard: {`"a"b"`}}, "backslash"},
		"escaped closing quote": {http.Header{standard: {`"a\"`}}, "backslash"},
		"headers that disagree": {http.Header{prefixed: {"a"}, standard: {"b"}}, "disagree"},
		"one header, two keys":  {http.Header{prefixed: {"a", "b"}}, "disagree"},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			key, err := signature.IdempotencyKey(tt.header)
			require.ErrorContains(t, err, tt.want)
			assert.Empty(t, key)
		})
	}
}
