package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/history/erasure"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

type customer struct{}

func (root) Customer() graph.CustomerResolver { return customer{} }

func (query) Customer(ctx context.Context, id, email, externalID, phone *string) (*models.Customer, error) {
	if err := exactlyOne(id, "email, externalId or phone", email, externalID, phone); err != nil {
		return nil, err
	}
	if id != nil {
		return catalog.Customer(ctx, *id)
	}
	if externalID != nil {
		return catalog.CustomerByExternalID(ctx, *externalID)
	}
	if phone != nil {
		return catalog.CustomerByPhone(ctx, *phone)
	}
	return catalog.CustomerByEmail(ctx, *email)
}

func (query) Customers(
	ctx context.Context, first *int, after *string, last *int, before, search *string, updatedSince *models.Time,
) (*graph.CustomerConnection, error) {
	return catalog.Customers(ctx, search, updatedSince, pageRequest(ctx, first, after, last, before))
}

func (customer) Orders(ctx context.Context, parent *models.Customer, first *int, after *string, last *int, before *string) (*graph.OrderConnection, error) {
	return orders.List(ctx, orders.Filter{CustomerID: &parent.ID}, pageRequest(ctx, first, after, last, before), selected(ctx))
}

func (mutation) CustomerCreate(ctx context.Context, in catalog.CustomerInput) (*models.Customer, error) {
	return catalog.CreateCustomer(ctx, in)
}

func (mutation) CustomerUpdate(ctx context.Context, id string, in graph.CustomerUpdateInput) (*models.Customer, error) {
	return catalog.UpdateCustomer(ctx, id, catalog.CustomerChanges{
		Name: change(in.Name), Email: change(in.Email), Phone: change(in.Phone),
		ExternalID: change(in.ExternalID), Address: change(in.Address), Metadata: change(in.Metadata),
	})
}

func (mutation) CustomerMerge(ctx context.Context, id, into string) (*models.Customer, error) {
	return orders.MergeCustomers(ctx, id, into)
}

func (mutation) CustomerErase(ctx context.Context, id string) (*models.Customer, error) {
	return erasure.Customer(ctx, id)
}
