package midtrans

import (
	"cmp"
	"errors"

	"github.com/niaga-api/niaga/gateway"
)

// transaction is the shape of every answer and of a notification.
type transaction struct {
	Code        string   `json:"status_code"`
	Message     string   `json:"status_message"`
	Faults      []string `json:"validation_messages"`
	Signature   string   `json:"signature_key"`
	ID          string   `json:"transaction_id"`
	OrderID     string   `json:"order_id"`
	Amount      string   `json:"gross_amount"`
	Currency    string   `json:"currency"`
	Type        string   `json:"payment_type"`
	Status      string   `json:"transaction_status"`
	FraudStatus string   `json:"fraud_status"`
	SettledAt   string   `json:"settlement_time"`
	Mark        string   `json:"custom_field1"`

	PermataNumber string `json:"permata_va_number"`
	BillKey       string `json:"bill_key"`
	BillerCode    string `json:"biller_code"`
	QRString      string `json:"qr_string"`
	VANumbers     []struct {
		Number string `json:"va_number"`
	} `json:"va_numbers"`
	Actions []struct {
		Name string `json:"name"`
		URL  string `json:"url"`
	} `json:"actions"`
	Refunds []outflow `json:"refunds"`
}

func (t transaction) state() (*gateway.State, error) {
	if t.ID == "" {
		return nil, errors.New("midtrans did not name the transaction")
	}
	state := t.instructions()
	switch t.Status {
	case "pending", "authorize":
		state.Status = gateway.Open
	case "expire":
		state.Status = gateway.Expired
	case "cancel":
		state.Status = gateway.Cancelled
		// A card payment counts from its capture, and can be voided until it is settled.
		if t.Type == "credit_card" && t.accepted() {
			return t.addPayment(state, true)
		}
	case "failure":
		state.Status = gateway.Failed
	case "deny":
		state.Status = gateway.Failed
		// Permata and Mandiri can turn a settlement into a denial, and settlement_time is not promised to survive that.
		if t.SettledAt != "" || t.PermataNumber != "" || t.Type == "echannel" {
			return t.addPayment(state, true)
		}
	case "settlement", "capture", "refund", "partial_refund", "chargeback", "partial_chargeback":
		if t.Code != "200" || !t.accepted() {
			state.Status = gateway.Open
			break
		}
		state.Status = gateway.Closed
		return t.addPayment(state, false)
	default:
		return nil, errors.New("midtrans did not say what state the transaction is in")
	}
	return state, nil
}

func (t transaction) accepted() bool { return cmp.Or(t.FraudStatus, "accept") == "accept" }

func (t transaction) instructions() *gateway.State {
	state := &gateway.State{GatewayID: t.ID, VANumber: cmp.Or(t.PermataNumber, t.BillKey), BillerCode: t.BillerCode, QRString: t.QRString}
	if len(t.VANumbers) > 0 {
		state.VANumber = t.VANumbers[0].Number
	}
	// The QR string is optional, so the picture may be the only way to pay.
	for _, action := range t.Actions {
		if action.Name == "generate-qr-code" {
			state.PaymentURL = action.URL
		}
	}
	return state
}
