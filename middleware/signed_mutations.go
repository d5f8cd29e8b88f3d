package middleware

import (
	"context"

	"github.com/niaga-api/niaga/models"
)

func signedMutations() Plugin {
	return Plugin{Name: "signed-mutations", Operation: operationStage(func(ctx context.Context, operation *Operation, next OperationHandler) (*Result, error) {
		if operation.Kind == Mutation && signedRequestFrom(ctx) == nil {
			return nil, models.Errorf(models.CodeSignatureRequired, "a mutation must be signed; use the key and secret that /auth/login returned")
		}
		return next(ctx, operation)
	})}
}
