package orders

import (
	"context"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/models"
)

const (
	// maxAmount is for one order's subtotal, shipping and tax together: a trillion rupiah.
	maxAmount models.Money = 100_000_000_000_000
	// maxUnits keeps the units of every order that can have a number within 64 bits.
	maxUnits = 1_000_000_000
)

// addUp sets the subtotal and the total. The discount makes no order smaller for the limits, since reports add up what comes before it.
func addUp(ctx context.Context, order *models.Order) error {
	units := 0
	for _, item := range order.Items {
		if units += item.Quantity; units > maxUnits {
			return models.Invalid("items", "an order has at most %d units in all", maxUnits).Because("UNIT_COUNT", models.Details{"most": maxUnits})
		}
		if order.Subtotal += item.Total; order.Subtotal > maxAmount {
			return tooMuch("items")
		}
	}
	switch {
	case order.Discount > order.Subtotal:
		return models.Invalid("discount", "is more than the subtotal of %d minor units", order.Subtotal).
			Because("OVER_SUBTOTAL", models.Details{"mostAmount": order.Subtotal})
	case order.Subtotal+order.Shipping > maxAmount:
		return tooMuch("shipping")
	case order.Subtotal+order.Shipping+order.Tax > maxAmount:
		return tooMuch("tax")
	}
	order.Total = order.Subtotal - order.Discount + order.Shipping + order.Tax
	return totals.OrderPlaced(ctx, order)
}

func tooMuch(field string) error {
	return models.Invalid(field, "takes the order past the limit of %d minor units", maxAmount).
		Because("AMOUNT_LIMIT", models.Details{"mostAmount": maxAmount})
}
