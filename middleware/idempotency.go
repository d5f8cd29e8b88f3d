package middleware

import (
	"context"
	"slices"
	"time"

	"github.com/niaga-api/niaga/internal/access/signature"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

// Idempotency remembers mutations.
type Idempotency interface {
	// Once runs execute in a transaction that also stores its answer, or returns the stored answer.
	// For a mutation that calls a gateway it runs execute twice: before the call, and after it.
	Once(ctx context.Context, key string, bodyDigest []byte, oneField bool, execute func(context.Context) ([]byte, error)) (answer []byte, replayed bool, err error)
	// Bind ties a four-line signature to the first idempotency key that it comes with.
	Bind(ctx context.Context, signature []byte, key string, validUntil time.Time) error
}

// idempotency opens the one transaction of a mutation.
func idempotency(records Idempotency) Plugin {
	return Plugin{Name: "idempotency", Operation: operationStage(func(ctx context.Context, operation *Operation, next OperationHandler) (*Result, error) {
		if operation.Kind != Mutation {
			return next(ctx, operation)
		}
		signed := signedRequestFrom(ctx)
		if signed.keyProblem != nil {
			return nil, models.Errorf(models.CodeIdempotencyKeyRequired, "%s", signed.keyProblem)
		}
		if signed.idempotencyKey == "" {
			return nil, models.Errorf(models.CodeIdempotencyKeyRequired, "a mutation needs the header %s, with a new value for each new request", signature.IdempotencyHeader)
		}
		ctx, err := requests.From(ctx).BeforeWrite(ctx)
		if err != nil {
			return nil, err
		}
		fields := slices.DeleteFunc(slices.Clone(operation.RootFields), func(name string) bool { return name == "__typename" })
		var ran *Result
		answer, replayed, err := records.Once(ctx, signed.idempotencyKey, signed.bodyDigest[:], len(fields) == 1, func(ctx context.Context) (_ []byte, err error) {
			if operation.Sensitive {
				if err := confirmCaller(ctx, operation.Caller); err != nil {
					return nil, err
				}
			}
			if ran, err = next(ctx, operation); err != nil {
				return nil, err
			}
			if ran.Err != nil {
				return nil, ran.Err
			}
			return ran.Body, nil
		})
		// Any other error means that the transaction itself failed, and the mutation's own answer is void.
		if ran != nil && ran.Err != nil && err == error(ran.Err) { //nolint:errorlint // a wrapped one is such a failure
			return ran, nil
		}
		if err != nil {
			return nil, err
		}
		return &Result{Body: answer, Replayed: replayed}, nil
	})}
}

// confirmCaller authenticates again inside the transaction, because a request can wait in the
// queue past the revocation, rotation or demotion that was meant to stop it.
func confirmCaller(ctx context.Context, caller *models.Caller) error {
	current, err := requests.From(ctx).Reauthenticate(ctx)
	switch {
	case err != nil:
		return err
	case current.OldSecret:
		return oldSecret()
	case current.TenantID() != caller.TenantID() || !current.Role.AtLeast(caller.Role):
		return models.Errorf(models.CodeForbidden, "your role changed while this request was waiting")
	}
	return nil
}
