// Package outbox keeps the mail that is to be sent. A row is written with the change that it tells of.
package outbox

import (
	"context"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// SendJob sends a tenant's messages or, with no tenant, the password resets.
const SendJob = "mail"

// Kind says what a message tells of, and so what its EntityID names.
type Kind string

// The kinds of message.
const (
	OrderReceived Kind = "ORDER_RECEIVED"
	OrderPaid     Kind = "ORDER_PAID"
	ParcelShipped Kind = "PARCEL_SHIPPED"
	Invitation    Kind = "INVITATION"
)

// Message is one mail from a shop. Its address and text are worked out when it is sent.
type Message struct {
	TenantID string
	Attempts
	Kind     Kind
	EntityID string
	// SealedToken is an invitation's, until the message is finished.
	SealedToken []byte
	// InboxKey is set if the message must fit under its recipient's cap, and CountedAt once it has.
	InboxKey  *string
	CountedAt *models.Time
}

// TableName is for GORM.
func (Message) TableName() string { return "mail_messages" }

// IsOn reports whether this process sends mail. Nothing is queued unless it does.
func IsOn(ctx context.Context) bool { return store.HasWorker(ctx, SendJob) }

// Queue adds a message that no cap applies to.
func Queue(ctx context.Context, kind Kind, entityID string) {
	add(ctx, &Message{Attempts: firstAttempt(ctx), Kind: kind, EntityID: entityID})
}

// QueueCapped leaves the counting to Claim, so that an order neither waits for it nor shows its outcome.
func QueueCapped(ctx context.Context, kind Kind, entityID, address string) {
	add(ctx, &Message{Attempts: firstAttempt(ctx), Kind: kind, EntityID: entityID, InboxKey: inboxKey("orders", address)})
}

// QueueInvitation has a cap of its own, which strangers' checkouts cannot use up.
func QueueInvitation(ctx context.Context, invitation *models.Invitation, token string) (queued bool, err error) {
	if !IsOn(ctx) {
		return false, nil
	}
	message := &Message{Attempts: firstAttempt(ctx), Kind: Invitation, EntityID: invitation.ID, InboxKey: inboxKey("invitations", invitation.Email)}
	if fits, err := message.admit(ctx); !fits {
		return false, err
	}
	message.SealedToken = store.MasterKey(ctx).Seal(message.ID, []byte(token))
	add(ctx, message)
	return true, nil
}

func add[Row any](ctx context.Context, row *Row) {
	store.Insert(ctx, row)
	store.WakeAfterCommit(ctx, SendJob, "")
}
