package orders

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	// maxOfCustomer bounds a merge or an erasure, for which the shop's other writes wait. It stands in for the operation's budget.
	maxOfCustomer = 5000
	ordersPerRead = 50
)

// IDsOfCustomer refuses a customer with more orders than one write should change.
func IDsOfCustomer(ctx context.Context, customerID string) ([]string, error) {
	ids, err := store.Values[string](store.Scoped(ctx).Model(&models.Order{}).Select("id").Where("customer_id = ?", customerID).Limit(maxOfCustomer + 1))
	if len(ids) > maxOfCustomer {
		return nil, models.Invalid("id", "the customer has over %d orders, which is the limit for this", maxOfCustomer).
			Because("TOO_MANY_ORDERS", models.Details{"most": maxOfCustomer})
	}
	return ids, err
}

// InBatches reads orders a few at a time, with the relations that are named, and outside the operation's budget.
func InBatches(ctx context.Context, ids []string, visit func(context.Context, []*models.Order) error, relations ...string) error {
	ctx = budget.With(ctx, nil)
	for some := range slices.Chunk(ids, ordersPerRead) {
		found, err := store.Fetch[models.Order](ctx, "id", some, store.With(relations...))()
		if err != nil {
			return err
		}
		if err := visit(ctx, found); err != nil {
			return err
		}
	}
	return nil
}

// MergeCustomers gives one customer's orders and totals to another, and removes the first. An order keeps its own contact.
func MergeCustomers(ctx context.Context, id, intoID string) (*models.Customer, error) {
	merge, err := catalog.NewMerge(ctx, id, intoID)
	if err != nil {
		return nil, err
	}
	ids, err := IDsOfCustomer(ctx, id)
	if err != nil {
		return nil, err
	}
	sums := totals.NewOrderSums()
	err = InBatches(ctx, ids, func(ctx context.Context, found []*models.Order) error {
		for _, before := range found {
			order := new(*before)
			order.CustomerID = &intoID
			sums.Replace(order.PlacedAt, before, order)
			if err := audit.Update(ctx, "order.updated", order.ID, before, order); err != nil {
				return err
			}
		}
		return nil
	}, "items")
	if err != nil {
		return nil, err
	}
	if err := sums.MoveLateChanges(ctx, id, intoID); err != nil {
		return nil, err
	}
	sums.Write(ctx)
	return merge.Finish(ctx)
}

// The order's earlier snapshots still hold the details of a customer who loses it, and erasure finds them by this entry.
const lostOrder = "customer.order_removed"

type orderReference struct {
	OrderID string `json:"orderId"`
}

func noteFormerCustomer(ctx context.Context, before, order *models.Order) error {
	if before.CustomerID == nil || *before.CustomerID == input.OrZero(order.CustomerID) {
		return nil
	}
	return audit.Record(ctx, lostOrder, *before.CustomerID, nil, &orderReference{order.ID})
}

// FormerIDsOf returns the orders that an edit has taken from some customers.
func FormerIDsOf(ctx context.Context, customerIDs []string) (ids []string, _ error) {
	entries, err := store.In[models.AuditEntry](store.Scoped(ctx).Where("action = ?", lostOrder), "entity_id", customerIDs)
	for _, entry := range entries {
		var lost orderReference
		if err := json.Unmarshal([]byte(input.OrZero(entry.After)), &lost); err != nil {
			return nil, err
		}
		ids = append(ids, lost.OrderID)
	}
	return ids, err
}
