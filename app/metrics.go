package app

import (
	"context"
	"math"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/niaga-api/niaga/internal/history/webhooks"
	"github.com/niaga-api/niaga/internal/mail/outbox"
	"github.com/niaga-api/niaga/internal/money/discrepancies"
	"github.com/niaga-api/niaga/internal/money/payments"
)

// watchQueues adds the gauges that are read at each scrape. The metrics plugin counts requests.
func (s *server) watchQueues() {
	s.metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(s.metrics)
	factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "niaga_write_queue", Help: "Writes running or waiting on this replica."},
		func() float64 { return float64(s.store.WritesInProgress()) })

	for queue, backlog := range map[string]func(context.Context) (int, error){
		webhooks.DrainJob: s.webhooks.Backlog, payments.CheckJob: s.payments.Backlog,
		outbox.SendJob: func(ctx context.Context) (int, error) { return outbox.Backlog(ctx, s.store) },
	} {
		factory.NewGaugeFunc(prometheus.GaugeOpts{
			Name: "niaga_job_backlog", Help: "Background work that is due and not begun, in the whole installation.", ConstLabels: prometheus.Labels{"queue": queue},
		}, counted(backlog))
	}
	factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "niaga_open_discrepancies", Help: "Discrepancies that nobody has resolved, in the whole installation."},
		counted(func(ctx context.Context) (int, error) { return discrepancies.CountOpen(ctx, s.store) }))
}

func counted(count func(context.Context) (int, error)) func() float64 {
	return func() float64 {
		ctx, cancel := context.WithTimeout(context.Background(), readyTimeout)
		defer cancel()
		number, err := count(ctx)
		if err != nil {
			return math.NaN()
		}
		return float64(number)
	}
}
