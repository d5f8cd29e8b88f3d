// Package orders places orders and moves them through their statuses.
package orders

import (
	"cmp"
	"context"

	"github.com/niaga-api/niaga/internal/books/closing"
	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/mail/outbox"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Input describes a new order.
type Input struct {
	CustomerID, ProjectID           *string
	Customer                        *catalog.CustomerInput
	Items                           []*ItemInput
	ExternalID, Note                *string
	Discount, Shipping, Tax         *models.Money
	VoucherCode, ShippingMethodID   *string
	ShippingAddress, BillingAddress *models.Address
	CashOnDelivery                  *bool
	Metadata                        *models.JSON
	PlacedAt, ExpiresAt             *models.Time
	// FromStorefront means that a stranger typed it, who must learn nothing of the customer that it may match.
	FromStorefront bool
	// Accept may refuse the order once it is priced.
	Accept func(*models.Order) error
}

// Place makes an order and takes its stock.
func Place(ctx context.Context, in Input) (*models.Order, error) {
	order, err := newOrder(ctx, in)
	if err != nil {
		return nil, err
	}
	twin, drafted := twinOf(ctx, order), newDraft(ctx, order, in)
	// A repeat of an order that took the last unit, or a voucher's last use, must hear that it is a repeat.
	if err := refuseTwin(twin); err != nil {
		return nil, err
	}
	d, err := drafted()
	if err != nil {
		return nil, err
	}
	if in.Accept != nil {
		if err := in.Accept(order); err != nil {
			return nil, err
		}
	}
	if err := insert(ctx, d); err != nil {
		return nil, err
	}
	if order.Total == 0 {
		return Change(ctx, order, func(*models.Order) error { return nil }) // nothing is due, so it becomes PAID
	}
	return order, nil
}

// Quote returns the order that Place would make, and stores nothing.
func Quote(ctx context.Context, in Input) (*models.Order, error) {
	order, err := newOrder(ctx, in)
	if err == nil {
		_, err = newDraft(ctx, order, in)()
	}
	return order, err
}

func newOrder(ctx context.Context, in Input) (order *models.Order, err error) {
	tenant := models.CallerFrom(ctx).Tenant
	order = &models.Order{
		ID: models.NewID("ord"), Status: models.OrderPending, Currency: tenant.Currency, PricesIncludeTax: tenant.PricesIncludeTax,
		Discount: input.OrZero(in.Discount), OwnShipping: in.Shipping, OwnTax: in.Tax, CashOnDelivery: input.OrZero(in.CashOnDelivery),
		Note: in.Note, ShippingAddress: in.ShippingAddress, BillingAddress: in.BillingAddress, Metadata: in.Metadata, ProjectID: in.ProjectID,
		FromStorefront: in.FromStorefront, LinkSalt: newLinkSalt(),
	}
	if order.ExternalID, err = input.OptionalLine("externalId", in.ExternalID, input.MaxName); err != nil {
		return nil, err
	}
	if err := cmp.Or(clean(order), input.Metadata("metadata", in.Metadata)); err != nil {
		return nil, err
	}
	if order.PlacedAt, err = PastOrNow(ctx, "placedAt", in.PlacedAt); err != nil {
		return nil, err
	}
	order.PlacedAt = order.PlacedAt.WholeSeconds()
	order.Backdated = order.PlacedAt < store.Now(ctx).Add(-historyAge)
	order.ExpiresAt = in.ExpiresAt
	if in.ExpiresAt != nil && *in.ExpiresAt <= store.Now(ctx) {
		return nil, models.Invalid("expiresAt", "is in the past; the server's time is %s", store.Now(ctx).WholeSeconds())
	}
	return order, nil
}

// clean cleans and checks what an order and its edits have in common.
func clean(order *models.Order) (err error) {
	if order.Note, err = input.Note("note", order.Note); err != nil {
		return err
	}
	if order.ShippingAddress, err = input.Address("shippingAddress", order.ShippingAddress); err != nil {
		return err
	}
	order.BillingAddress, err = input.Address("billingAddress", order.BillingAddress)
	return cmp.Or(err, models.CheckAmount("discount", pricing.OwnDiscount(order)), input.Amount("shipping", order.OwnShipping), input.Amount("tax", order.OwnTax))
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
	return *given, closing.RefuseIfClosed(ctx, field, *given)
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

// insert gives the order the next number. It leaves no gap, because a tenant's writes are serial.
func insert(ctx context.Context, d *draft) error {
	order := d.Order
	heads, err := store.TenantHeads(ctx)
	if err != nil {
		return err
	}
	if err := totals.OrderPlaced(ctx, order); err != nil {
		return err
	}
	if d.customerIsNew {
		if err := catalog.InsertCustomer(ctx, order.Customer); err != nil {
			return err
		}
	}
	heads.OrderNumber++
	order.Number, order.AmountDue = heads.OrderNumber, order.Total
	order.ReadyToShip, order.SearchText = readyToShip(order), SearchText(order)
	store.Insert(ctx, order)
	store.Insert(ctx, order.Items...)
	d.voucher.Use(ctx)
	Mail(ctx, order, outbox.OrderReceived, order.ID)
	if err := takeStock(ctx, order); err != nil {
		return err
	}
	return events.Record(ctx, "order.created", models.EventOrderCreated, order.ID, nil, order)
}
