// Package payments asks gateways for money, records what arrives, and gives it back.
//
// Functions and the methods that resolvers call run in the caller's transaction. The methods that
// call a gateway (Settle, Callback and the job) open their own, and hold none during the call.
package payments

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Config is what the service needs.
type Config struct {
	Store    *store.Store
	Log      *slog.Logger
	Gateways []gateway.Gateway
	// Timeout bounds one attempt at a gateway.
	Timeout time.Duration
	// PublicURL is where gateways reach this installation.
	PublicURL string
}

// Service holds the gateways.
type Service struct{ Config }

var gatewayName = regexp.MustCompile(`^[a-z][a-z0-9]*$`)

// New refuses gateways whose names could be confused.
func New(config Config) (*Service, error) {
	var names []string
	for _, registered := range config.Gateways {
		name := registered.Describe().Name
		if !gatewayName.MatchString(name) || slices.Contains(names, name) {
			return nil, fmt.Errorf("the gateway name %q is taken, or is not lower-case letters and digits", name)
		}
		names = append(names, name)
	}
	return &Service{Config: config}, nil
}

// route is a channel with its gateway.
type route struct {
	gateway.Channel
	code    string
	gateway gateway.Gateway
}

// routes lists the channels that the caller's tenant could use.
func (s *Service) routes(ctx context.Context) (routes []*route) {
	tenant := models.CallerFrom(ctx).Tenant
	for _, registered := range s.Gateways {
		described := registered.Describe()
		if described.TestOnly && !tenant.TestMode {
			continue
		}
		for _, channel := range registered.Channels(tenant.Currency) {
			channel.Step = max(channel.Step, 1)
			code := strings.TrimSuffix(described.Name+"_"+channel.Method+"_"+channel.Bank, "_")
			routes = append(routes, &route{channel, code, registered})
		}
	}
	return routes
}

func (s *Service) route(ctx context.Context, field, code string) (*route, error) {
	for _, known := range s.routes(ctx) {
		if strings.EqualFold(known.code, strings.TrimSpace(code)) {
			return known, nil
		}
	}
	return nil, models.Errorf(models.CodeInvalidChannel, "is not a channel for this tenant's currency and mode; the query paymentChannels lists them").At(field)
}

// call is all that is needed to ask a gateway about one payment request.
type call struct {
	gateway gateway.Gateway
	account gateway.Account
	charge  gateway.Charge
}

func (s *Service) prepareCall(ctx context.Context, request *models.PaymentRequest) (*call, error) {
	route, err := s.route(ctx, "", request.Channel)
	if err != nil {
		return nil, fmt.Errorf("payment request %s: the channel %s is no longer registered", request.ID, request.Channel)
	}
	account, _, err := openAccount(ctx, route.gateway)
	return &call{route.gateway, account, gateway.Charge{
		Reference: request.ID, GatewayID: request.GatewayID, Channel: route.Channel, Amount: request.Total, Currency: request.Currency,
		Payee: models.CallerFrom(ctx).Tenant.Name, ExpiresAt: request.ExpiresAt.UTC(), CreatedAt: request.CreatedAt.UTC(), ReturnURL: *cmp.Or(request.ReturnURL, new("")),
	}}, err
}
