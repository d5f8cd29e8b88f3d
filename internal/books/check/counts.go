package check

import (
	"cmp"
	"fmt"

	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

func unknownLine(id string) error { return fmt.Errorf("the order has no line %s", id) }

// countWhatWentBack takes refunds and returns together, because both can drop a unit.
func countWhatWentBack(r records, order *models.Order) error {
	order.AmountWaived = 0
	for _, item := range order.Items {
		item.QuantityRefunded, item.QuantityDropped, item.QuantityReturned, item.QuantityWaived, item.AmountWaived = 0, 0, 0, 0, 0
	}
	return cmp.Or(countRefunds(r, order), countReturns(r, order))
}

func countRefunds(r records, order *models.Order) error {
	lines := orders.NewLines(order)
	for _, refund := range r.order.Refunds {
		if refund.Status == models.RefundFailed {
			continue
		}
		for _, line := range refund.Lines {
			item := lines[line.ItemID]
			if item == nil {
				return unknownLine(line.ItemID)
			}
			item.QuantityRefunded += line.Quantity
			item.QuantityDropped += line.Unsent
		}
	}
	return nil
}

func countShipments(r records, order *models.Order) error {
	lines, hasLeft := orders.NewLines(order), order.Status == models.OrderShipped || order.Status == models.OrderCompleted
	for _, item := range order.Items {
		// No shipment holds a line that needs none, or an order that format 1 shipped.
		withoutShipment := !item.RequiresShipping || (len(r.shipments) == 0 && item.QuantityShipped == item.Quantity)
		if !hasLeft || !withoutShipment {
			item.QuantityShipped = 0
		}
	}
	for _, shipment := range r.shipments {
		for _, line := range shipment.Lines {
			item := lines[line.ItemID]
			if item == nil {
				return unknownLine(line.ItemID)
			}
			item.QuantityShipped += line.Quantity
		}
	}
	return nil
}

func countReturns(r records, order *models.Order) error {
	lines := orders.NewLines(order)
	for _, back := range r.returns {
		order.AmountWaived += back.AmountWaived
		for _, line := range back.Lines {
			item := lines[line.ItemID]
			if item == nil {
				return unknownLine(line.ItemID)
			}
			back.Count(line, item)
		}
	}
	return nil
}
