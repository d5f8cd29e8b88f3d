// Package resolvers joins the GraphQL schema to the domain packages. A resolver converts its
// arguments and makes one call. It holds no rules.
// The package is no part of Niaga's stable Go API.
package resolvers

import (
	"context"
	"slices"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Schema returns the executable schema. Its resolvers run in the transaction that their context carries.
// Introspection shows the extended schema, unless that is nil.
func Schema(paymentService *payments.Service, extended *ast.Schema) graphql.ExecutableSchema {
	return graph.NewExecutableSchema(graph.Config{
		Schema:     extended,
		Resolvers:  root{paymentService},
		Directives: graph.DirectiveRoot{Authenticated: authenticated, HasRole: hasRole, Operator: operator},
	})
}

// ReadsFile reports whether a mutation needs PrepareWrite.
func ReadsFile(field string) bool {
	_, isImport := importKind(field)
	return isImport || slices.Contains([]string{"statementLoad", "listingImageAdd", "tenantLogoSet"}, field)
}

// PrepareWrite does the slow part of a mutation's root field before the write begins.
func PrepareWrite(database *store.Store, gateways *payments.Service) func(context.Context, graphql.CollectedField) (context.Context, error) {
	return func(ctx context.Context, field graphql.CollectedField) (context.Context, error) {
		if !ReadsFile(field.Name) {
			return ctx, nil
		}
		if err := models.CallerFrom(ctx).Require(graph.RoleOf(field.Definition)); err != nil {
			return nil, err
		}
		arguments := field.ArgumentMap(graphql.GetOperationContext(ctx).Variables)
		if kind, isImport := importKind(field.Name); isImport {
			return readImport(ctx, database, kind, field.Alias, arguments)
		}
		if field.Name == "statementLoad" {
			prepared, err := readStatement(ctx, database, gateways, field.Alias, arguments)
			return prepared, models.Within("input", err)
		}
		prepared, err := readPicture(ctx, arguments)
		return prepared, models.Within("input", err)
	}
}

type (
	root     struct{ payments *payments.Service }
	query    root
	mutation root
)

func (r root) Query() graph.QueryResolver       { return query(r) }
func (r root) Mutation() graph.MutationResolver { return mutation(r) }

func change[T any](field graphql.Omittable[*T]) input.Change[T] {
	return input.Change[T]{Set: field.IsSet(), Value: field.Value()}
}

func changeList[T any](field graphql.Omittable[[]T]) input.Change[[]T] {
	if field.Value() == nil {
		return input.Change[[]T]{Set: field.IsSet()}
	}
	return input.To(field.Value())
}

// exactlyOne checks a look-up that takes an id or one other argument.
func exactlyOne(id *string, otherNames string, others ...*string) error {
	if given := slices.DeleteFunc(append(others, id), func(argument *string) bool { return argument == nil }); len(given) != 1 {
		return models.Invalid("id", "give exactly one of id and %s", otherNames)
	}
	return nil
}
