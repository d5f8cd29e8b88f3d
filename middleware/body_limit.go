package middleware

import (
	"net/http"

	"github.com/niaga-api/niaga/internal/transport/requests"
)

func bodyLimit() Plugin {
	return Plugin{Name: "body-limit", HTTP: httpStage(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		limit := requests.PolicyOf(r).MaxBody
		if requests.PolicyOf(r).Upload && hasSignature(r) {
			limit = requests.MaxBody
		}
		if r.ContentLength > limit {
			Fail(w, r, requests.TooLarge(limit))
			return
		}
		r.Body = http.MaxBytesReader(w, r.Body, limit)
		next.ServeHTTP(w, r)
	})}
}
