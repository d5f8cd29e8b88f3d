package middleware

import (
	"context"

	"github.com/niaga-api/niaga/models"
)

// signedMutations comes before idempotency, so what it refuses cannot be replayed either.
func signedMutations() Plugin {
	return Plugin{Name: "signed-mutations", Operation: operationStage(func(ctx context.Context, operation *Operation, next OperationHandler) (*Result, error) {
		switch {
		case operation.Kind != Mutation:
		case signedRequestFrom(ctx) == nil && operation.Caller.Buyer:
			return nil, models.Errorf(models.CodeSignatureRequired, "a mutation must be signed; get a key and a secret from /auth/guest")
		case signedRequestFrom(ctx) == nil:
			return nil, models.Errorf(models.CodeSignatureRequired, "a mutation must be signed; use the key and secret that /auth/login returned")
		case operation.Caller.ReadOnly:
			return nil, models.Errorf(models.CodeForbidden, "this key is read-only")
		case operation.Caller.OldSecret && operation.Sensitive:
			return nil, oldSecret()
		}
		return next(ctx, operation)
	})}
}

func oldSecret() error {
	return models.Errorf(models.CodeForbidden, "this key was rotated, and its old secret cannot manage credentials or access; sign with the new one")
}
