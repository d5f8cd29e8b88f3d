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
)

func limits(timeout time.Duration) Plugin {
	return Plugin{Name: "limits", Operation: operationStage(func(ctx context.Context, operation *Operation, next OperationHandler) (*Result, error) {
		maxCost := maxQueryCost
		if operation.Kind != Query {
			maxCost = maxMutationCost
		}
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
