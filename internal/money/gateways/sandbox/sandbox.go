// Package sandbox is a gateway with no provider behind it. It keeps nothing: the mutation
// sandboxPay plays the payer, and Niaga's own records are the only ones.
package sandbox

import (
	"context"
	"fmt"
	"hash/crc32"
	"net/http"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/models"
)

// Name starts the codes of the sandbox's channels.
const Name = "sandbox"

// PagePath is the route of the page that shows a payer how to pay.
const PagePath = "/sandbox/pay/"

// Gateway is the sandbox.
type Gateway struct {
	// PublicURL is where a payer's browser reaches this installation.
	PublicURL string
}

func (Gateway) Describe() gateway.Description { return gateway.Description{Name: Name, TestOnly: true} }

// Channels behave like real ones: whole rupiah only, a ceiling on QRIS, and no refund to a virtual account.
func (Gateway) Channels(currency string) []gateway.Channel {
	var step models.Money = 1
	if currency == "IDR" {
		step = 100
	}
	const month = 30 * 24 * time.Hour
	return []gateway.Channel{
		{Method: "va", Min: step, Max: 5_000_000_000_000, Step: step, MaxLife: month, AnyAmount: true},
		{Method: "qris", Min: step, Max: 1_000_000_000, Step: step, MaxLife: month, AnyAmount: true, Refunds: true},
		{Method: "hosted", Min: step, Max: 5_000_000_000_000, Step: step, MaxLife: month, AnyAmount: true, Refunds: true},
	}
}

func (g Gateway) Create(_ context.Context, account gateway.Account, charge gateway.Charge) (*gateway.State, error) {
	state := &gateway.State{GatewayID: charge.Reference, Status: gateway.Open, PaymentURL: g.PublicURL + PagePath + account.TenantID + "/" + charge.Reference}
	switch charge.Channel.Method {
	case "va":
		state.VANumber = fmt.Sprintf("999999%010d", crc32.ChecksumIEEE([]byte(charge.Reference)))
	case "qris":
		state.QRString = "NIAGA-SANDBOX:" + charge.Reference
	}
	return state, nil
}

func (g Gateway) Lookup(ctx context.Context, account gateway.Account, charge gateway.Charge) (*gateway.State, error) {
	if charge.GatewayID == "" {
		return nil, gateway.ErrNotFound
	}
	return g.Create(ctx, account, charge)
}

func (Gateway) Cancel(context.Context, gateway.Account, gateway.Charge) error { return nil }

func (Gateway) Refund(context.Context, gateway.Account, gateway.Refund) (gateway.RefundStatus, error) {
	return gateway.RefundSucceeded, nil
}

func (Gateway) LookupRefund(context.Context, gateway.Account, gateway.Refund) (gateway.RefundStatus, error) {
	return "", gateway.ErrNotFound
}

func (Gateway) ReadCallback(context.Context, gateway.Account, http.Header, []byte) (*gateway.Notice, error) {
	return nil, gateway.ErrNotAuthentic
}
