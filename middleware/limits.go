package middleware

import (
	"context"
	"time"

	"github.com/niaga-api/niaga/models"
)

const (
	maxDepth     = 20
	maxQueryCost = 25_000
	// A mutation's selection is read while the tenant's other writes wait.
	maxMutationCost = 2_500
	// A page of 100 listings with every field fits in a buyer's query.
	maxBuyerQueryCost    = 5_000
	maxBuyerMutationCost = 500
)

func limits(timeout time.Duration) Plugin {
	return Plugin{Name: "limits", Operation: operationStage(func(ctx context.Context, operation *Operation, next OperationHandler) (*Result, error) {
		maxCost := costLimit(operation)
		if operation.Depth > maxDepth {
			return nil, models.Errorf(models.CodeQueryTooComplex, "the %s is %d fields deep, and the limit is %d", operation.Kind, operation.Depth, maxDepth)
		}
		if operation.Cost > maxCost {
			return nil, models.Errorf(models.CodeQueryTooComplex,
				"the %s costs %d, and the limit is %d; ask for smaller pages or fewer fields", operation.Kind, operation.Cost, maxCost)
		}
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		return next(ctx, operation)
	})}
}

func costLimit(operation *Operation) int {
	switch buyer := operation.Caller != nil && operation.Caller.Buyer; {
	case buyer && operation.Kind == Query:
		return maxBuyerQueryCost
	case buyer:
		return maxBuyerMutationCost
	case operation.Kind == Query:
		return maxQueryCost
	}
	return maxMutationCost
}
