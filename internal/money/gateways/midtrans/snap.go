package midtrans

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

// Snap is a hosted page. A charge's GatewayID is the page's token. The status call knows nothing of the
// page: it answers 404 until the payer picks a method, and from then on tells of one attempt to pay.
const (
	snapMethod = "snap"
	// snapMark goes in custom_field1, which Midtrans repeats, since a notification does not name the channel.
	snapMark = "niaga_snap"
	snapPath = "/snap/v1/transactions"

	shortestPageLife = 5 * time.Minute
	longestPageLife  = 7 * 24 * time.Hour
)

type snapAnswer struct {
	Token  string   `json:"token"`
	URL    string   `json:"redirect_url"`
	Faults []string `json:"error_messages"`
}

// says looks for a fault by its words, since Snap's errors have no codes.
func (a snapAnswer) says(phrases ...string) bool {
	text := strings.ToLower(strings.Join(a.Faults, " "))
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

func (m midtrans) snap(account gateway.Account) wire.API {
	return wire.API{BaseURL: m.hosts(account).Snap, Key: account.Credentials["serverKey"]}
}

func callSnap(ctx context.Context, api wire.API, path string, payload any) (answer snapAnswer, err error) {
	status, body, err := api.Call(ctx, http.MethodPost, path, "", payload)
	if err != nil {
		return answer, fmt.Errorf("midtrans: %w", err)
	}
	if json.Unmarshal(body, &answer) != nil {
		return snapAnswer{}, fmt.Errorf("midtrans answered HTTP %d with an unreadable body", status)
	}
	reason := api.Quote(fmt.Sprintf("midtrans answered %d: %s", status, strings.Join(answer.Faults, "; ")))
	switch {
	case status/100 == 2 && len(answer.Faults) == 0:
		return answer, nil
	case answer.says("sudah digunakan", "already been taken", "has been paid and utilized"):
		return answer, wire.ErrDuplicate
	case status/100 == 4 && status != http.StatusTooManyRequests && len(answer.Faults) > 0:
		return answer, &gateway.Refusal{Reason: reason}
	}
	return answer, errors.New(reason)
}

// openPage replaces any page that was opened for this order id and not yet used, so a repeat leaves one.
func (m midtrans) openPage(ctx context.Context, account gateway.Account, charge gateway.Charge, rupiah int64) (*gateway.State, error) {
	minutes := int64(math.Ceil(min(max(time.Until(charge.ExpiresAt), shortestPageLife), longestPageLife).Minutes()))
	payload := map[string]any{
		"transaction_details": map[string]any{"order_id": charge.Reference, "gross_amount": rupiah},
		"custom_field1":       snapMark,
		"credit_card":         map[string]any{"secure": true}, // 3-D Secure
		"page_expiry":         map[string]any{"duration": minutes, "unit": "minute"},
		// The dashboard could otherwise add Midtrans's fee, and the payment would differ from the charge.
		"customer_imposed_payment_fee": map[string]any{"enable": false},
		// Without start_time, the clock would start only when the payer picks a method.
		"expiry": map[string]any{"duration": minutes, "unit": "minute", "start_time": time.Now().In(jakarta).Format("2006-01-02 15:04:05 -0700")},
	}
	if charge.ReturnURL != "" {
		payload["callbacks"] = map[string]any{"finish": charge.ReturnURL}
	}
	page, err := callSnap(ctx, m.snap(account), snapPath, payload)
	if err != nil {
		return nil, err
	}
	if page.Token == "" || page.URL == "" {
		return nil, errors.New("midtrans did not name the payment page")
	}
	return &gateway.State{GatewayID: page.Token, Status: gateway.Open, PaymentURL: page.URL}, nil
}

// pageState keeps the money of an attempt, but not its end: after a denial or an expiry the payer can try again.
func pageState(charge gateway.Charge, attempt gateway.State) *gateway.State {
	state := &gateway.State{
		GatewayID: charge.GatewayID, Status: gateway.Open,
		Payments: attempt.Payments, Chargebacks: attempt.Chargebacks, Payouts: attempt.Payouts,
	}
	switch {
	case attempt.Status == gateway.Closed, attempt.Status == gateway.Open:
		state.Status = attempt.Status
	// Nothing tells of a page's expiry. It can outlive its charge by its shortest life, and must be cancelled meanwhile.
	case !charge.ExpiresAt.IsZero() && time.Since(charge.ExpiresAt) > 2*shortestPageLife:
		state.Status = gateway.Expired
	}
	return state
}

// closePage takes "on progress" for too late. If that attempt is not paid, the charge reads as open, and Niaga cancels it again.
func (m midtrans) closePage(ctx context.Context, account gateway.Account, token string) error {
	api := m.snap(account)
	api.BareKey = true // Midtrans documents this one call without Basic authentication.
	answer, err := callSnap(ctx, api, snapPath+"/"+url.PathEscape(token)+"/cancel", nil)
	if answer.says("already canceled", "token not found", "on progress") {
		return nil
	}
	return err
}
