package app

import (
	"context"
	"log/slog"
	"time"

	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/mail/outbox"
)

// chore is upkeep that every replica does by itself. Doing one twice, or late, is harmless.
type chore struct {
	name  string
	every time.Duration
	do    func(context.Context) error
}

func (s *server) chores() []chore {
	chores := []chore{
		{"clean idempotency records", 10 * time.Minute, func(ctx context.Context) error {
			_, err := s.idempotency.Clean(ctx)
			return err
		}},
		{"delete expired sessions", time.Hour, s.identity.DeleteExpiredSessions},
		{"expire orders", time.Second, s.payments.ExpireOrders},
		{"queue gateway checks", time.Second, s.payments.Sweep},
		{"forget old checkouts", time.Hour, s.storefront.ForgetCheckouts},
		{"queue statements", time.Second, s.statements.Sweep},
		{"drop old pieces of statements", time.Hour, s.statements.DropOldUploads},
		{"queue webhook retries", time.Second, s.webhooks.Sweep},
		{"prune webhook deliveries", time.Hour, s.webhooks.Prune},
		{"prune mail", time.Hour, func(ctx context.Context) error { return outbox.Prune(ctx, s.store) }},
		{"publish audit checkpoints", 10 * time.Minute, func(ctx context.Context) error { return events.PublishCheckpoints(ctx, s.store) }},
		{"save when keys were used", 2 * time.Second, s.identity.SaveKeyUses},
		{"refresh the planner's statistics", 2 * time.Second, s.store.RefreshStatistics},
	}
	if installed := s.program.installed; len(s.program.extensions) > 0 {
		chores = append(chores, chore{"queue extensions' tasks", time.Second, installed.Sweep}, chore{"forget extensions' old keys", time.Hour, installed.ForgetOldKeys})
	}
	if s.courier != nil {
		chores = append(chores, chore{"queue mail retries", time.Second, func(ctx context.Context) error { return outbox.Sweep(ctx, s.store) }})
	}
	return chores
}

// repeat starts with a run, so that a server that is often restarted does its chores too.
func (c chore) repeat(ctx context.Context, log *slog.Logger) {
	for ticks := time.Tick(c.every); ; {
		if err := c.do(ctx); err != nil && ctx.Err() == nil {
			log.Error("a chore failed", "chore", c.name, "error", err)
		}
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}
