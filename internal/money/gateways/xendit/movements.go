package xendit

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

var _ gateway.Lister = xendit{}

const (
	// Xendit documents no largest page. This is the largest that other clients are seen to use.
	transactionsPerPage = "50"
	milliseconds        = "2006-01-02T15:04:05.000Z"
)

// Types of transaction. One that is in neither list is reported as it is, so that it gets noticed.
var (
	feeRebateTypes = strings.Fields("CASHBACK_FEE CASHBACK_VAT")
	transferTypes  = strings.Fields(`WITHDRAWAL TOPUP DISBURSEMENT BATCH_DISBURSEMENT REMITTANCE_PAYOUT TRANSFER_IN TRANSFER_OUT
		RESERVES_HOLD RESERVES_RELEASE CONVERSION FOREX_DEDUCTION FOREX_DEPOSIT`)
)

type transaction struct {
	ID        string      `json:"id"`
	ProductID string      `json:"product_id"`
	Reference string      `json:"reference_id"`
	Type      string      `json:"type"`
	Status    string      `json:"status"`
	Cashflow  string      `json:"cashflow"`
	Amount    json.Number `json:"amount"`
	Currency  string      `json:"currency"`
	Created   time.Time   `json:"created"`
	Fee       struct {
		Amount json.Number `json:"xendit_fee"`
		Tax    json.Number `json:"value_added_tax"`
		Status string      `json:"status"`
	} `json:"fee"`
	Product struct {
		RequestID string `json:"payment_request_id"`
	} `json:"product_data"`
}

// ListMovements lists the transactions that succeeded. The cursor is the id of the last one read.
func (x xendit) ListMovements(ctx context.Context, account gateway.Account, from, until time.Time, cursor string) (movements []gateway.Movement, next string, err error) {
	query := url.Values{
		"created[gte]": {from.UTC().Format(milliseconds)}, "created[lte]": {until.UTC().Format(milliseconds)}, "limit": {transactionsPerPage},
	}
	if cursor != "" {
		query.Set("after_id", cursor)
	}
	var list page[transaction]
	if err := x.call(ctx, account, http.MethodGet, "/transactions?"+query.Encode(), "", nil, &list); err != nil {
		return nil, "", err
	}
	if list.Data == nil || list.HasMore && len(list.Data) == 0 {
		return nil, "", errIncompleteList
	}
	for _, listed := range list.Data {
		// Xendit's filter includes its end, and is no finer than a millisecond.
		if listed.Status != "SUCCESS" || listed.Created.Before(from) || !listed.Created.Before(until) {
			continue
		}
		movement, err := listed.movement()
		if err != nil {
			return nil, "", err
		}
		if movement.References, err = x.references(ctx, account, listed); err != nil {
			return nil, "", err
		}
		movements = append(movements, movement)
	}
	if list.HasMore {
		next = list.Data[len(list.Data)-1].ID
	}
	return movements, next, nil
}

func (t transaction) movement() (gateway.Movement, error) {
	movement := gateway.Movement{ID: t.ID, At: t.Created, Description: t.Type, Currency: t.Currency, Transfer: slices.Contains(transferTypes, t.Type)}
	amount, amountErr := wire.SignedMinorUnits(t.Amount.String(), t.Currency)
	switch t.Cashflow {
	case "MONEY_IN":
		movement.Amount = amount
	case "MONEY_OUT":
		movement.Amount = -max(amount, -amount)
	default:
		return movement, errors.New("xendit did not say which way a transaction's money went")
	}
	if t.Fee.Status != "CANCELED" && t.Fee.Status != "REVERSED" {
		for _, part := range []json.Number{t.Fee.Amount, t.Fee.Tax} {
			kept, err := wire.SignedMinorUnits(cmp.Or(part, "0").String(), t.Currency)
			if err != nil {
				return movement, err
			}
			movement.Fee += kept
		}
	}
	if slices.Contains(feeRebateTypes, t.Type) {
		movement.Amount, movement.Fee = 0, movement.Fee-movement.Amount
	}
	return movement, amountErr
}

// references reads a refund whose line does not name its payment request, since one that was made in the dashboard has no reference of Niaga's.
func (x xendit) references(ctx context.Context, account gateway.Account, listed transaction) ([]string, error) {
	var refund record
	if listed.Type == "REFUND" && listed.Product.RequestID == "" && listed.ProductID != "" {
		// Xendit lists some products' ids without their prefix.
		id := "rfd-" + strings.TrimPrefix(listed.ProductID, "rfd-")
		err := x.call(ctx, account, http.MethodGet, "/refunds/"+url.PathEscape(id), "", nil, &refund)
		if err != nil && !withheld(err) {
			return nil, err
		}
	}
	return wire.References(refund.Reference, listed.Reference, refund.ID, listed.ProductID, refund.RequestID, listed.Product.RequestID), nil
}
