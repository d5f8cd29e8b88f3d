// Package letters writes mail, from the rows as they are when it is sent.
//
// A letter holds nothing that a buyer typed, so a stranger cannot make a shop carry their words to someone.
package letters

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/locale"
	"github.com/niaga-api/niaga/internal/mail/outbox"
	"github.com/niaga-api/niaga/internal/mail/smtp"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Writer's methods run in a read, and return nil for mail that is no longer true or of use.
type Writer struct{ PublicURL string }

// stationery is what one shop's letters have in common.
type stationery struct {
	Writer
	*locale.Locale
	shop *models.Tenant
	say  *words
}

// Message writes a shop's mail.
func (w Writer) Message(ctx context.Context, message *outbox.Message) (*smtp.Letter, error) {
	shop, err := identity.TenantByID(ctx, message.TenantID)
	if err != nil || !shop.Active { // a suspended shop's links lead nowhere
		return nil, err
	}
	formats, err := locale.New(shop, shop.Currency)
	if err != nil {
		return nil, err
	}
	s := stationery{w, formats, shop, locale.Choose(formats, &english, &indonesian)}
	switch message.Kind {
	case outbox.OrderReceived:
		return s.received(ctx, message.EntityID)
	case outbox.OrderPaid:
		return s.paid(ctx, message.EntityID)
	case outbox.ParcelShipped:
		return s.shipped(ctx, message.EntityID)
	case outbox.Invitation:
		return s.invitation(ctx, message)
	}
	return nil, fmt.Errorf("no letter is of the kind %s", message.Kind)
}

func (s stationery) letter(to, subject string, paragraphs ...string) *smtp.Letter {
	if s.shop.TestMode {
		paragraphs = append(paragraphs, s.say.TestMode)
	}
	return &smtp.Letter{FromName: s.shop.Name, To: to, Subject: subject, Body: body(paragraphs...)}
}

// body leaves out empty paragraphs.
func body(paragraphs ...string) string {
	return strings.Join(slices.DeleteFunc(paragraphs, func(text string) bool { return text == "" }), "\n\n") + "\n"
}

func (s stationery) invitation(ctx context.Context, message *outbox.Message) (*smtp.Letter, error) {
	invitation, err := identity.PendingInvitation(ctx, message.EntityID)
	if invitation == nil {
		return nil, err
	}
	token, err := store.MasterKey(ctx).Open(message.ID, message.SealedToken)
	return s.letter(invitation.Email, fmt.Sprintf(s.say.InvitedSubject, s.shop.Name),
		fmt.Sprintf(s.say.Invited, s.shop.Name), s.PublicURL+"/console/accept#"+string(token),
		fmt.Sprintf(s.say.InvitationEnds, s.DateTime(invitation.ExpiresAt))), err
}

// Reset comes from the operator and names no shop, since a squatter may have put the account into one. It is in the language of one of them.
func (w Writer) Reset(ctx context.Context, request *outbox.ResetRequest) (*smtp.Letter, error) {
	user, err := identity.UserByEmail(ctx, "email", request.Email)
	if user == nil {
		return nil, err
	}
	say := &english
	memberships, err := identity.MembershipsOf(ctx, user)
	if len(memberships) > 0 && strings.HasPrefix(memberships[0].Tenant.Locale, "id") {
		say = &indonesian
	}
	link := w.PublicURL + "/console/reset#" + identity.NewResetToken(ctx, user)
	return &smtp.Letter{To: user.Email, Subject: say.ResetSubject, Body: body(say.Reset, link, say.ResetEnds)}, err
}
