package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
)

// marshalSlice takes the place of graphql.MarshalSliceConcurrently, by a rewrite in "make generate".
// Relations are loaded before a list is written, so a goroutine for each element only cost time and memory.
// A panic is recovered by the field that holds the list.
func marshalSlice(ctx context.Context, length int, _ int64, _ bool, element func(context.Context, int) graphql.Marshaler) graphql.Array {
	list := make(graphql.Array, length)
	for i := range list {
		list[i] = element(graphql.WithFieldContext(ctx, &graphql.FieldContext{Index: &i}), i)
	}
	return list
}
