package orders

import (
	"context"
	"strings"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// ByID returns nil for an unknown id. The relations that are asked for, if any, are read along with the order.
func ByID(ctx context.Context, id string, asked store.Selection) (*models.Order, error) {
	return store.First(store.Fetch[models.Order](ctx, "id", []string{id}, asked))()
}

// ByExternalID is ByID for the caller's own id.
func ByExternalID(ctx context.Context, externalID string, asked store.Selection) store.Later[*models.Order] {
	return store.First(store.Fetch[models.Order](ctx, "external_id", []string{strings.TrimSpace(externalID)}, asked))
}

// Filter narrows a list of orders. Empty fields match every order.
type Filter struct {
	Status                                     []models.OrderStatus
	CustomerID, ProjectID, Search              *string
	NeedsAttention, ReadyToShip, CashToCollect *bool
	UpdatedSince                               *models.Time
	models.Period
}

var newestFirst = store.Keyset[models.Order]{Name: "orders", NumberColumn: "placed_at", IDColumn: "id", Descending: true}

// List returns orders, most recently placed first. asked may be nil.
func List(ctx context.Context, filter Filter, page models.PageRequest, asked store.Selection) (*models.Page[models.Order], error) {
	query, err := filtered(ctx, filter)
	if err != nil {
		return nil, models.Within("filter", err)
	}
	statuses := store.Choices(filter.Status...)
	if filter.narrowerThanStatus() || filter.UpdatedSince != nil {
		return newestFirst.For(asked).PageSince(ctx, store.Among(query, "status", statuses), filter.UpdatedSince, page)
	}
	return newestFirst.For(asked).PageAmong(ctx, query, store.Category{Column: "status"}, statuses, page)
}

// narrowerThanStatus reports whether another index leads to fewer orders than that by status would.
func (f Filter) narrowerThanStatus() bool {
	return f.CustomerID != nil || input.OrZero(f.NeedsAttention) || input.OrZero(f.ReadyToShip) || input.OrZero(f.CashToCollect) || strings.TrimSpace(input.OrZero(f.Search)) != ""
}

func filtered(ctx context.Context, filter Filter) (*gorm.DB, error) {
	if err := filter.Check(); err != nil {
		return nil, err
	}
	query := store.Equal(store.During(store.Scoped(ctx), "placed_at", filter.Period), "customer_id", filter.CustomerID)
	query = store.Equal(query, "project_id", filter.ProjectID)
	query = store.Equal(query, "needs_attention", filter.NeedsAttention)
	query = store.Equal(query, "ready_to_ship", filter.ReadyToShip)
	query = store.Equal(query, "(cash_on_delivery AND amount_due > 0)", filter.CashToCollect)
	return search(ctx, query, filter.Search)
}
