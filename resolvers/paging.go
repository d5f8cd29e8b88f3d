package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/models"
)

func pageRequest(ctx context.Context, first *int, after *string, last *int, before *string) models.PageRequest {
	return models.PageRequest{First: first, After: after, Last: last, Before: before, Count: selected(ctx).has("totalCount")}
}
