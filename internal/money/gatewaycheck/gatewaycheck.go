// Package gatewaycheck tries a tenant's credentials on one small charge, for "niaga gateway check".
//
// The charge is not a payment request, so it reaches no order, report or webhook.
package gatewaycheck

import (
	"context"
	"errors"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	// chargeLife is how long a charge stays open if the check cannot cancel it.
	chargeLife = time.Hour
	// MaxWait ends well before the charge does.
	MaxWait = chargeLife / 2
	// waitAfterCancel is for a callback that tells of the cancellation, or of a payment just before it.
	waitAfterCancel = 10 * time.Second
)

// Check is one run against one channel.
type Check struct {
	Store   *store.Store
	Gateway gateway.Gateway
	Account gateway.Account
	// Code is the channel's.
	Code   string
	Charge gateway.Charge
	// CallbackURL is empty for the sandbox, which cannot be paid from outside and sends no callback.
	CallbackURL string
	// Timeout bounds each call to the gateway.
	Timeout time.Duration
}

// NewCharge describes a charge that a server will know for a check's by its reference.
func NewCharge(ctx context.Context, channel gateway.Channel, amount models.Money) gateway.Charge {
	tenant, now := models.CallerFrom(ctx).Tenant, store.Now(ctx)
	return gateway.Charge{
		Reference: models.NewID(referencePrefix), Channel: channel, Amount: amount, Currency: tenant.Currency, Payee: tenant.Name,
		CreatedAt: now.UTC(), ExpiresAt: now.Add(min(chargeLife, channel.MaxLife)).WholeSeconds().UTC(),
	}
}

// Run prints a line for each step as it ends, and returns an error if one failed. The caller must be of the tenant.
// Ending the context only ends the wait, so that an interrupted check still cancels its charge.
func (c *Check) Run(interruptible context.Context, wait time.Duration, printLine func(string)) error {
	ctx := context.WithoutCancel(interruptible)
	if err := c.recordStart(ctx); err != nil {
		return err
	}
	report := &report{printLine: printLine, credentials: c.Account.Credentials}
	created, err := c.ask(ctx, c.Gateway.Create)
	report.add("create", c.judgeCreate(err))
	if err != nil {
		return report.outcome()
	}
	c.Charge.GatewayID = created.GatewayID
	report.add("look up", c.judgeLookup(c.ask(ctx, c.Gateway.Lookup)))

	if c.CallbackURL == "" {
		wait = 0
	}
	if wait > 0 {
		report.add("pay", howToPay(created, wait))
	}
	_, firstErr := c.awaitCallback(interruptible, wait)
	report.add("cancel", judgeCancel(c.cancel(ctx)))
	heard, secondErr := c.awaitCallback(interruptible, min(wait, waitAfterCancel))

	last, err := c.ask(ctx, c.Gateway.Lookup)
	report.add("look up again", judgeLastLookup(last, err))
	if err := errors.Join(firstErr, secondErr); err != nil {
		return err
	}
	report.add("callback", c.judgeCallback(heard, err == nil && isPaid(last)))
	return report.outcome()
}

func (c *Check) ask(ctx context.Context, call func(context.Context, gateway.Account, gateway.Charge) (*gateway.State, error)) (*gateway.State, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	return call(ctx, c.Account, c.Charge)
}

func (c *Check) cancel(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	return c.Gateway.Cancel(ctx, c.Account, c.Charge)
}
