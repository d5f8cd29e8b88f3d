package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/fulfilment"
	"github.com/niaga-api/niaga/models"
)

func (order) Shipments(ctx context.Context, of *models.Order) ([]*fulfilment.Shipment, error) {
	return fulfilment.Shipments(ctx, of)
}

func (order) Returns(ctx context.Context, of *models.Order) ([]*fulfilment.Return, error) {
	return fulfilment.Returns(ctx, of)
}

func (query) Shipment(ctx context.Context, id string) (*fulfilment.Shipment, error) {
	return fulfilment.ShipmentByID(ctx, id)
}

func (query) Return(ctx context.Context, id string) (*fulfilment.Return, error) {
	return fulfilment.ReturnByID(ctx, id)
}

func (mutation) OrderShip(ctx context.Context, id string, trackingNumber *string) (*models.Order, error) {
	return fulfilment.ShipAll(ctx, id, trackingNumber)
}

func (mutation) ShipmentCreate(ctx context.Context, in fulfilment.ShipmentInput) (*fulfilment.Shipment, error) {
	return fulfilment.CreateShipment(ctx, in)
}

func (mutation) ShipmentUpdate(ctx context.Context, id string, in graph.ShipmentUpdateInput) (*fulfilment.Shipment, error) {
	return fulfilment.UpdateShipment(ctx, id, change(in.Carrier), change(in.TrackingNumber))
}

func (mutation) ReturnCreate(ctx context.Context, in fulfilment.ReturnInput) (*fulfilment.Return, error) {
	return payments.CreateReturn(ctx, in)
}
