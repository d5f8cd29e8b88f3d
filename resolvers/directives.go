package resolvers

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"github.com/niaga-api/niaga/models"
)

func authenticated(ctx context.Context, _ any, next graphql.Resolver) (any, error) {
	if models.CallerFrom(ctx) == nil {
		return nil, models.Errorf(models.CodeUnauthorized, "this needs a credential")
	}
	return next(ctx)
}

func operator(ctx context.Context, _ any, next graphql.Resolver) (any, error) {
	if models.CallerFrom(ctx).Actor.Kind != models.ActorOperator {
		return nil, models.Errorf(models.CodeForbidden, "this needs an operator key")
	}
	return next(ctx)
}

func hasRole(ctx context.Context, parent any, next graphql.Resolver, role models.Role) (any, error) {
	if !isNullInput(ctx, parent) {
		if err := models.CallerFrom(ctx).Require(role); err != nil {
			return nil, err
		}
	}
	return next(ctx)
}

// isNullInput lets generated clients pass, which send null for each input field that they do not use.
func isNullInput(ctx context.Context, parent any) bool {
	fields, isInput := parent.(map[string]any)
	return isInput && fields[*graphql.GetPathContext(ctx).Field] == nil
}
