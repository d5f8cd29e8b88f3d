package app

import (
	"cmp"
	"log/slog"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/midtrans"
	"github.com/niaga-api/niaga/internal/money/gateways/sandbox"
	"github.com/niaga-api/niaga/internal/money/gateways/stripe"
	"github.com/niaga-api/niaga/internal/money/gateways/xendit"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/store"
)

type gatewaySettings struct {
	PublicURL              string        `env:"NIAGA_PUBLIC_URL" help:"Where gateways and payers reach this installation, such as https://api.example.com. The listening address by default."`
	GatewayTimeout         time.Duration `env:"NIAGA_GATEWAY_TIMEOUT" default:"10s" help:"The time limit of one attempt at a payment gateway."`
	XenditURL              string        `env:"NIAGA_XENDIT_URL" default:"${xendit}" help:"Xendit's base URL."`
	MidtransURL            string        `env:"NIAGA_MIDTRANS_URL" default:"${midtrans}" help:"Midtrans's base URL."`
	MidtransSandboxURL     string        `env:"NIAGA_MIDTRANS_SANDBOX_URL" default:"${midtransSandbox}" help:"Midtrans's base URL for test-mode tenants."`
	MidtransSnapURL        string        `env:"NIAGA_MIDTRANS_SNAP_URL" default:"${midtransSnap}" help:"Midtrans Snap's base URL."`
	MidtransSnapSandboxURL string        `env:"NIAGA_MIDTRANS_SNAP_SANDBOX_URL" default:"${midtransSnapSandbox}" help:"Midtrans Snap's base URL for test-mode tenants."`
	StripeURL              string        `env:"NIAGA_STRIPE_URL" default:"${stripe}" help:"Stripe's base URL, without a path."`
}

// newPayments gives the service the built-in gateways, and those added with WithGateway.
func (s gatewaySettings) newPayments(p *program, database *store.Store, log *slog.Logger, listeningURL string) (*payments.Service, error) {
	publicURL := strings.TrimRight(cmp.Or(s.PublicURL, listeningURL), "/")
	builtIn := []gateway.Gateway{
		sandbox.Gateway{PublicURL: publicURL}, xendit.New(s.XenditURL),
		midtrans.New(
			midtrans.Hosts{API: s.MidtransURL, Snap: s.MidtransSnapURL},
			midtrans.Hosts{API: s.MidtransSandboxURL, Snap: s.MidtransSnapSandboxURL},
		),
		stripe.New(s.StripeURL, publicURL),
	}
	return payments.New(payments.Config{
		Store: database, Log: log, Gateways: append(builtIn, p.gateways...), Timeout: s.GatewayTimeout, PublicURL: publicURL,
	})
}
