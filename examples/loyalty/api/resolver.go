// Package api joins schema.graphqls to the points.
package api

import (
	"context"

	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/models"

	"example.com/loyalty/points"
)

type (
	// Resolver is the root that the executor asks for the others.
	Resolver struct{}
	query    struct{}
	mutation struct{}
	account  struct{}
)

// Query is for the executor.
func (Resolver) Query() QueryResolver { return query{} }

// Mutation is for the executor.
func (Resolver) Mutation() MutationResolver { return mutation{} }

// LoyaltyAccount is for the executor.
func (Resolver) LoyaltyAccount() LoyaltyAccountResolver { return account{} }

func (query) LoyaltyAccount(ctx context.Context, customerID string) (*points.Account, error) {
	return extension.Get[points.Account](ctx, customerID)
}

func (mutation) LoyaltyAdjust(ctx context.Context, customerID string, change int32, note string) (*points.Account, error) {
	return points.Adjust(ctx, customerID, int64(change), note)
}

func (account) Entries(ctx context.Context, of *points.Account, first *int32, after *string) (*points.Entries, error) {
	request := models.PageRequest{After: after}
	if first != nil {
		request.First = new(int(*first))
	}
	page, err := extension.Page[points.Entry](ctx, request, extension.Where("account_id", "=", of.ID))
	return &points.Entries{Page: page}, err
}
