package middleware

import (
	"net/http"

	"github.com/niaga-api/niaga/internal/transport/requests"
)

const maxBodyBytes = 2 << 20

func bodyLimit() Plugin {
	return Plugin{Name: "body-limit", HTTP: httpStage(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.ContentLength > maxBodyBytes {
			Fail(w, r, requests.TooLarge(maxBodyBytes))
			return
		}
		r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
		next.ServeHTTP(w, r)
	})}
}
