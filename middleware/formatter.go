package middleware

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

var codesByStatus = map[int]models.Code{
	http.StatusUnauthorized:          models.CodeUnauthorized,
	http.StatusForbidden:             models.CodeForbidden,
	http.StatusNotFound:              models.CodeNotFound,
	http.StatusMethodNotAllowed:      models.CodeMethodNotAllowed,
	http.StatusRequestEntityTooLarge: models.CodeRequestTooLarge,
	http.StatusTooManyRequests:       models.CodeRateLimited,
	http.StatusServiceUnavailable:    models.CodeUnavailable,
}

// formatter gives the usual shape to the plain-text errors of http.Error, such as the
// router's 404 and the refusals of middleware that was not written for Niaga.
func formatter() Plugin {
	return Plugin{Name: "formatter", HTTP: httpStage(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		answer := &plainErrorCatcher{ResponseWriter: w}
		next.ServeHTTP(answer, r)
		if answer.status == 0 {
			return
		}
		code := cmp.Or(codesByStatus[answer.status], models.CodeBadRequest)
		err := models.Errorf(code, "%s", strings.TrimSpace(answer.text.String()))
		if answer.status >= http.StatusInternalServerError && code != models.CodeUnavailable {
			err = &models.Error{Code: models.CodeInternal, Message: requests.InternalMessage, Cause: err}
		}
		requests.RefuseWithStatus(w, r, answer.status, requests.Public(r.Context(), err))
	})}
}

// plainErrorCatcher holds back a plain-text error and passes everything else on.
type plainErrorCatcher struct {
	http.ResponseWriter
	status int
	text   strings.Builder
}

func (c *plainErrorCatcher) WriteHeader(status int) {
	if status >= http.StatusBadRequest && strings.HasPrefix(c.Header().Get("Content-Type"), "text/plain") {
		c.status = status
		return
	}
	c.ResponseWriter.WriteHeader(status)
}

func (c *plainErrorCatcher) Write(content []byte) (int, error) {
	if c.status != 0 {
		return c.text.Write(content)
	}
	return c.ResponseWriter.Write(content)
}

func (c *plainErrorCatcher) Unwrap() http.ResponseWriter { return c.ResponseWriter }
