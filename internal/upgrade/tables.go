package upgrade

import (
	"context"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

var tables = map[store.SearchKind]struct {
	name        string
	upgradeSome func(context.Context, *pendingUpgrade) (more bool, _ error)
}{
	store.OrderText:    {"orders", stepWith(deriveOrders)},
	store.CustomerText: {"customers", stepWith(deriveCustomers)},
	store.ProductText:  {"products", stepWith(deriveProducts)},
}

// A row was last changed when its last audit entry was made, or when its stock last moved.
const (
	lastAudited = `(SELECT occurred_at FROM audit_entries WHERE tenant_id = $1 AND entity_id = $2 ORDER BY sequence DESC LIMIT 1)`
	lastMoved   = `(SELECT created_at FROM stock_movements WHERE tenant_id = $1 AND product_id = $2 ORDER BY id DESC LIMIT 1)`
)

// These are written by hand, because store.Update would stamp the row with the time of the upgrade.
var (
	updateOrder = store.MustSQL(`UPDATE orders SET search_text = $3, ready_to_ship = (status = 'PAID'), own_shipping = NULLIF(shipping, 0),
		updated_at = COALESCE(` + lastAudited + `, placed_at) WHERE tenant_id = $1 AND id = $2`)
	shipLines      = store.MustSQL(`UPDATE order_items SET quantity_shipped = quantity WHERE tenant_id = $1 AND order_id = $2`)
	updateCustomer = store.MustSQL(`UPDATE customers SET search_text = $3, phone_key = $4, email_key = $5,
		updated_at = COALESCE(` + lastAudited + `, created_at) WHERE tenant_id = $1 AND id = $2`)
	updateProduct = store.MustSQL(`UPDATE products SET search_text = $3,
		updated_at = COALESCE((SELECT MAX(at) FROM (SELECT ` + lastAudited + ` AS at UNION ALL SELECT ` + lastMoved + `) AS times), created_at)
		WHERE tenant_id = $1 AND id = $2`)
)

// An order of format 1 left whole, in one parcel.
func deriveOrders(ctx context.Context, rows []*models.Order) (string, error) {
	var unshared []string
	for _, order := range rows {
		order.SearchText = orders.SearchText(order, order.TrackingNumber)
		updateOrder.Queue(ctx, order.ID, order.SearchText)
		if order.Status == models.OrderShipped || order.Status == models.OrderCompleted {
			shipLines.Queue(ctx, order.ID)
		}
		if order.Discount > 0 || order.Tax > 0 || order.AmountRefunded > 0 || order.AmountRefundPending > 0 {
			unshared = append(unshared, order.ID)
		}
	}
	return rows[len(rows)-1].ID, orders.ShareAmongLines(ctx, unshared)
}

func deriveProducts(ctx context.Context, rows []*models.Product) (string, error) {
	for _, product := range rows {
		product.SearchText = catalog.ProductSearchText(product)
		updateProduct.Queue(ctx, product.ID, product.SearchText)
	}
	return rows[len(rows)-1].ID, nil
}

// deriveCustomers checks nothing, since what was accepted once stays.
func deriveCustomers(ctx context.Context, rows []*models.Customer) (string, error) {
	for _, customer := range rows {
		formerKey := input.OrZero(customer.EmailKey)
		catalog.DeriveKeys(customer, models.CallerFrom(ctx).Tenant.Currency)
		if input.OrZero(customer.EmailKey) != formerKey {
			if err := catalog.YieldToTwin(ctx, customer); err != nil {
				return "", err
			}
		}
		updateCustomer.Queue(ctx, customer.ID, customer.SearchText, customer.PhoneKey, customer.EmailKey)
	}
	return rows[len(rows)-1].ID, nil
}
