package exports

import (
	"context"
	"net/url"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// ordersPerItemPage keeps a page to 20,000 rows, since an order may have 2,000 lines.
const ordersPerItemPage = 10

type line struct {
	*models.OrderItem
	order *order
}

var orderItemsCSV = asCSV("orders", orderParameters, listLines,
	number("order_number", func(l *line) *int { return &l.order.Number }),
	instant("placed_at", func(l *line) *models.Time { return &l.order.PlacedAt }),
	text("status", func(l *line) *models.OrderStatus { return &l.order.Status }),
	text("sku", func(l *line) *string { return &l.SKU }),
	text("name", func(l *line) *string { return &l.Name }),
	number("quantity", func(l *line) *int { return &l.Quantity }),
	money("unit_price", func(l *line) *models.Money { return &l.UnitPrice }),
	money("total", func(l *line) *models.Money { return &l.Total }),
	money("discount", func(l *line) *models.Money { return &l.Discount }),
	percent("tax_rate_percent", (*line).rateCharged),
	money("tax", func(l *line) *models.Money { return &l.Tax }),
	flag("prices_include_tax", func(l *line) bool { return l.order.PricesIncludeTax }),
	number("quantity_shipped", func(l *line) *int { return &l.QuantityShipped }),
	number("quantity_returned", func(l *line) *int { return &l.QuantityReturned }),
	number("quantity_refunded", func(l *line) *int { return &l.QuantityRefunded }),
	text("order_id", func(l *line) *string { return &l.OrderID }),
	text("product_id", func(l *line) *string { return &l.ProductID }),
	text("id", func(l *line) *string { return &l.ID }),
	text("imported_number", func(l *line) *string { return l.order.ImportedNumber }),
)

// rateCharged is nil if the caller's own tax replaced the rates.
func (l *line) rateCharged() *int {
	if l.order.OwnTax != nil {
		return nil
	}
	return l.TaxBasisPoints
}

func listLines(ctx context.Context, parameters url.Values, request models.PageRequest) (*models.Page[line], error) {
	request.First = new(ordersPerItemPage)
	page, err := findOrders(ctx, parameters, request)
	if err != nil {
		return nil, err
	}
	if err := store.Attach(ctx, page.Nodes, store.With("items")); err != nil {
		return nil, err
	}
	return expand(page, func(o *order) (lines []*line) {
		for _, item := range o.Items {
			lines = append(lines, &line{item, o})
		}
		return lines
	}), nil
}
