package orders

import (
	"context"
	"strings"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// ByID returns nil for an unknown id.
func ByID(ctx context.Context, id string) (*models.Order, error) {
	return orderColumns.One(ctx, "id", id)
}

// ByExternalID returns nil when no order has the caller's own id.
func ByExternalID(ctx context.Context, externalID string) (*models.Order, error) {
	return store.Find[models.Order](store.Scoped(ctx).Where("external_id = ?", strings.TrimSpace(externalID)))
}

// Filter narrows a list of orders. Empty fields match every order.
type Filter struct {
	Status                        []models.OrderStatus
	CustomerID, ProjectID, Search *string
	NeedsAttention                *bool
	models.Period
}

var newestFirst = store.Keyset[models.Order]{
	Name: "orders", NumberColumn: "placed_at", IDColumn: "id", Descending: true, Columns: &orderColumns,
	Position: func(order *models.Order) store.Position {
		return store.Position{Number: int64(order.PlacedAt), ID: order.ID}
	},
}

// List returns orders, most recently placed first.
func List(ctx context.Context, filter Filter, page models.PageRequest) (*models.Page[models.Order], error) {
	query, err := filtered(ctx, filter)
	if err != nil {
		return nil, models.Within("filter", err)
	}
	statuses := store.Choices(filter.Status...)
	if filter.narrowerThanStatus() {
		return newestFirst.Page(ctx, store.Among(query, "status", statuses), page)
	}
	return newestFirst.PageAmong(ctx, query, store.Category{Column: "status"}, statuses, page)
}

// narrowerThanStatus reports whether another index leads to fewer orders than that by status would.
func (f Filter) narrowerThanStatus() bool {
	return f.CustomerID != nil || (f.NeedsAttention != nil && *f.NeedsAttention) || (f.Search != nil && strings.TrimSpace(*f.Search) != "")
}

func filtered(ctx context.Context, filter Filter) (*gorm.DB, error) {
	if err := filter.Check(); err != nil {
		return nil, err
	}
	query := store.Equal(store.During(store.Scoped(ctx), "placed_at", filter.Period), "customer_id", filter.CustomerID)
	query = store.Equal(query, "project_id", filter.ProjectID)
	query = store.Equal(query, "needs_attention", filter.NeedsAttention)
	return search(ctx, query, filter.Search)
}

// AttachItems loads, in one statement, the items of the orders that lack them. It returns all the orders' items.
func AttachItems(ctx context.Context, orders []*models.Order) ([]*models.OrderItem, error) {
	var ids []string
	var present []*models.OrderItem
	lacking := map[string]*models.Order{}
	for _, order := range orders {
		if present = append(present, order.Items...); order.Items == nil {
			ids, lacking[order.ID] = append(ids, order.ID), order
		}
	}
	loaded, err := itemColumns.In(ctx, "order_id", ids...)
	for _, item := range loaded {
		order := lacking[item.OrderID]
		order.Items = append(order.Items, item)
	}
	return append(present, loaded...), err
}

// AttachProducts loads the items' products.
func AttachProducts(ctx context.Context, items []*models.OrderItem) error {
	return catalog.AttachProducts(ctx, items, func(item *models.OrderItem) (*string, **models.Product) {
		return &item.ProductID, &item.Product
	})
}

// AttachCustomers loads the orders' customers.
func AttachCustomers(ctx context.Context, orders []*models.Order) error {
	return catalog.AttachCustomers(ctx, orders, func(order *models.Order) (*string, **models.Customer) {
		return order.CustomerID, &order.Customer
	})
}

// Attach loads, in one statement, the orders that the parents refer to, and returns them.
func Attach[T any](ctx context.Context, parents []*T, link func(*T) (*string, **models.Order)) ([]*models.Order, error) {
	return store.Attach(orderColumns.ByIDs(ctx), parents, link, func(order *models.Order) string { return order.ID })
}
