package storefront

import (
	"context"
	"encoding/hex"
	"net/netip"
	"time"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// These bound what one network can hold without paying. They count in the database, so they hold across replicas.
// A checkout that has been paid or sent no longer counts, so buyers who share an address seldom meet them.
const (
	maxOpen = 5
	// maxUnpaid also counts those that lapsed or were cancelled.
	maxUnpaid = 20
	// After maxTries unpaid checkouts of a product, a network may have more only while it would leave at least as many as it has held.
	// One for cash on delivery uses them all, since it holds for days.
	maxTries = 2
	// After its expiry a checkout counts for rememberedFor, or for rememberedLives times its own life if that is longer.
	// Otherwise each long one would be forgotten in time for the next.
	rememberedFor   = 24 * time.Hour
	rememberedLives = 4
)

// checkout says which network an order came from.
type checkout struct {
	TenantID  string
	Network   string `gorm:"primaryKey"`
	OrderID   string `gorm:"primaryKey"`
	CreatedAt models.Time
}

// networkOf is a keyed hash, so that the table holds no buyer's address.
func networkOf(ctx context.Context, from netip.Addr) string {
	return hex.EncodeToString(identity.BuyerMAC(models.CallerFrom(ctx).Tenant, "network", input.Network(from))[:12])
}

func noteCheckout(ctx context.Context, from netip.Addr, order *models.Order) {
	store.Insert(ctx, &checkout{Network: networkOf(ctx, from), OrderID: order.ID, CreatedAt: order.PlacedAt})
}

// An order that came to nothing is PAID at once, and counts as unpaid all the same.
var selectUnpaid = store.MustSQL(`
	SELECT o.id, o.status = 'PENDING', o.cash_on_delivery, i.product_id, CAST(SUM(i.quantity) AS BIGINT)
	FROM checkouts c CROSS JOIN orders o CROSS JOIN order_items i
	WHERE c.tenant_id = $1 AND c.network = $2 AND o.tenant_id = c.tenant_id AND o.id = c.order_id AND i.tenant_id = o.tenant_id AND i.order_id = o.id
		AND o.amount_paid = 0 AND o.status NOT IN ('SHIPPED', 'COMPLETED')
		AND (COALESCE(o.expires_at, o.placed_at) > $3 OR o.expires_at + (o.expires_at - o.placed_at) * $4 > $5)
	GROUP BY o.id, o.status, o.cash_on_delivery, i.product_id`)

// holds are a network's unpaid checkouts, by id.
type holds struct {
	open, unpaid map[string]bool
	// tries and units are by product.
	tries, units map[string]int
}

func loadHolds(ctx context.Context, from netip.Addr) (holds, error) {
	h, now := holds{map[string]bool{}, map[string]bool{}, map[string]int{}, map[string]int{}}, store.Now(ctx)
	return h, selectUnpaid.Each(ctx, func(row store.Row) error {
		var orderID, productID string
		var isOpen, cashOnDelivery bool
		var quantity int
		err := row.Scan(&orderID, &isOpen, &cashOnDelivery, &productID, &quantity)
		h.unpaid[orderID] = true
		if isOpen {
			h.open[orderID] = true
		}
		h.tries[productID]++
		if cashOnDelivery {
			h.tries[productID] += maxTries
		}
		h.units[productID] += quantity
		return err
	}, networkOf(ctx, from), now.Add(-rememberedFor), rememberedLives, now)
}

func checkHolds(ctx context.Context, from netip.Addr, order *models.Order) error {
	h, err := loadHolds(ctx, from)
	if err != nil {
		return err
	}
	tooMany := len(h.open) >= maxOpen || len(h.unpaid) >= maxUnpaid
	for _, item := range order.Items {
		// An order for more than there is gets the answer that says so.
		if stock := item.Product.Stock; stock != nil && *stock >= item.Quantity && h.tries[item.ProductID] >= maxTries {
			tooMany = tooMany || *stock-item.Quantity < h.units[item.ProductID]
		}
	}
	if tooMany {
		return &models.Error{
			Code: models.CodeRateLimited, Reason: "TOO_MANY_UNPAID", RetryAfter: time.Hour,
			Message: "too many orders from your network have not been paid; pay for one of them, or try again later",
		}
	}
	return nil
}

var deleteCheckouts = store.MustSQL(`DELETE FROM checkouts WHERE tenant_id = $1 AND created_at <= (
	SELECT MAX(created_at) FROM (SELECT created_at FROM checkouts WHERE tenant_id = $1 AND created_at < $2 ORDER BY created_at LIMIT $3) AS oldest)`)

// ForgetCheckouts deletes those that no longer count.
func (s *Service) ForgetCheckouts(ctx context.Context) error {
	_, err := s.payments.Store.DeleteOlderThan(ctx, deleteCheckouts, cashOnDeliveryLife*(1+rememberedLives))
	return err
}
