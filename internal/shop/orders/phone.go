package orders

import (
	"cmp"
	"context"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// InternationalPhone is the number to which an order's link may be sent, if one can be told.
func InternationalPhone(ctx context.Context, order *models.Order) (*string, error) {
	phone := input.OrZero(order.Contact).Phone
	// A stranger can type a customer's e-mail address, so a checkout has only the number that came with it.
	if phone == nil && !order.FromStorefront && order.CustomerID != nil {
		if err := store.Attach(ctx, order, store.With("customer")); err != nil {
			return nil, err
		}
		phone = order.Customer.Phone
	}
	return input.InternationalPhone(phone, models.CallerFrom(ctx).Tenant, cmp.Or(order.BillingAddress, order.ShippingAddress)), nil
}
