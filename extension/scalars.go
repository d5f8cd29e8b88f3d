package extension

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/models"
)

// MarshalMoney lets gqlgen bind the scalar Money to extension.Money.
func MarshalMoney(amount models.Money) graphql.ContextMarshaler { return graph.MarshalMoney(amount) }

// UnmarshalMoney is its other half.
func UnmarshalMoney(ctx context.Context, value any) (models.Money, error) {
	return graph.UnmarshalMoney(ctx, value)
}

// MarshalDateTime lets gqlgen bind the scalar DateTime to extension.DateTime.
func MarshalDateTime(instant models.Time) graphql.Marshaler { return graph.MarshalDateTime(instant) }

// UnmarshalDateTime is its other half.
func UnmarshalDateTime(value any) (models.Time, error) { return graph.UnmarshalDateTime(value) }
