package stripe

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	sdk "github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-go/v85/form"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

// api is one tenant's access to Stripe. It calls the library's backend and not its Client,
// which would link every one of Stripe's services into the binary.
type api struct {
	backend sdk.Backend
	account gateway.Account
}

func (s stripe) as(account gateway.Account) api { return api{s.backend, account} }

// key refuses a key of the other mode, because at Stripe the key alone decides whether money is real.
func (a api) key() (string, error) {
	mode, tenant := "live", "a live tenant"
	if a.account.TestMode {
		mode, tenant = "test", "a test-mode tenant"
	}
	key := a.account.Credentials["secretKey"]
	if !strings.HasPrefix(key, "sk_"+mode+"_") && !strings.HasPrefix(key, "rk_"+mode+"_") {
		return "", &gateway.Refusal{Reason: fmt.Sprintf("%s needs a Stripe %s key: secretKey must start with sk_%[2]s_ or rk_%[2]s_", tenant, mode)}
	}
	return key, nil
}

// call sends one request. The idempotency key may be empty.
func (a api) call(ctx context.Context, method, path, idempotencyKey string, params any, answer sdk.LastResponseSetter) error {
	key, err := a.key()
	if err != nil {
		return err
	}
	options := &sdk.Params{Context: ctx}
	if idempotencyKey != "" {
		options.IdempotencyKey = &idempotencyKey
	}
	var values form.Values
	form.AppendTo(&values, params)
	if err := a.backend.CallRaw(method, path, key, []byte(values.Encode()), options, answer); err != nil {
		return outcome(err, key)
	}
	return nil
}

// outcome tells a refusal from an unknown outcome. It keeps only an error's words, without the key.
func outcome(err error, key string) error {
	quote := wire.API{Key: key}.Quote
	fault, answered := errors.AsType[*sdk.Error](err)
	if !answered {
		return errors.New("stripe: " + quote(err.Error()))
	}
	status := fault.HTTPStatusCode
	reason := quote(fmt.Sprintf("stripe answered %d: %s", status, fault.Msg))
	switch {
	case fault.Type == sdk.ErrorTypeIdempotency, status/100 == 5 && replayed(fault.LastResponse):
		return fmt.Errorf("%w: %s", wire.ErrDuplicate, reason)
	case status/100 != 4, fault.Type == "", status == http.StatusConflict, status == http.StatusFailedDependency,
		status == http.StatusTooManyRequests, fault.Code == sdk.ErrorCodeRateLimit,
		fault.LastResponse.Header.Get("Stripe-Should-Retry") == "true":
		return errors.New(reason)
	}
	return &gateway.Refusal{Reason: reason}
}

// replayed reports whether this is the stored answer to an earlier request, which may be out of date.
func replayed(response *sdk.APIResponse) bool {
	return response.Header.Get("Idempotent-Replayed") == "true"
}

// list reads every page, and returns the items that keep accepts.
func list[T any](ctx context.Context, a api, path string, params sdk.ListParamsContainer, id func(*T) string, keep func(*T) bool) (kept []*T, err error) {
	for {
		page, more, err := listPage[T](ctx, a, path, params)
		if err != nil {
			return nil, err
		}
		for _, item := range page {
			if keep(&item) {
				kept = append(kept, &item)
			}
		}
		if !more {
			return kept, nil
		}
		params.GetListParams().StartingAfter = new(id(&page[len(page)-1]))
	}
}

// listPage reads one page of the largest size. It is not empty if there is more.
func listPage[T any](ctx context.Context, a api, path string, params sdk.ListParamsContainer) (items []T, more bool, err error) {
	params.GetListParams().Limit = new(int64(100))
	var page struct {
		sdk.APIResource
		Data    []T  `json:"data"`
		HasMore bool `json:"has_more"`
	}
	if err := a.call(ctx, http.MethodGet, path, "", params, &page); err != nil {
		return nil, false, err
	}
	if page.Data == nil {
		return nil, false, errors.New("stripe's answer is not a list")
	}
	return page.Data, page.HasMore && len(page.Data) > 0, nil
}
