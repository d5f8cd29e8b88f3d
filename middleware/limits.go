package middleware

import (
	"context"
	"time"

	"github.com/niaga-api/niaga/internal/transport/requests"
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
		maxCost, timeLeft := costLimit(operation), timeout
		if batch := requests.BatchFrom(ctx); batch != nil {
			timeLeft -= time.Since(batch.Started)
		}
		if operation.Depth > maxDepth {
			return nil, models.Errorf(models.CodeQueryTooComplex, "the %s is %d fields deep, and the limit is %d", operation.Kind, operation.Depth, maxDepth)
		}
		if what, cost := priced(ctx, operation); cost > maxCost {
			return nil, models.Errorf(models.CodeQueryTooComplex,
				"the %s costs %d, and the limit is %d; ask for smaller pages or fewer fields", what, cost, maxCost)
		}
		ctx, cancel := context.WithTimeout(ctx, timeLeft)
		defer cancel()
		return next(ctx, operation)
	})}
}

// priced names what the limits apply to: the operation, or the batch that it came in.
func priced(ctx context.Context, operation *Operation) (what string, cost int) {
	if batch := requests.BatchFrom(ctx); batch != nil {
		return "batch", batch.Cost
	}
	return string(operation.Kind), operation.Cost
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
