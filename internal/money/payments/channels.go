package payments

import (
	"context"
	"strings"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// CallbackPath is followed by the gateway's name and the tenant's id.
const CallbackPath = "/callbacks/"

// paymentChannel is a tenant's settings for one channel.
type paymentChannel struct {
	TenantID       string       `json:"-"`
	ID             string       `json:"-"`
	Code           string       `json:"code"`
	Active         bool         `json:"active"`
	FlatFee        models.Money `json:"flatFee"`
	FeeBasisPoints int          `json:"feeBasisPoints"`
}

// Channel is a way to pay, as the schema shows it.
type Channel struct {
	Code, Gateway, Method              string
	Active, Refundable, HasCredentials bool
	FlatFee, Minimum, Maximum          models.Money
	FeeBasisPoints                     int
	CredentialNames                    []string
	CallbackURL                        *string
}

// ChannelInput sets up a channel. Nil fees keep their values.
type ChannelInput struct {
	Code           string
	Active         bool
	FlatFee        *models.Money
	FeeBasisPoints *int
	Credentials    []*Credential
}

// Channels lists every channel that the tenant could use.
func (s *Service) Channels(ctx context.Context) (channels []*Channel, err error) {
	for _, route := range s.routes(ctx) {
		channel, err := s.describe(ctx, route)
		if err != nil {
			return nil, err
		}
		channels = append(channels, channel)
	}
	return channels, nil
}

func (s *Service) describe(ctx context.Context, route *route) (*Channel, error) {
	settings, err := settingsOf(ctx, route)
	if err != nil {
		return nil, err
	}
	account, _, err := openAccount(ctx, route.gateway)
	described := route.gateway.Describe()
	channel := &Channel{
		Code: route.code, Gateway: described.Name, Method: route.Method, Minimum: route.Min, Maximum: route.Max, Refundable: route.Refunds,
		Active: settings.Active, FlatFee: settings.FlatFee, FeeBasisPoints: settings.FeeBasisPoints,
		CredentialNames: described.Credentials, HasCredentials: len(missingCredentials(route.gateway, account)) == 0,
	}
	if len(described.Credentials) > 0 {
		channel.CallbackURL = new(s.callbackURL(route.gateway, account))
	}
	return channel, err
}

func (s *Service) callbackURL(provider gateway.Gateway, account gateway.Account) string {
	return s.PublicURL + CallbackPath + provider.Describe().Name + "/" + account.TenantID
}

// settingsOf returns settings without an id for a channel that was never configured.
func settingsOf(ctx context.Context, route *route) (*paymentChannel, error) {
	settings, err := store.By[paymentChannel](ctx, "code", route.code)
	if settings == nil {
		return &paymentChannel{Code: route.code}, err
	}
	return settings, nil
}

// Configure changes a channel for new requests. Open ones are still followed up.
func (s *Service) Configure(ctx context.Context, in ChannelInput) (*Channel, error) {
	route, err := s.route(ctx, "code", in.Code)
	if err != nil {
		return nil, err
	}
	if err := saveCredentials(ctx, route.gateway, in.Credentials); err != nil {
		return nil, err
	}
	if err := saveSettings(ctx, route, in); err != nil {
		return nil, err
	}
	channel, err := s.describe(ctx, route)
	if err == nil && channel.Active && !channel.HasCredentials {
		return nil, models.Invalid("credentials", "%s needs all of: %s", channel.Gateway, strings.Join(channel.CredentialNames, ", ")).
			Because("CREDENTIALS_MISSING", models.Details{"fields": channel.CredentialNames})
	}
	return channel, err
}

func saveSettings(ctx context.Context, route *route, in ChannelInput) error {
	before, err := settingsOf(ctx, route)
	if err != nil {
		return err
	}
	settings := new(*before)
	settings.Active = in.Active
	if in.FlatFee != nil {
		settings.FlatFee = *in.FlatFee
	}
	if in.FeeBasisPoints != nil {
		settings.FeeBasisPoints = *in.FeeBasisPoints
	}
	if err := models.CheckAmount("flatFee", settings.FlatFee); err != nil {
		return err
	}
	if settings.FeeBasisPoints < 0 || settings.FeeBasisPoints > input.WholeInBasisPoints {
		return models.Invalid("feeBasisPoints", "must be between 0 and %d", input.WholeInBasisPoints)
	}
	if settings.ID == "" {
		settings.ID = models.NewID("chn")
		return audit.Create(ctx, "payment_channel.created", settings.ID, settings)
	}
	return audit.Update(ctx, "payment_channel.updated", settings.ID, before, settings)
}

// feeOn rounds up twice: to a minor unit, and then so that the channel can charge the total.
func (c *paymentChannel) feeOn(amount, step models.Money) models.Money {
	proportional := amount - amount.Share(int64(input.WholeInBasisPoints-c.FeeBasisPoints), input.WholeInBasisPoints)
	return (amount+c.FlatFee+proportional+step-1)/step*step - amount
}
