package orders

import "github.com/niaga-api/niaga/models"

// Lines hands out an order's lines by their ids, once each.
type Lines map[string]*models.OrderItem

// NewLines has all of the order's lines.
func NewLines(order *models.Order) Lines {
	lines := make(Lines, len(order.Items))
	for _, item := range order.Items {
		lines[item.ID] = item
	}
	return lines
}

// Take refuses an id that is unknown, or was taken before.
func (l Lines) Take(id string) (*models.OrderItem, error) {
	item, known := l[id]
	switch {
	case !known:
		return nil, models.NotFound("itemId", "line of this order")
	case item == nil:
		return nil, models.Invalid("itemId", "is given twice")
	}
	l[id] = nil
	return item, nil
}

// TakeUnits is Take for units that are to be "refunded", "sent" or "returned", of which the line has so many left.
func (l Lines) TakeUnits(id string, quantity int, done string, left func(*models.OrderItem) int) (*models.OrderItem, error) {
	item, err := l.Take(id)
	if err == nil && (quantity < 1 || quantity > left(item)) {
		return nil, models.Invalid("quantity", "must be at least 1, and %d of %q can still be %s", left(item), item.SKU, done).
			Because("UNITS_LEFT", models.Details{"left": left(item), "name": item.Name})
	}
	return item, err
}
