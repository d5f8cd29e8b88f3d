package middleware

import (
	"net/http"

	"github.com/rs/cors"

	"github.com/niaga-api/niaga/internal/access/signature"
)

func crossOrigin(origins []string) Plugin {
	// rs/cors reads an empty list as "every origin".
	if len(origins) == 0 {
		return Plugin{Name: "cors", HTTP: func(next http.Handler) http.Handler { return next }}
	}
	return Plugin{Name: "cors", HTTP: cors.New(cors.Options{
		AllowedOrigins: origins,
		AllowedMethods: []string{http.MethodGet, http.MethodPost},
		AllowedHeaders: []string{
			"Accept", "Authorization", "Content-Type", signature.KeyHeader, signature.TimestampHeader,
			signature.SignatureHeader, signature.IdempotencyHeader, signature.StandardIdempotencyHeader,
		},
		ExposedHeaders: []string{requestIDHeader, "Idempotent-Replayed", "Retry-After", "X-Query-Cost", "Content-Disposition"},
		MaxAge:         7200,
	}).Handler}
}
