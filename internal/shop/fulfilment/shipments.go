// Package fulfilment moves an order's goods: out in shipments, and back in returns.
package fulfilment

import (
	"cmp"
	"context"
	"slices"

	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/mail/outbox"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	// maxPerOrder is the most shipments of one order, and the most returns.
	maxPerOrder = 200
	// searchedParcels bounds the work of keeping an order in the search index.
	searchedParcels = 20
)

// Shipment is one parcel.
type Shipment struct {
	TenantID       string      `json:"-"`
	ID             string      `json:"id"`
	OrderID        string      `json:"orderId"`
	Lines          []*Line     `json:"lines" gorm:"serializer:json"`
	Carrier        *string     `json:"carrier"`
	TrackingNumber *string     `json:"trackingNumber"`
	CreatedAt      models.Time `json:"createdAt"`

	Order *models.Order `json:"-" gorm:"-" join:"OrderID=ID"`
}

// Line is units of one order line.
type Line struct {
	ItemID   string `json:"itemId"`
	Quantity int    `json:"quantity"`
}

// ShipmentInput describes a new shipment. Nil Lines are all that is left to send.
type ShipmentInput struct {
	OrderID                 string
	Lines                   []*Line
	Carrier, TrackingNumber *string
}

// Shipments returns an order's, oldest first.
var Shipments = store.Relate[models.Order, []*Shipment]("Shipments", "ID=OrderID")

// CreateShipment sends units of an order.
func CreateShipment(ctx context.Context, in ShipmentInput) (*Shipment, error) {
	before, err := orders.Load(ctx, "orderId", in.OrderID, "shipments")
	if err != nil {
		return nil, err
	}
	if !before.ReadyToShip {
		return nil, cannotShip(before)
	}
	shipment := newShipment(ctx, in)
	_, err = orders.Change(ctx, before, func(order *models.Order) error {
		if err := send(ctx, before, order, shipment); err != nil {
			return err
		}
		return events.Create(ctx, models.EventShipmentCreated, shipment.ID, shipment)
	})
	return shipment, err
}

// ShipAll sends what is left of an order. The order's own audit entry and event say all that there is to say of that shipment.
func ShipAll(ctx context.Context, id string, trackingNumber *string) (*models.Order, error) {
	before, err := orders.Load(ctx, "id", id, "shipments")
	if err != nil {
		return nil, err
	}
	if !before.ReadyToShip && !hasOnlyServicesLeft(before) {
		return nil, cannotShip(before)
	}
	return orders.Change(ctx, before, func(order *models.Order) error {
		shipment := newShipment(ctx, ShipmentInput{OrderID: id, TrackingNumber: trackingNumber})
		if err := send(ctx, before, order, shipment); err != nil {
			return err
		}
		if len(shipment.Lines) == 0 {
			order.Status = models.OrderShipped
		} else {
			store.Insert(ctx, shipment)
		}
		return nil
	})
}

// hasOnlyServicesLeft lets a program that ships every order go on doing so once a product needs no shipping.
func hasOnlyServicesLeft(order *models.Order) bool {
	return order.Status != models.OrderCompleted && orders.IsClearedToShip(order) && !orders.IsRefunded(order) &&
		slices.ContainsFunc(order.Items, func(item *models.OrderItem) bool { return orders.Unsent(item) > 0 })
}

func cannotShip(order *models.Order) error {
	if order.Status == models.OrderPaid || (order.Status == models.OrderPending && order.CashOnDelivery) {
		return models.Errorf(models.CodeInvalidTransition, "order %d has nothing to send: it is refunded, or needs no shipping", order.Number).
			Because("NOTHING_TO_SEND", models.Details{"number": order.Number})
	}
	return orders.MovedOn(order, "cannot become SHIPPED")
}

func newShipment(ctx context.Context, in ShipmentInput) *Shipment {
	return &Shipment{ID: models.NewID("shp"), OrderID: in.OrderID, Lines: in.Lines, Carrier: in.Carrier, TrackingNumber: in.TrackingNumber, CreatedAt: store.Now(ctx)}
}

