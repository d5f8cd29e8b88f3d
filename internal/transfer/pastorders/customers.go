package pastorders

import (
	"context"
	"slices"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/models"
)

// giveCustomers changes no customer that it finds, since what the shop knows now is newer than its history.
func giveCustomers(ctx context.Context, built []*Order) error {
	known, err := fetchNamesakes(ctx, built)
	if err != nil {
		return err
	}
	for _, order := range built {
		if order.buyer == nil {
			continue
		}
		customer, err := known.find(ctx, order.buyer)
		if customer == nil && err == nil {
			customer, err = order.buyer, audit.Create(ctx, "customer.imported", order.buyer.ID, order.buyer)
			known.add(customer)
		}
		if err != nil {
			return err
		}
		order.CustomerID = &customer.ID
	}
	return nil
}

func isBareName(customer *models.Customer) bool {
	return customer.Email == nil && customer.Phone == nil
}

// namesakes are customers by their folded name.
type namesakes map[string][]*models.Customer

func fetchNamesakes(ctx context.Context, built []*Order) (namesakes, error) {
	var names []string
	for _, order := range built {
		if order.buyer != nil && isBareName(order.buyer) {
			names = append(names, order.buyer.Name)
		}
	}
	found, err := named[models.Customer](ctx, names)
	known := namesakes{}
	for _, customer := range found {
		known.add(customer)
	}
	return known, err
}

func (n namesakes) add(customer *models.Customer) {
	key := input.Fold(customer.Name)
	n[key] = append(n[key], customer)
}

// find takes a bare name for the only customer who has it, or else for one of whom no more is known.
func (n namesakes) find(ctx context.Context, buyer *models.Customer) (*models.Customer, error) {
	if !isBareName(buyer) {
		return catalog.MatchCustomer(ctx, buyer)()
	}
	same := n[input.Fold(buyer.Name)]
	if len(same) == 1 {
		return same[0], nil
	}
	if i := slices.IndexFunc(same, isBareName); i >= 0 {
		return same[i], nil
	}
	return nil, nil
}
