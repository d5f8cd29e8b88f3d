package client

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// Event is what a webhook delivers.
type Event struct {
	// ID is the same in every delivery of the event.
	ID string `json:"id"`
	// Type is "order.paid", for example.
	Type string `json:"type"`
	// Timestamp is when it happened, not when it was sent.
	Timestamp time.Time `json:"timestamp"`
	// Sequence rises with each of the tenant's events. Deliveries can come out of order.
	Sequence int64  `json:"sequence"`
	TenantID string `json:"tenantId"`
	// Data is the entity, under its GraphQL field names.
	Data json.RawMessage `json:"data"`
}

// VerifyWebhook returns a delivery's event if it is signed with the endpoint's
// "whsec_…" secret and was sent within five minutes of now. The body must be
// the bytes that arrived. During a rotation, either secret verifies.
//
// A genuine delivery can repeat, so drop an [Event.ID] that you have handled.
func VerifyWebhook(secret string, header http.Header, body []byte) (Event, error) {
	verifier, err := standardwebhooks.NewWebhook(secret)
	if err != nil {
		return Event{}, fmt.Errorf("read the webhook secret: %w", err)
	}
	if err := verifier.Verify(body, header); err != nil {
		return Event{}, err
	}
	var event Event
	if err := json.Unmarshal(body, &event); err != nil {
		return Event{}, fmt.Errorf("decode the event: %w", err)
	}
	return event, nil
}
