// Package xendit takes payments through Xendit's Payment Requests v2, the version that has both an
// idempotency key and a look-up by reference.
package xendit

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
	"github.com/niaga-api/niaga/models"
)

// DefaultURL serves live and test mode alike: the key decides.
const DefaultURL = "https://api.xendit.co"

type xendit struct{ baseURL string }

// New returns the gateway for the API at baseURL.
func New(baseURL string) gateway.Gateway { return xendit{baseURL} }

func (xendit) Describe() gateway.Description {
	return gateway.Description{Name: "xendit", Credentials: []string{"secretKey", "callbackToken"}}
}

func (xendit) Channels(currency string) []gateway.Channel {
	if currency != "IDR" {
		return nil
	}
	va := func(bank string, least, most models.Money) gateway.Channel {
		return gateway.Channel{Method: "va", Bank: bank, Min: least * wire.Rupiah, Max: most * wire.Rupiah, Step: wire.Rupiah, MaxLife: 365 * 24 * time.Hour}
	}
	return []gateway.Channel{
		va("bri", 1, 50_000_000_000),
		va("bni", 1, 50_000_000_000),
		va("mandiri", 1, 50_000_000_000),
		va("bsi", 1, 50_000_000_000),
		va("bca", 10_000, 50_000_000),
		va("permata", 1, 9_999_999_999),
		{Method: "qris", Min: wire.Rupiah, Max: 10_000_000 * wire.Rupiah, Step: wire.Rupiah, MaxLife: 48 * time.Hour, Refunds: true},
	}
}

// passingFaults come as HTTP 400, yet the same call may succeed later.
var passingFaults = []string{"PAYMENT_REQUEST_RATE_LIMITED", "TEMPORARILY_UNAVAILABLE", "REFUND_IN_PROGRESS"}

func (x xendit) call(ctx context.Context, account gateway.Account, method, path, idempotencyKey string, payload, answer any) error {
	api := wire.API{BaseURL: x.baseURL, Key: account.Credentials["secretKey"]}
	status, body, err := api.Call(ctx, method, path, idempotencyKey, payload)
	if err != nil {
		return fmt.Errorf("xendit: %w", err)
	}
	if status/100 == 2 {
		if err := json.Unmarshal(body, answer); err != nil {
			return errors.New("xendit's answer is unreadable: " + api.Quote(err.Error()))
		}
		return nil
	}
	var fault struct {
		Code    string `json:"error_code"`
		Message string `json:"message"`
		// Fields names what was wrong with a request, in more than one shape.
		Fields json.RawMessage `json:"errors"`
	}
	_ = json.Unmarshal(body, &fault) // A proxy's page leaves the code empty, and so the outcome unknown.
	reason := api.Quote(strings.TrimSpace(fmt.Sprintf("xendit answered %d %s: %s %s", status, fault.Code, fault.Message, fault.Fields)))
	switch {
	case status == http.StatusConflict, fault.Code == "DUPLICATE_REFERENCE":
		return wire.ErrDuplicate
	case status == http.StatusNotFound && fault.Code == "DATA_NOT_FOUND":
		return fmt.Errorf("%w: %s", gateway.ErrNotFound, reason)
	case status == http.StatusUnauthorized:
		return &gateway.Refusal{Reason: reason}
	case status/100 != 4, status == http.StatusTooManyRequests, fault.Code == "", slices.Contains(passingFaults, fault.Code):
		return errors.New(reason)
	}
	return &gateway.Refusal{Reason: reason}
}
