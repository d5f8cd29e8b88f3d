package middleware

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

// No label holds anything that a caller chose.
func metrics(registry prometheus.Registerer) Plugin {
	factory := promauto.With(registry)
	answered := factory.NewCounterVec(prometheus.CounterOpts{
		Name: "niaga_requests_total", Help: "Requests answered.",
	}, []string{"route", "kind", "status"})
	latency := factory.NewHistogramVec(prometheus.HistogramOpts{
		Name: "niaga_request_duration_seconds", Help: "Time to answer a request.", Buckets: prometheus.ExponentialBuckets(0.001, 2.5, 11),
	}, []string{"route", "kind"})
	failures := factory.NewCounterVec(prometheus.CounterOpts{
		Name: "niaga_errors_total", Help: "Requests that failed, by the code of their first error.",
	}, []string{"code"})
	replays := factory.NewCounter(prometheus.CounterOpts{
		Name: "niaga_idempotent_replays_total", Help: "Mutations answered from a stored response.",
	})

	return Plugin{Name: "metrics", HTTP: httpStage(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		started, answer, panicked := time.Now(), &recorder{ResponseWriter: w}, true
		defer func() {
			seen := requests.From(r.Context())
			status, code := cmp.Or(answer.status, http.StatusOK), seen.Code
			if panicked {
				status, code = http.StatusInternalServerError, models.CodeInternal
			}
			route := requests.PolicyOf(r).Name
			answered.WithLabelValues(route, seen.OperationKind, strconv.Itoa(status)).Inc()
			latency.WithLabelValues(route, seen.OperationKind).Observe(time.Since(started).Seconds())
			if code != "" {
				failures.WithLabelValues(string(code)).Inc()
			}
			if seen.Replayed {
				replays.Inc()
			}
		}()
		next.ServeHTTP(answer, r)
		panicked = false
	})}
}