// send checks a shipment, and counts it in the changed copy of its order.
func send(ctx context.Context, before, order *models.Order, shipment *Shipment) error {
	earlier, err := Shipments(ctx, before)
	if err := cmp.Or(err, shipment.clean()); err != nil {
		return err
	}
	if shipment.Lines == nil {
		for _, item := range order.Items {
			if left := orders.ToSend(item); left > 0 {
				shipment.Lines = append(shipment.Lines, &Line{item.ID, left})
			}
		}
	} else if len(shipment.Lines) == 0 {
		return models.Invalid("lines", "must not be empty; leave it out to send all that is left").Because("NO_UNITS", nil)
	}
	lines := orders.NewLines(order)
	for i, line := range shipment.Lines {
		item, err := lines.TakeUnits(line.ItemID, line.Quantity, "sent", orders.ToSend)
		if err != nil {
			return models.Within(input.Element("lines", i), err)
		}
		item.QuantityShipped += line.Quantity
	}
	if len(earlier)+1 >= maxPerOrder && orders.UnitsToSend(order) > 0 {
		return models.Invalid("lines", "an order has at most %d shipments, so this one must hold all that is left", maxPerOrder).
			Because("LAST_SHIPMENT", models.Details{"most": maxPerOrder})
	}
	if orders.UnitsToSend(order) > 0 {
		order.ExpiresAt = nil // it can no longer be cancelled
	}
	track(order, append(earlier, shipment))
	if len(shipment.Lines) > 0 {
		orders.Mail(ctx, order, outbox.ParcelShipped, shipment.ID)
	}
	return nil
}

func (s *Shipment) clean() (err error) {
	if s.Carrier, err = input.OptionalLine("carrier", s.Carrier, input.MaxName); err != nil {
		return err
	}
	s.TrackingNumber, err = input.OptionalLine("trackingNumber", s.TrackingNumber, input.MaxName)
	return err
}

// track gives an order its latest tracking number, and lets it be found by the earlier ones.
func track(order *models.Order, shipments []*Shipment) {
	order.TrackingNumber = nil
	for _, shipment := range shipments {
		order.TrackingNumber = cmp.Or(shipment.TrackingNumber, order.TrackingNumber)
	}
	order.SearchText = SearchText(order, shipments)
}

// SearchText is that of an order with its shipments. One that the first release shipped has a tracking number and no shipment.
func SearchText(order *models.Order, shipments []*Shipment) string {
	var numbers []*string
	for _, shipment := range shipments {
		if shipment.TrackingNumber != nil {
			numbers = append(numbers, shipment.TrackingNumber)
		}
	}
	if numbers == nil {
		numbers = append(numbers, order.TrackingNumber)
	}
	return orders.SearchText(order, numbers[max(0, len(numbers)-searchedParcels):]...)
}

// UpdateShipment corrects a shipment's carrier or tracking number.
func UpdateShipment(ctx context.Context, id string, carrier, trackingNumber input.Change[string]) (*Shipment, error) {
	before, err := store.Require[Shipment](ctx, "id", "shipment", id)
	if err != nil {
		return nil, err
	}
	shipment := new(*before)
	carrier.ApplyOptional(&shipment.Carrier)
	trackingNumber.ApplyOptional(&shipment.TrackingNumber)
	if err := shipment.clean(); err != nil {
		return nil, err
	}
	if err := events.Update(ctx, models.EventShipmentUpdated, id, before, shipment); err != nil {
		return nil, err
	}
	order, err := orders.Load(ctx, "id", shipment.OrderID, "shipments")
	if err != nil {
		return nil, err
	}
	_, err = orders.Change(ctx, order, func(changed *models.Order) error {
		all, err := Shipments(ctx, order)
		track(changed, all)
		return err
	})
	return shipment, err
}

// ShipmentByID returns nil for an unknown id.
func ShipmentByID(ctx context.Context, id string) (*Shipment, error) {
	return store.ByID[Shipment](ctx, id)
}
