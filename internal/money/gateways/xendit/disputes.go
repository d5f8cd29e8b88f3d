package xendit

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

type dispute struct {
	ID        string `json:"id"`
	Reference string `json:"reference_id"`
	Status    string `json:"status"`
	Currency  string `json:"currency"`
	Amount    struct {
		Initial json.Number `json:"initial"`
		// Terminal is what was lost in the end, which may be a part.
		Terminal json.Number `json:"terminal"`
	} `json:"amount"`
}

// chargebacks are the disputes that were lost. Until then the money is only held.
func (x xendit) chargebacks(ctx context.Context, account gateway.Account, request paymentRequest, told []dispute) (chargebacks []gateway.Chargeback, err error) {
	var list page[dispute]
	query := url.Values{"search": {request.Reference}, "status": {"LOST"}, "limit": {"100"}}
	err = x.call(ctx, account, http.MethodGet, "/v1/disputes?"+query.Encode(), "", nil, &list)
	if withheld(err) {
		list.Data = told
	} else if err != nil {
		return nil, err
	}
	for _, listed := range list.Data {
		// The search also matches parts of other references.
		if listed.Reference != request.Reference || listed.Status != "LOST" {
			continue
		}
		amount, err := wire.MinorUnits(cmp.Or(listed.Amount.Terminal, listed.Amount.Initial).String(), listed.Currency)
		if err != nil {
			return nil, err
		}
		chargebacks = append(chargebacks, gateway.Chargeback{ID: listed.ID, PaymentID: request.ID, Amount: amount})
	}
	return chargebacks, nil
}
