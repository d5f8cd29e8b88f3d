package signature

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

const maxKeyLength = 255

var (
	errKeyForm     = fmt.Errorf("an idempotency key must be 1 to %d printable ASCII characters", maxKeyLength)
	errKeyQuoting  = errors.New(`a quoted idempotency key must escape " and \ with a backslash, and nothing else`)
	errKeyConflict = errors.New("the request's idempotency key headers disagree: send one key")
)

// IdempotencyKey returns the request's idempotency key without quotes, or ""
// when it has none. The key may come in either header, bare or as an RFC 8941
// string. An error's text is safe to show to the caller.
func IdempotencyKey(h http.Header) (string, error) {
	var found string
	for _, value := range slices.Concat(h.Values(IdempotencyHeader), h.Values(StandardIdempotencyHeader)) {
		key, err := parseKey(value)
		if err != nil {
			return "", err
		}
		if found != "" && key != found {
			return "", errKeyConflict
		}
		found = key
	}
	return found, nil
}

func parseKey(value string) (string, error) {
	// HTTP drops the space around a value, so a sender must not sign it.
	key, err := unquote(strings.Trim(value, " \t"))
	if err != nil {
		return "", err
	}
	if key == "" || len(key) > maxKeyLength || strings.ContainsFunc(key, isUnprintable) {
		return "", errKeyForm
	}
	return key, nil
}

func isUnprintable(r rune) bool { return r < ' ' || r > '~' }

// unquote decodes an RFC 8941 string, and returns a bare value unchanged.
func unquote(value string) (string, error) {
	if len(value) < 2 || value[0] != '"' || value[len(value)-1] != '"' {
		return value, nil
	}
	var key strings.Builder
	escaped := false
	for _, c := range []byte(value[1 : len(value)-1]) {
		switch {
		case !escaped && c == '\\':
			escaped = true
		case !escaped && c == '"', escaped && c != '"' && c != '\\':
			return "", errKeyQuoting
		default:
			key.WriteByte(c)
			escaped = false
		}
	}
	if escaped {
		return "", errKeyQuoting
	}
	return key.String(), nil
}
