package midtrans

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

// outflow is an entry of "refunds". Refunds and chargebacks share one series of ids.
type outflow struct {
	ID          json.Number `json:"refund_chargeback_id"`
	Key         string      `json:"refund_key"`
	Amount      string      `json:"refund_amount"`
	ConfirmedAt string      `json:"bank_confirmed_at"`
}

// Midtrans writes times in UTC+7 without saying so.
var jakarta = time.FixedZone("WIB", 7*60*60)

func (t transaction) addPayment(state *gateway.State, reversed bool) (*gateway.State, error) {
	currency := cmp.Or(t.Currency, "IDR")
	amount, err := wire.MinorUnits(t.Amount, currency)
	if err != nil {
		return nil, err
	}
	receivedAt, _ := time.ParseInLocation(time.DateTime, t.SettledAt, jakarta) // An odd time must not lose the money: zero means now.
	payment := gateway.Payment{ID: t.ID, Amount: amount, Currency: currency, ReceivedAt: receivedAt.UTC(), Reversed: reversed}
	state.Payments = []gateway.Payment{payment}
	return t.addOutflows(state, payment)
}

// addOutflows tells a chargeback from a refund by its having no key, since Midtrans gives every refund one.
// Midtrans does not document how a chargeback is listed, so a full one is also worked out from the status alone.
func (t transaction) addOutflows(state *gateway.State, payment gateway.Payment) (*gateway.State, error) {
	left := payment.Amount
	for _, listed := range t.Refunds {
		amount, err := wire.MinorUnits(listed.Amount, payment.Currency)
		if err != nil {
			return nil, err
		}
		left -= amount
		id := cmp.Or(listed.ID.String(), listed.Key)
		switch {
		case listed.Key == "" && strings.HasSuffix(t.Status, "chargeback"):
			state.Chargebacks = append(state.Chargebacks, gateway.Chargeback{ID: id, PaymentID: t.ID, Amount: amount})
		case listed.ConfirmedAt != "":
			state.Payouts = append(state.Payouts, gateway.Payout{ID: id, PaymentID: t.ID, Reference: listed.Key, Amount: amount})
		}
	}
	if t.Status == "chargeback" && left > 0 {
		state.Chargebacks = append(state.Chargebacks, gateway.Chargeback{ID: t.ID, PaymentID: t.ID, Amount: left})
	}
	return state, nil
}
