package idempotency

import (
	"context"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// A mutation that calls a gateway runs twice, with no transaction open in between. The first run
// commits an intent with the key, and its answer is dropped. The second only renders the outcome.

// Settler calls the gateway about an intent. It returns nil once the gateway is known to have taken it.
type Settler func(ctx context.Context, intentID string) error

type requestKey struct{}

// Intend makes this a mutation's first run. Outside a request, the intent is left for a job to settle.
func Intend(ctx context.Context, intentID string) error {
	current, inRequest := ctx.Value(requestKey{}).(*request)
	if !inRequest {
		return nil
	}
	if !current.oneField {
		return models.Invalid("", "this calls a payment gateway, so it must be the only field of its mutation")
	}
	current.intentID = intentID
	return nil
}

// LeaveToJobs is for a mutation inside another, which must not make that one run twice.
func LeaveToJobs(ctx context.Context) context.Context {
	return context.WithValue(ctx, requestKey{}, nil)
}

// Settled returns the intent's id in a mutation's second run, and otherwise "".
func Settled(ctx context.Context) string {
	if current, inRequest := ctx.Value(requestKey{}).(*request); inRequest {
		return current.settledID
	}
	return ""
}

// IntentTaken lets the intent's key expire, in case no retry ever comes for the answer.
func IntentTaken(ctx context.Context, intentID string) {
	store.UpdateAll[record](store.Scoped(ctx).Where("intent_id = ?", intentID), "expires_at", store.Now(ctx).Add(recordLife))
}

// IntentRefused frees the intent's key.
func IntentRefused(ctx context.Context, intentID string) {
	store.DeleteAll[record](store.Scoped(ctx).Where("intent_id = ?", intentID))
}
