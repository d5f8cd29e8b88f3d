package payments

import (
	"cmp"
	"context"
	"strings"

	"github.com/niaga-api/niaga/internal/money/gatewaycheck"
	"github.com/niaga-api/niaga/models"
)

// PrepareCheck readies a check of a channel, which need not be active. Without an amount, it takes the channel's smallest.
func (s *Service) PrepareCheck(ctx context.Context, code string, given *models.Money) (*gatewaycheck.Check, error) {
	if !models.CallerFrom(ctx).Tenant.TestMode {
		return nil, models.Invalid("tenant", "is not in test mode, and a check makes a charge; make one with tenant create --test-mode")
	}
	route, err := s.route(ctx, "channel", code)
	if err != nil {
		return nil, err
	}
	account, _, err := openAccount(ctx, route.gateway)
	if err != nil {
		return nil, err
	}
	if missing := missingCredentials(route.gateway, account); len(missing) > 0 {
		return nil, models.Invalid("channel", "lacks the credentials %s; an owner can store them with paymentChannelConfigure", strings.Join(missing, ", "))
	}
	amount := *cmp.Or(given, &route.Min)
	if amount < route.Min || amount > route.Max {
		return nil, models.Invalid("amount", "must be from %d to %d minor units on %s", route.Min, route.Max, route.code)
	}
	check := &gatewaycheck.Check{
		Store: s.Store, Gateway: route.gateway, Account: account, Code: route.code, Charge: gatewaycheck.NewCharge(ctx, route.Channel, amount), Timeout: s.Timeout,
	}
	if !inSandbox(route.code) {
		check.CallbackURL = s.callbackURL(route.gateway, account)
	}
	return check, route.checkStep(amount)
}
