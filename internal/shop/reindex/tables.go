package reindex

import (
	"context"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// tables are those that format 1 had.
var tables = map[store.SearchKind]struct {
	name      string
	indexSome func(context.Context, *pendingIndex) (more bool, _ error)
}{
	store.OrderText:    {"orders", indexWith(deriveOrder)},
	store.CustomerText: {"customers", indexWith(deriveCustomer)},
	store.ProductText:  {"products", indexWith(deriveProduct)},
}

// These are written by hand, because store.Update would stamp the row.
var (
	updateOrder    = store.MustSQL(`UPDATE orders SET search_text = $3 WHERE tenant_id = $1 AND id = $2`)
	updateProduct  = store.MustSQL(`UPDATE products SET search_text = $3 WHERE tenant_id = $1 AND id = $2`)
	updateCustomer = store.MustSQL(`UPDATE customers SET search_text = $3, phone_key = $4, email_key = $5 WHERE tenant_id = $1 AND id = $2`)
)

// An order of format 1 has one parcel at most.
func deriveOrder(ctx context.Context, order *models.Order) (string, error) {
	order.SearchText = orders.SearchText(order, order.TrackingNumber)
	updateOrder.Queue(ctx, order.ID, order.SearchText)
	return order.ID, nil
}

func deriveProduct(ctx context.Context, product *models.Product) (string, error) {
	product.SearchText = catalog.ProductSearchText(product)
	updateProduct.Queue(ctx, product.ID, product.SearchText)
	return product.ID, nil
}

// deriveCustomer checks nothing, since what was accepted once stays.
func deriveCustomer(ctx context.Context, customer *models.Customer) (string, error) {
	formerKey := input.OrZero(customer.EmailKey)
	catalog.DeriveKeys(customer, models.CallerFrom(ctx).Tenant.Currency)
	if input.OrZero(customer.EmailKey) != formerKey {
		if err := catalog.YieldToTwin(ctx, customer); err != nil {
			return "", err
		}
	}
	updateCustomer.Queue(ctx, customer.ID, customer.SearchText, customer.PhoneKey, customer.EmailKey)
	return customer.ID, nil
}
