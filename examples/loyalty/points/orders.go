package points

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/models"
)

// terms are in minor units: so much paid earns a point, and a point takes so much off.
type terms struct{ earnEvery, worth models.Money }

// A shop in any other currency has no points.
var termsByCurrency = map[string]terms{
	"IDR": {earnEvery: 10_000_00, worth: 100_00},
	"USD": {earnEvery: 1_00, worth: 1},
}

// Worth is what an account's points take off an order.
func (a *Account) Worth(ctx context.Context) models.Money {
	return models.Money(max(0, a.Points)) * termsByCurrency[models.CallerFrom(ctx).Tenant.Currency].worth
}

// discountOf is the zero value for an order that has none, or for no order.
func discountOf(order *models.Order) models.ExtensionDiscount {
	for _, given := range cmp.Or(order, &models.Order{}).ExtensionDiscounts {
		if given.Extension == Name {
			return given
		}
	}
	return models.ExtensionDiscount{}
}

// Offer spends as many points as fit, from the account whose code was typed.
// Without a code, an edited order keeps those that it has, as far as they still fit.
func Offer(ctx context.Context, draft extension.Draft) (extension.Discount, error) {
	worth := termsByCurrency[draft.Order.Currency].worth
	if worth == 0 {
		return extension.Discount{}, nil
	}
	kept := discountOf(draft.Before)
	offer := extension.Discount{Label: "Loyalty points", Amount: kept.Amount, Reference: kept.Reference}
	if draft.Code != "" {
		found, err := extension.Find[Account](ctx, extension.Where("code", "=", strings.ToUpper(draft.Code)))
		if err != nil {
			return offer, err
		}
		for _, account := range found {
			if account.ID != kept.Reference {
				offer.Amount = 0
			}
			offer.Amount, offer.Reference, offer.TookCode = offer.Amount+account.Worth(ctx), account.ID, true
		}
		if offer.TookCode && offer.Amount == 0 {
			return offer, models.Errorf(models.CodeInvalidVoucher, "there are no points to spend").Because("VOUCHER_USED_UP", nil).At("voucherCode")
		}
	}
	offer.Amount = min(offer.Amount, draft.Order.Subtotal-draft.Order.Discount) / worth * worth
	return offer, nil
}

// Handlers has one for each event that can change what an order has spent or earned, or whose the points are.
func Handlers() map[string]extension.Handler {
	handlers := map[string]extension.Handler{models.EventCustomerMerged: followMerge, models.EventCustomerErased: eraseNotes}
	for _, eventType := range []string{models.EventOrderCreated, models.EventOrderEdited, models.EventOrderPaid, models.EventOrderReopened, models.EventOrderCancelled} {
		handlers[eventType] = func(ctx context.Context, event extension.Event) error { return settle(ctx, event.EntityID) }
	}
	for _, eventType := range []string{models.EventRefundSucceeded, models.EventRefundFailed, models.EventRequestReversed, models.EventDiscrepancyOpened} {
		handlers[eventType] = func(ctx context.Context, event extension.Event) error {
			var about struct{ OrderID string }
			if err := json.Unmarshal([]byte(event.Data), &about); err != nil || about.OrderID == "" {
				return err
			}
			return settle(ctx, about.OrderID)
		}
	}
	return handlers
}

// settle books the difference between what an order has come to and what its entries say.
// So it does not matter which event called it, or how often.
func settle(ctx context.Context, orderID string) error {
	order, err := extension.Order(ctx, orderID)
	if err != nil {
		return err
	}
	booked, err := extension.Find[Entry](ctx, extension.Where("order_id", "=", orderID))
	if err != nil {
		return err
	}
	due := map[line]int64{}
	for key, points := range pointsOf(order) {
		account, err := accountOf(ctx, key.accountID)
		if err != nil {
			return err
		}
		due[line{account.ID, key.kind}] += points
	}
	for _, entry := range booked {
		due[line{entry.AccountID, entry.Kind}] -= entry.Points
	}
	for _, key := range slices.SortedFunc(maps.Keys(due), func(a, b line) int { return cmp.Compare(due[b], due[a]) }) {
		if due[key] == 0 {
			continue
		}
		if _, err := book(ctx, &Entry{AccountID: key.accountID, Kind: key.kind, Points: due[key], OrderID: &orderID}); err != nil {
			return err
		}
	}
	return nil
}

type line struct{ accountID, kind string }

func pointsOf(order *models.Order) map[line]int64 {
	points := map[line]int64{}
	terms, hasPoints := termsByCurrency[order.Currency]
	if !hasPoints || order.Status == models.OrderCancelled {
		return points
	}
	if given := discountOf(order); given.Amount > 0 {
		points[line{given.Reference, spent}] = -int64(given.Amount / terms.worth)
	}
	if order.CustomerID != nil && order.AmountDue == 0 {
		points[line{*order.CustomerID, earned}] = int64((order.AmountPaid - order.AmountRefunded - order.RefundDue) / terms.earnEvery)
	}
	return points
}
