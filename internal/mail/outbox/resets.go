package outbox

import (
	"context"
	"slices"
	"time"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	// ResetLife is how long the link in a reset's mail works, and how long the mail is tried.
	ResetLife = time.Hour
	// After freeResets in the cap's period, an address gets another only when the last has expired.
	// So a stranger who uses the cap up leaves the owner with a link that works.
	freeResets = 3
)

// ResetRequest is a mail with a link for a new password. It is dropped unsent if the address has no account.
type ResetRequest struct {
	Attempts
	Email string
}

// QueueReset runs in a NoTenant write. It never looks for the account, so its time cannot tell whether there is one.
func QueueReset(ctx context.Context, email string) error {
	now := store.Now(ctx)
	earlier, err := store.Values[models.Time](
		store.CrossTenant(ctx).Model(&ResetRequest{}).Select("created_at").Where("email = ? AND created_at > ?", email, now.Add(-capPeriod)))
	if err == nil && (len(earlier) < freeResets || slices.Max(earlier) <= now.Add(-ResetLife)) {
		add(ctx, &ResetRequest{firstAttempt(ctx), email})
	}
	return err
}
