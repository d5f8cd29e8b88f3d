package gatewaycheck

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// A callback reaches a server and not the command, so they talk through the tenant's audit log, under the charge's reference.
const (
	started             = "gateway_check.started"
	callbackAccepted    = "gateway_check.callback_accepted"
	callbackRefused     = "gateway_check.callback_refused"
	callbackUnconfirmed = "gateway_check.callback_unconfirmed"

	referencePrefix = "gwc"
	pollGap         = 200 * time.Millisecond
)

var referenceForm = regexp.MustCompile(referencePrefix + `_[0-9a-z]{26}`)

// snapshot is what the audit log shows of a check.
type snapshot struct {
	ID      string `json:"id"`
	Channel string `json:"channel,omitempty"`
}

func (c *Check) recordStart(ctx context.Context) error {
	return c.Store.WriteAsCaller(ctx, func(ctx context.Context) error {
		return audit.Record(ctx, started, c.Charge.Reference, nil, &snapshot{c.Charge.Reference, c.Code})
	})
}

// RecordCallback tells a check what ReadCallback made of a callback about its charge. Any other callback costs no statement.
// Each outcome is recorded once, and only for a check that was started, so a stranger cannot fill the log.
func RecordCallback(ctx context.Context, database *store.Store, body []byte, notice *gateway.Notice, readErr error) error {
	if !models.CallerFrom(ctx).Tenant.TestMode {
		return nil
	}
	reference, action := referenceIn(body, notice), actionFor(readErr)
	if reference == "" {
		return nil
	}
	return database.WriteAsCaller(ctx, func(ctx context.Context) error {
		actions, err := actionsOf(ctx, reference)
		if err != nil || !slices.Contains(actions, started) || slices.Contains(actions, action) {
			return err
		}
		return audit.Record(ctx, action, reference, nil, &snapshot{ID: reference})
	})
}

// referenceIn falls back on the body, since a callback that is refused gives no notice.
func referenceIn(body []byte, notice *gateway.Notice) string {
	if notice != nil && notice.Reference != "" {
		return referenceForm.FindString(notice.Reference)
	}
	return string(referenceForm.Find(body))
}

func actionFor(readErr error) string {
	switch {
	case readErr == nil:
		return callbackAccepted
	case errors.Is(readErr, gateway.ErrNotAuthentic):
		return callbackRefused
	}
	return callbackUnconfirmed
}

func actionsOf(ctx context.Context, reference string) ([]string, error) {
	return store.Values[string](store.Scoped(ctx).Model(&models.AuditEntry{}).Select("action").Where("entity_id = ?", reference))
}

// awaitCallback returns the check's actions so far. It waits on after an unconfirmed callback, which the gateway sends again.
func (c *Check) awaitCallback(ctx context.Context, wait time.Duration) (actions []string, err error) {
	waiting, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	for {
		err = c.Store.ReadAsCaller(context.WithoutCancel(ctx), func(ctx context.Context) (err error) {
			actions, err = actionsOf(ctx, c.Charge.Reference)
			return err
		})
		if err != nil || waiting.Err() != nil || slices.Contains(actions, callbackAccepted) || slices.Contains(actions, callbackRefused) {
			return actions, err
		}
		select {
		case <-waiting.Done():
		case <-time.After(pollGap):
		}
	}
}
