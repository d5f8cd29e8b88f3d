package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

type order root

func (r root) Order() graph.OrderResolver { return order(r) }

func (o order) URL(ctx context.Context, of *models.Order) (string, error) {
	return orders.LinkOf(ctx, o.payments.PublicURL, of)
}

func (mutation) OrderLinkReplace(ctx context.Context, id string) (*models.Order, error) {
	return orders.ReplaceLink(ctx, id)
}

func (order) StatusHistory(ctx context.Context, of *models.Order) ([]*audit.StatusChange, error) {
	return orders.StatusHistory(ctx, of)
}

func (query) Order(ctx context.Context, id, externalID *string) (*models.Order, error) {
	if err := exactlyOne(id, "externalId", externalID); err != nil {
		return nil, err
	}
	if id != nil {
		return orders.ByID(ctx, *id, selected(ctx))
	}
	return orders.ByExternalID(ctx, *externalID, selected(ctx))()
}

func (query) Orders(ctx context.Context, first *int, after *string, last *int, before *string, filter *orders.Filter) (*graph.OrderConnection, error) {
	return orders.List(ctx, input.OrZero(filter), pageRequest(ctx, first, after, last, before), selected(ctx))
}

func (mutation) OrderCreate(ctx context.Context, in orders.Input) (*models.Order, error) {
	return orders.Place(ctx, in)
}

func (query) OrderQuote(ctx context.Context, in orders.Input) (*models.Order, error) {
	return orders.Quote(ctx, in)
}

func (mutation) OrderEdit(ctx context.Context, id string, in graph.OrderEditInput) (*models.Order, error) {
	return payments.EditOrder(ctx, id, orderChanges(in))
}

func (query) OrderEditQuote(ctx context.Context, id string, in graph.OrderEditInput) (*models.Order, error) {
	return orders.QuoteEdit(ctx, id, orderChanges(in))
}

func orderChanges(in graph.OrderEditInput) orders.Changes {
	return orders.Changes{
		Items: changeList(in.Items), Discount: change(in.Discount), VoucherCode: change(in.VoucherCode), Tax: change(in.Tax),
		Shipping: change(in.Shipping), ShippingMethodID: change(in.ShippingMethodID), CashOnDelivery: change(in.CashOnDelivery),
		ShippingAddress: change(in.ShippingAddress), BillingAddress: change(in.BillingAddress), CustomerID: change(in.CustomerID), Note: change(in.Note),
	}
}

func (mutation) OrderMarkPaid(ctx context.Context, id string, reference *string, receivedAt *models.Time, amount *models.Money) (*models.Order, error) {
	return payments.MarkPaid(ctx, id, amount, reference, receivedAt)
}

func (mutation) OrderComplete(ctx context.Context, id string) (*models.Order, error) {
	return orders.Complete(ctx, id)
}

func (mutation) OrderCancel(ctx context.Context, id string, reason *string) (*models.Order, error) {
	return payments.CancelOrder(ctx, id, reason)
}
