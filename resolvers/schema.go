// Package resolvers joins the GraphQL schema to the domain packages. A resolver converts its
// arguments and makes one call. It holds no rules.
// The package is no part of Niaga's stable Go API.
package resolvers

import (
	"github.com/99designs/gqlgen/graphql"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/models"
)

// Schema returns the executable schema. Its resolvers run in the transaction that their context carries.
func Schema(paymentService *payments.Service) graphql.ExecutableSchema {
	return graph.NewExecutableSchema(graph.Config{
		Resolvers:  root{paymentService},
		Directives: graph.DirectiveRoot{Authenticated: authenticated, HasRole: hasRole, Operator: operator},
	})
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

// exactlyOne checks a look-up that takes an id or one other argument.
func exactlyOne(id *string, otherName string, other *string) error {
	if (id == nil) == (other == nil) {
		return models.Invalid("id", "give exactly one of id and %s", otherName)
	}
	return nil
}

// orZero reads an optional input.
func orZero[T any](value *T) (zero T) {
	if value == nil {
		return zero
	}
	return *value
}
