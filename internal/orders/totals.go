package orders

import (
	"context"

	"github.com/niaga-api/niaga/models"
)

func addUp(_ context.Context, order *models.Order) error {
	var ok bool
	for _, item := range order.Items {
		if order.Subtotal, ok = order.Subtotal.Plus(item.Total); !ok {
			return tooMuch("items")
		}
	}
	if order.Discount > order.Subtotal {
		return models.Invalid("discount", "is more than the subtotal of %d minor units", order.Subtotal)
	}
	if order.Total, ok = (order.Subtotal - order.Discount).Plus(order.Shipping); !ok {
		return tooMuch("shipping")
	}
	if order.Total, ok = order.Total.Plus(order.Tax); !ok {
		return tooMuch("tax")
	}
	return nil
}

func tooMuch(field string) error {
	return models.Invalid(field, "takes the total past the limit of %d minor units", models.MaxMoney)
}
