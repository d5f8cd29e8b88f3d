package middleware

import (
	"net/http"

	"github.com/rs/cors"

	"github.com/niaga-api/niaga/internal/access/signature"
	"github.com/niaga-api/niaga/internal/transport/requests"
)

func corsOptions() cors.Options {
	return cors.Options{
		AllowedMethods: []string{http.MethodGet, http.MethodPost},
		AllowedHeaders: []string{
			"Accept", "Authorization", "Content-Type", signature.KeyHeader, signature.TimestampHeader,
			signature.SignatureHeader, signature.IdempotencyHeader, signature.StandardIdempotencyHeader, "Traceparent", "Tracestate",
		},
		ExposedHeaders: []string{requestIDHeader, "Idempotent-Replayed", "Retry-After", "X-Query-Cost", "Content-Disposition"},
		MaxAge:         7200,
	}
}

func newCORS(allows func(origin string) bool) *cors.Cors {
	options := corsOptions()
	options.AllowOriginFunc = allows
	return cors.New(options)
}

// crossOrigin is for the operator's origins. It leaves the buyers' routes to each shop's own.
func crossOrigin(origins []string) Plugin {
	options := corsOptions()
	options.AllowedOrigins = origins
	policy := cors.New(options)
	return Plugin{Name: "cors", HTTP: httpStage(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		// rs/cors reads an empty list as "every origin".
		if len(origins) == 0 || requests.PolicyOf(r).Callers == requests.Buyers {
			next.ServeHTTP(w, r)
		} else {
			policy.ServeHTTP(w, r, next.ServeHTTP)
		}
	})}
}
