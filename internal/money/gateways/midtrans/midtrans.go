// Package midtrans takes payments through Midtrans's Core API and its hosted page, Snap.
package midtrans

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
	"github.com/niaga-api/niaga/models"
)

// Each of Midtrans's two environments has its own server keys.
const (
	DefaultURL            = "https://api.midtrans.com"
	DefaultSandboxURL     = "https://api.sandbox.midtrans.com"
	DefaultSnapURL        = "https://app.midtrans.com"
	DefaultSnapSandboxURL = "https://app.sandbox.midtrans.com"
)

// Hosts are the base URLs of one environment.
type Hosts struct{ API, Snap string }

type midtrans struct{ live, sandbox Hosts }

// New returns the gateway. Test-mode tenants reach sandbox, and the others live.
func New(live, sandbox Hosts) gateway.Gateway { return midtrans{live, sandbox} }

func (m midtrans) hosts(account gateway.Account) Hosts {
	if account.TestMode {
		return m.sandbox
	}
	return m.live
}

func (midtrans) Describe() gateway.Description {
	return gateway.Description{Name: "midtrans", Credentials: []string{"serverKey"}}
}

func (midtrans) Channels(currency string) []gateway.Channel {
	if currency != "IDR" {
		return nil
	}
	va := func(bank string, least, most models.Money) gateway.Channel {
		return gateway.Channel{Method: "va", Bank: bank, Min: least * wire.Rupiah, Max: most * wire.Rupiah, Step: wire.Rupiah, MaxLife: 180 * 24 * time.Hour}
	}
	return []gateway.Channel{
		va("bca", 10_000, 20_000_000_000),
		va("bni", 1, models.MaxMoney/wire.Rupiah),
		va("bri", 1, 20_000_000_000),
		va("permata", 1, 9_999_999_999),
		va("mandiri", 1, 50_000_000_000),
		// A code may last 7 days if the acquirer is GoPay, but only 5 if it is ShopeePay.
		{Method: "qris", Min: wire.Rupiah, Max: 10_000_000 * wire.Rupiah, Step: wire.Rupiah, MaxLife: 5 * 24 * time.Hour, Refunds: true},
		// The limits are the widest of any method on the page.
		{Method: snapMethod, Min: wire.Rupiah, Max: 50_000_000_000 * wire.Rupiah, Step: wire.Rupiah, MaxLife: longestPageLife, Refunds: true},
	}
}

// transactionPath takes an order id or a transaction id.
func transactionPath(id, action string) string {
	return "/v2/" + url.PathEscape(id) + "/" + action
}

// call goes by the body's status_code, since an error can arrive as HTTP 200. The transaction that
// comes with an error holds that code. No Idempotency-Key is sent: order ids and refund keys do that job for longer.
func (m midtrans) call(ctx context.Context, account gateway.Account, method, path string, payload any) (transaction, error) {
	api := wire.API{BaseURL: m.hosts(account).API, Key: account.Credentials["serverKey"]}
	status, body, err := api.Call(ctx, method, path, "", payload)
	if err != nil {
		return transaction{}, fmt.Errorf("midtrans: %w", err)
	}
	var answer transaction
	if json.Unmarshal(body, &answer) != nil {
		return transaction{}, fmt.Errorf("midtrans answered HTTP %d with an unreadable body", status)
	}
	answer.Status = strings.ToLower(answer.Status) // Some e-wallets report PENDING.
	answer.Message = api.Quote(strings.Join(append([]string{answer.Message}, answer.Faults...), " "))
	reason := fmt.Sprintf("midtrans answered %s: %s", api.Quote(cmp.Or(answer.Code, strconv.Itoa(status))), answer.Message)
	if status >= http.StatusInternalServerError {
		return transaction{}, errors.New(reason)
	}
	switch answer.Code {
	case "200", "201", "202", "407": // 407 is the state "expired".
		return answer, nil
	case "404":
		return answer, fmt.Errorf("%w: %s", gateway.ErrNotFound, reason)
	case "406":
		return answer, wire.ErrDuplicate
	case "402":
		return answer, &gateway.Refusal{Reason: reason + " (ask Midtrans to activate this payment type, and the Core API in production)"}
	// 408 is a wrong data type, not a time-out. 418 is a refund that the payer's provider does not allow now.
	case "400", "401", "408", "410", "412", "413", "414", "418":
		return answer, &gateway.Refusal{Reason: reason}
	}
	return answer, errors.New(reason)
}

func (m midtrans) find(ctx context.Context, account gateway.Account, id string) (transaction, error) {
	return m.call(ctx, account, http.MethodGet, transactionPath(id, "status"), nil)
}
