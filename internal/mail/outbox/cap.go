package outbox

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
)

// One shop sends one inbox at most so many capped messages in the period.
const (
	maxCapped = 5
	capPeriod = 24 * time.Hour
)

// inboxKey is the same for the spellings of an address that commonly reach one inbox.
// Dots are dropped in every domain, since Gmail is not alone in ignoring them.
func inboxKey(purpose, address string) *string {
	name, domain, _ := strings.Cut(input.EmailKey(address), "@")
	name, _, _ = strings.Cut(name, "+")
	if domain = strings.TrimSuffix(domain, "."); domain == "googlemail.com" {
		domain = "gmail.com"
	}
	digest := sha256.Sum256([]byte(strings.ReplaceAll(name, ".", "") + "@" + domain))
	return new(fmt.Sprintf("%s %x", purpose, digest[:12]))
}

// admit counts a message if there is room for it. A tenant's writes are serial, so two cannot take the last place.
func (m *Message) admit(ctx context.Context) (fits bool, err error) {
	if m.InboxKey == nil || m.CountedAt != nil {
		return true, nil
	}
	now := store.Now(ctx)
	counted, err := store.Count[Message](store.Scoped(ctx).Where("inbox_key = ? AND counted_at > ?", *m.InboxKey, now.Add(-capPeriod)))
	if err != nil || counted >= maxCapped {
		return false, err
	}
	m.CountedAt = &now
	return true, nil
}
