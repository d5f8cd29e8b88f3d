// Package orders places orders and moves them through their statuses.
package orders

import (
	"cmp"
	"context"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Input describes a new order.
type Input struct {
	CustomerID, ProjectID   *string
	Customer                *catalog.CustomerInput
	Items                   []*ItemInput
	ExternalID, Note        *string
	Discount, Shipping, Tax *models.Money
	Metadata                *models.JSON
	PlacedAt, ExpiresAt     *models.Time
}

var selectLastNumber = store.MustSQL(`SELECT number FROM orders WHERE tenant_id = $1 ORDER BY number DESC LIMIT 1`)

// Place makes an order and takes its stock.
func Place(ctx context.Context, in Input) (*models.Order, error) {
	order, err := newOrder(ctx, in)
	if err != nil {
		return nil, err
	}
	// Before the stock check: a repeat of an order that took the last unit must hear that it is a repeat.
	if err := checkExternalIDIsFree(ctx, order.ExternalID); err != nil {
		return nil, err
	}
	if order.Items, err = newItems(ctx, order.ID, in.Items); err != nil {
		return nil, err
	}
	if err := addUp(ctx, order); err != nil {
		return nil, err
	}
	if order.Customer, err = customerOf(ctx, in); err != nil {
		return nil, err
	}
	if order.Customer != nil {
		order.CustomerID = &order.Customer.ID
	}
	if err := setProject(ctx, order, in.ProjectID); err != nil {
		return nil, err
	}
	if err := insert(ctx, order); err != nil {
		return nil, err
	}
	if order.Total == 0 {
		return Change(ctx, order, func(*models.Order) error { return nil }) // nothing is due, so it becomes PAID
	}
	return order, nil
}

func newOrder(ctx context.Context, in Input) (order *models.Order, err error) {
	order = &models.Order{
		ID: models.NewID("ord"), Status: models.OrderPending, Currency: models.CallerFrom(ctx).Tenant.Currency,
		Discount: orZero(in.Discount), Shipping: orZero(in.Shipping), Tax: orZero(in.Tax), Metadata: in.Metadata,
	}
	if order.ExternalID, err = input.OptionalLine("externalId", in.ExternalID, input.MaxName); err != nil {
		return nil, err
	}
	if order.Note, err = input.Note("note", in.Note); err != nil {
		return nil, err
	}
	if err := input.Metadata("metadata", in.Metadata); err != nil {
		return nil, err
	}
	if order.PlacedAt, err = PastOrNow(ctx, "placedAt", in.PlacedAt); err != nil {
		return nil, err
	}
	order.PlacedAt = order.PlacedAt.WholeSeconds()
	if order.ExpiresAt = in.ExpiresAt; in.ExpiresAt != nil && *in.ExpiresAt <= store.Now(ctx) {
		return nil, models.Invalid("expiresAt", "is in the past; the server's time is %s", store.Now(ctx).WholeSeconds())
	}
	return order, cmp.Or(
		models.CheckAmount("discount", order.Discount),
		models.CheckAmount("shipping", order.Shipping),
		models.CheckAmount("tax", order.Tax),
	)
}

func orZero(amount *models.Money) models.Money {
	if amount == nil {
		return 0
	}
	return *amount
}

// PastOrNow checks a time given for bringing in history.
func PastOrNow(ctx context.Context, field string, given *models.Time) (models.Time, error) {
	now := store.Now(ctx)
	switch {
	case given == nil:
		return now, nil
	case *given > now:
		return 0, models.Invalid(field, "is in the future; the server's time is %s", now.WholeSeconds())
	case *given < 0:
		return 0, models.Invalid(field, "is before 1970")
	}
	return *given, nil
}

func checkExternalIDIsFree(ctx context.Context, externalID *string) error {
	if externalID == nil {
		return nil
	}
	holder, err := ByExternalID(ctx, *externalID)
	if holder != nil {
		return models.AlreadyExists("externalId", holder.ID, "order %s (number %d) already has this externalId", holder.ID, holder.Number)
	}
	return err
}

// customerOf returns nil for a walk-in sale.
func customerOf(ctx context.Context, in Input) (*models.Customer, error) {
	switch {
	case in.CustomerID != nil && in.Customer != nil:
		return nil, models.Invalid("customer", "give customerId or customer, not both")
	case in.CustomerID != nil:
		customer, err := catalog.Customer(ctx, *in.CustomerID)
		if err == nil && customer == nil {
			return nil, models.NotFound("customerId", "customer")
		}
		return customer, err
	case in.Customer != nil:
		customer, err := catalog.FindOrCreateCustomer(ctx, *in.Customer)
		return customer, models.Within("customer", err)
	}
	return nil, nil
}

// insert gives the order the next number. There are no gaps, because a tenant's writes are serial.
func insert(ctx context.Context, order *models.Order) error {
	if err := selectLastNumber.Scan(ctx, []any{&order.Number}); err != nil {
		return err
	}
	order.Number++
	order.SearchText, order.AmountDue = searchText(order), order.Total
	if err := store.Scoped(ctx).Create(order).Error; err != nil {
		return err
	}
	if err := store.Scoped(ctx).Create(&order.Items).Error; err != nil {
		return err
	}
	if err := store.IndexForSearch(ctx, nil, order); err != nil {
		return err
	}
	if err := takeStock(ctx, order); err != nil {
		return err
	}
	if err := audit.Record(ctx, "order.created", order.ID, nil, order); err != nil {
		return err
	}
	return events.Publish(ctx, models.EventOrderCreated, order)
}
