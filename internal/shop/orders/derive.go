package orders

import (
	"slices"

	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/models"
)

// Derive sets all that follows from an order's amounts and counts. Running it again changes nothing.
func Derive(order *models.Order) {
	if isOpen(order) && HasShipped(order) && UnitsToSend(order) == 0 {
		order.Status = models.OrderShipped
	}
	order.Rebalance()
	if order.Status == models.OrderShipped || order.Status == models.OrderCompleted {
		for _, item := range order.Items {
			if !item.RequiresShipping {
				item.QuantityShipped = item.Quantity - item.QuantityDropped
			}
		}
	}
	order.ReadyToShip = readyToShip(order)
	pricing.SpreadCredit(order)
}

func isOpen(order *models.Order) bool {
	return order.Status == models.OrderPending || order.Status == models.OrderPaid
}

// HasShipped reports whether any unit has left.
func HasShipped(order *models.Order) bool {
	return slices.ContainsFunc(order.Items, func(item *models.OrderItem) bool { return item.QuantityShipped > 0 })
}

// Unsent counts a line's units that have not left, and are neither refunded nor given up.
func Unsent(item *models.OrderItem) int {
	return item.Quantity - item.QuantityShipped - item.QuantityDropped
}

// ToSend is Unsent for a line that needs shipping, and otherwise 0.
func ToSend(item *models.OrderItem) int {
	if !item.RequiresShipping {
		return 0
	}
	return Unsent(item)
}

// UnitsToSend adds up ToSend.
func UnitsToSend(order *models.Order) (units int) {
	for _, item := range order.Items {
		units += ToSend(item)
	}
	return units
}

// IsClearedToShip reports whether an order's status and its money let goods go.
func IsClearedToShip(order *models.Order) bool {
	return order.Status != models.OrderCancelled && (order.AmountDue == 0 || order.CashOnDelivery)
}

// IsRefunded reports whether all of an order's money has gone back, or is on its way.
func IsRefunded(order *models.Order) bool {
	underway := max(0, order.AmountRefundPending-order.RefundDue)
	return order.AmountCredited+underway > 0 && underway >= pricing.Remaining(order)
}

func readyToShip(order *models.Order) bool {
	return IsClearedToShip(order) && UnitsToSend(order) > 0 && !IsRefunded(order)
}
