// Package gateway is the contract between Niaga and a payment gateway. Another module implements
// Gateway, checks it with package gatewaytest, and registers it with app.WithGateway.
//
// A gateway only translates. Niaga keeps the records, retries, polls and deduplicates.
package gateway

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/niaga-api/niaga/models"
)

// Gateway talks to one payment provider, for every tenant. It must be safe for concurrent use.
//
// An error is a *Refusal when the provider certainly did nothing and a retry would not help. Any
// other error is an unknown outcome, which Niaga resolves with a look-up. No error may hold a credential.
type Gateway interface {
	Describe() Description
	// Channels lists the ways to pay in a currency, if there are any.
	Channels(currency string) []Channel

	// Create asks for a payment. Sent twice with one Reference, it must make one charge.
	Create(ctx context.Context, account Account, charge Charge) (*State, error)
	// Lookup returns ErrNotFound if Create never took effect. GatewayID is empty if Create's answer was lost.
	Lookup(ctx context.Context, account Account, charge Charge) (*State, error)
	// Cancel stops a charge from being paid. It is no error if it is too late for that.
	Cancel(ctx context.Context, account Account, charge Charge) error

	// Refund gives money back. Sent twice with one Reference, it must do so once.
	Refund(ctx context.Context, account Account, refund Refund) (RefundStatus, error)
	// LookupRefund returns ErrNotFound if Refund never took effect.
	LookupRefund(ctx context.Context, account Account, refund Refund) (RefundStatus, error)

	// ReadCallback returns ErrNotAuthentic unless the provider sent the request. It may call the
	// provider to confirm what the request says. A nil notice is a callback of no interest.
	ReadCallback(ctx context.Context, account Account, header http.Header, body []byte) (*Notice, error)
}

// Description is what Niaga needs to know to offer a gateway.
type Description struct {
	// Name is lower-case letters and digits. It starts each channel's code, and is in the callback's path.
	Name string
	// Credentials names the values that a tenant must supply, such as "secretKey".
	Credentials []string
	// TestOnly keeps the gateway to test-mode tenants.
	TestOnly bool
}

// Channel is one way to pay. Its code is name_method, or name_method_bank.
type Channel struct {
	// Method is "va", "qris" or the gateway's own word. Bank may be empty.
	Method, Bank string
	// A charge is between Min and Max, and a multiple of Step: 100 where only whole rupiah are taken.
	Min, Max, Step models.Money
	// MaxLife is the longest that a charge can stay open.
	MaxLife time.Duration
	// Refunds is whether the provider can give money back on this channel.
	Refunds bool
	// AnyAmount is whether a payer can send another amount than the one asked for.
	// Without it, Niaga records a payment of any other amount as a discrepancy too.
	AnyAmount bool
}

// Account is one tenant's access to the provider.
type Account struct {
	TenantID    string
	TestMode    bool
	Credentials map[string]string
}

// Charge is a request for money.
type Charge struct {
	// Reference is Niaga's id: at most 40 characters of a-z, 0-9 and _. It is also the idempotency key.
	Reference string
	// GatewayID is the last State's, and empty before there is one.
	GatewayID string
	Channel   Channel
	// Amount is what the payer pays, in minor units.
	Amount   models.Money
	Currency string
	// Payee is the shop's name, for the payer's screen.
	Payee string
	// ExpiresAt may be sooner than the provider allows. Niaga then calls Cancel at that time.
	ExpiresAt time.Time
	// ReturnURL is where a hosted page sends the payer afterwards. It may be empty.
	ReturnURL string
	// CreatedAt is the same on every attempt, for a provider that wants a repeat to be identical.
	CreatedAt time.Time
}

// Status is whether a charge can still be paid. Whether it was paid is told by State.Payments.
type Status string

// Closed is for a charge that has ended by being paid.
const (
	Open      Status = "open"
	Closed    Status = "closed"
	Expired   Status = "expired"
	Cancelled Status = "cancelled"
	Failed    Status = "failed"
)

// State is what the provider knows of a charge. An empty field changes nothing that Niaga knows already.
type State struct {
	GatewayID string
	Status    Status
	// How to pay. BillerCode goes with VANumber at banks that ask for both.
	VANumber, BillerCode, QRString, PaymentURL string
	Payments                                   []Payment
	// Chargebacks and Payouts each belong to a payment, which must be in Payments too.
	Chargebacks []Chargeback
	Payouts     []Payout
}

// Chargeback is all or part of a payment that the provider has taken back in a dispute.
// Report a dispute only once money has moved.
type Chargeback struct {
	// ID is the provider's own, and the same in every report.
	ID, PaymentID string
	Amount        models.Money
	// Reinstated means that the money has been given to the shop again. That is final.
	Reinstated bool
}

// Payout is a refund that the provider has paid, whoever asked for it.
type Payout struct {
	// ID is the provider's own, and the same in every report.
	ID, PaymentID string
	// Reference is that of Niaga's Refund. Any other text, or none, means that it was made elsewhere, as in the provider's dashboard.
	Reference string
	Amount    models.Money
	// Returned means that it failed after it was paid, and the shop has the money again. Niaga ignores one that it never saw paid.
	Returned bool
}

// Payment is money that arrived for a charge.
type Payment struct {
	// ID must be the same in a callback and a look-up, since Niaga records each id of a charge once.
	ID       string
	Amount   models.Money
	Currency string
	// ReceivedAt may be zero, for now.
	ReceivedAt time.Time
	// Reversed means that the provider has taken all of the money back for good. A refund is not a reversal,
	// and money that is reported as a Chargeback must not be reported here as well.
	Reversed bool
}

// Refund is money to give back from one payment of a charge.
type Refund struct {
	// Reference is Niaga's id, in the same form as a charge's. It is also the idempotency key.
	Reference string
	Charge    Charge
	PaymentID string
	Amount    models.Money
	Reason    string
}

// RefundStatus is how far a refund has come.
type RefundStatus string

// RefundPending means that the provider has accepted it, and Niaga should ask again.
const (
	RefundPending   RefundStatus = "pending"
	RefundSucceeded RefundStatus = "succeeded"
	RefundFailed    RefundStatus = "failed"
)

// Notice is an authentic callback. It is about a charge, a refund, or both.
type Notice struct {
	// Reference is the charge's, and State is what is now true of it.
	Reference string
	State     *State
	// RefundReferences name refunds that are worth looking up now.
	RefundReferences []string
}

var (
	// ErrNotFound means that the provider is sure that it has no such charge or refund.
	ErrNotFound = errors.New("the gateway has no such record")
	// ErrNotAuthentic means that a callback did not come from the provider.
	ErrNotAuthentic = errors.New("the callback is not authentic")
)

// Refusal is a definite no. The tenant sees its reason.
type Refusal struct{ Reason string }

func (r *Refusal) Error() string { return r.Reason }
