package store

import (
	"context"

	"github.com/niaga-api/niaga/models"
)

// Hooks are where the domain packages call extensions, which they cannot import.
type Hooks interface {
	// OnEvent is told of each event, in the middle of the change that makes it.
	OnEvent(ctx context.Context, event *models.Event, entityID string)
	// Handles reports whether any extension has a handler for the type.
	Handles(eventType string) bool
	// Rules are run on each draft of an order, in this order.
	Rules() []Rule
}

// Rule is one extension's say in a draft order.
type Rule struct {
	Extension string
	// Apply is given the order as priced so far, and returns what to take off it, if anything.
	// before is nil for a new order, and code is one that was typed and that no voucher has.
	Apply func(ctx context.Context, order, before *models.Order, code string) (_ *models.ExtensionDiscount, tookCode bool, _ error)
}

// HooksOf returns nil in a program without extensions.
func HooksOf(ctx context.Context) Hooks { return handleFrom(ctx).store.Hooks }

// Extend migrates an extension's tables.
func (s *Store) Extend(ctx context.Context, extension string, steps []string) (err error) {
	s.extensionColumns, err = s.engine.Extend(ctx, extension, steps)
	return err
}

// Defer puts a step off until the change in hand is whole: at the next RunDeferred, or else at the end of the write.
func Defer(ctx context.Context, step func() error) {
	h := handleFrom(ctx)
	h.deferred = append(h.deferred, step)
}

// RunDeferred also runs the steps that those defer.
func RunDeferred(ctx context.Context) error { return handleFrom(ctx).runDeferred() }

func (u *unit) runDeferred() error {
	for len(u.deferred) > 0 && u.err() == nil {
		step := u.deferred[0]
		u.deferred = u.deferred[1:]
		u.fail(step())
	}
	return u.err()
}

// Flush sends the queue now, so that a failure is known where it happened.
func Flush(ctx context.Context) error { return handleFrom(ctx).flush() }

// Fail makes an error the write's outcome, for a caller who might go on as if it had not happened.
func Fail(ctx context.Context, err error) { handleFrom(ctx).fail(err) }

// InTransaction reports whether the context is that of a Read or a Write.
func InTransaction(ctx context.Context) bool { return ctx.Value(handleKey{}) != nil }

// IsWriting reports whether it is that of a Write.
func IsWriting(ctx context.Context) bool { return InTransaction(ctx) && handleFrom(ctx).writing }
