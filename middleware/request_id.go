package middleware

import (
	"net/http"

	"github.com/niaga-api/niaga/models"
)

const requestIDHeader = "X-Request-Id"

// requestID never takes the caller's own id, because the id goes into the audit log.
func requestID() Plugin {
	return Plugin{Name: "request-id", HTTP: httpStage(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		id := models.NewID("req")
		w.Header().Set(requestIDHeader, id)
		next.ServeHTTP(w, r.WithContext(models.WithRequestID(r.Context(), id)))
	})}
}
