package apitest

import (
	"cmp"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// Answer is what the server said.
type Answer struct {
	Status int
	Header http.Header
	Body   string
	t      testing.TB
}

// Get reads a gjson path in the body.
func (a *Answer) Get(path string) gjson.Result { return gjson.Get(a.Body, path) }

// Code is the first error's, on any route, and empty for a success.
func (a *Answer) Code() string {
	return cmp.Or(a.Get("errors.0.extensions.code").Str, a.Get("error.code").Str)
}

// Field is the input that the first error blames.
func (a *Answer) Field() string {
	return cmp.Or(a.Get("errors.0.extensions.field").Str, a.Get("error.field").Str)
}

// Replayed reports whether this is a stored answer.
func (a *Answer) Replayed() bool { return a.Header.Get("Idempotent-Replayed") == "true" }

// Data requires a success, and returns a path that must exist under "data".
func (a *Answer) Data(path string) gjson.Result {
	a.t.Helper()
	found := a.OK().Get(path)
	require.True(a.t, found.Exists(), "no %s in %s", path, a.Body)
	return found
}

// OK requires a success, and returns "data".
func (a *Answer) OK() gjson.Result {
	a.t.Helper()
	require.True(a.t, a.Status == http.StatusOK && a.Code() == "", "HTTP %d %s", a.Status, a.Body)
	return a.Get("data")
}

// Fails requires an error of execution, which comes with a 200. The field may be empty.
func (a *Answer) Fails(code, field string) *Answer {
	a.t.Helper()
	a.Refused(http.StatusOK, code)
	require.Equal(a.t, field, a.Field(), a.Body)
	return a
}

// Refused requires an error with its HTTP status.
func (a *Answer) Refused(status int, code string) *Answer {
	a.t.Helper()
	require.Equal(a.t, code, a.Code(), a.Body)
	require.Equal(a.t, status, a.Status, a.Body)
	return a
}

// CountCodes tallies answers by code, with "" for a success and "no answer" for a broken connection.
func CountCodes(answers []*Answer) map[string]int {
	counts := map[string]int{}
	for _, answer := range answers {
		if answer.Status == 0 {
			counts["no answer"]++
		} else {
			counts[answer.Code()]++
		}
	}
	return counts
}
