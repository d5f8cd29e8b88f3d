// Package orders places orders and moves them through their statuses.
package orders

import (
	"cmp"
	"context"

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

// Place makes an order and takes its stock.
func Place(ctx context.Context, in Input) (*models.Order, error) {
	order, err := newOrder(ctx, in)
	if err != nil {
		return nil, err
	}
	// All that the order refers to is read in one round trip.
	twin, products := twinOf(ctx, order), fetchShelf(ctx, in.Items)
	customer, project := customerOf(ctx, in), openProject(ctx, in.ProjectID)

	// Before the stock check: a repeat of an order that took the last unit must hear that it is a repeat.
	if err := refuseTwin(twin); err != nil {
		return nil, err
	}
	if order.Items, err = newItems(order.ID, in.Items, products); err != nil {
		return nil, err
	}
	if err := addUp(ctx, order); err != nil {
		return nil, err
	}
	if order.Customer, err = customer(); err != nil {
		return nil, err
	}
	if order.Customer != nil {
		order.CustomerID = &order.Customer.ID
	}
	if order.Project, err = project(); err != nil {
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
		Discount: orZero(in.Discount), Shipping: orZero(in.Shipping), Tax: orZero(in.Tax), Metadata: in.Metadata, ProjectID: in.ProjectID,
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
	order.ExpiresAt = in.ExpiresAt
	if in.ExpiresAt != nil && *in.ExpiresAt <= store.Now(ctx) {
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

// twinOf finds another order with the same externalId.
func twinOf(ctx context.Context, order *models.Order) store.Later[*models.Order] {
	if order.ExternalID == nil {
		return store.Ready[*models.Order](nil, nil)
	}
	return ByExternalID(ctx, *order.ExternalID, nil)
}

func refuseTwin(twin store.Later[*models.Order]) error {
	holder, err := twin()
	if holder != nil {
		return models.AlreadyExists("externalId", holder.ID, "order %s (number %d) already has this externalId", holder.ID, holder.Number)
	}
	return err
}

// customerOf gives nil for a walk-in sale.
func customerOf(ctx context.Context, in Input) store.Later[*models.Customer] {
	switch {
	case in.CustomerID != nil && in.Customer != nil:
		return store.Ready[*models.Customer](nil, models.Invalid("customer", "give customerId or customer, not both"))
	case in.CustomerID != nil:
		return store.RequireLater[models.Customer](ctx, "customerId", "customer", *in.CustomerID)
	case in.Customer == nil:
		return store.Ready[*models.Customer](nil, nil)
	}
	matched := catalog.FindOrCreateCustomer(ctx, *in.Customer)
	return func() (*models.Customer, error) {
		customer, err := matched()
		return customer, models.Within("customer", err)
	}
}

// insert gives the order the next number. There are no gaps, because a tenant's writes are serial.
func insert(ctx context.Context, order *models.Order) error {
	heads, err := store.TenantHeads(ctx)
	if err != nil {
		return err
	}
	heads.OrderNumber++
	order.Number, order.AmountDue = heads.OrderNumber, order.Total
	order.SearchText = searchText(order)
	store.Insert(ctx, order)
	store.Insert(ctx, order.Items...)
	if err := takeStock(ctx, order); err != nil {
		return err
	}
	return events.Record(ctx, "order.created", models.EventOrderCreated, order.ID, nil, order)
}
