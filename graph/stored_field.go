package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/models"
)

// StoredField takes the place of graphql.ResolveField where a field is read from a struct and has no directive.
// gqlgen gives each field a context of its own, for the path of an error. Most fields cannot fail, and are spared that.
func StoredField[T any](
	ctx context.Context,
	operation *graphql.OperationContext,
	field graphql.CollectedField,
	describe func(context.Context, graphql.CollectedField) (*graphql.FieldContext, error),
	value T,
	marshal func(context.Context, ast.SelectionSet, T) graphql.Marshaler,
	nonNull bool,
) graphql.Marshaler {
	if cannotFail(value, nonNull) && budget.From(ctx).Spend(budget.Fields, 1) == nil {
		return marshal(ctx, nil, value)
	}
	read := func(context.Context) (any, error) { return value, nil }
	return graphql.ResolveField(ctx, operation, field, describe, read, nil, marshal, true, nonNull)
}

func cannotFail[T any](value T, nonNull bool) bool {
	switch scalar := any(value).(type) {
	case string, int, bool, models.Time:
		return true
	case *string, *int, *models.Time:
		return !nonNull
	case models.Money:
		return scalar.InRange()
	}
	return false
}
