package orders

import (
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

var orderColumns = store.Columns[models.Order]{
	Table: "orders",
	Names: `id, number, external_id, status, customer_id, project_id, currency, subtotal, discount, shipping, tax, total,
		note, tracking_number, cancel_reason, metadata, placed_at, expires_at,
		amount_paid, amount_refunded, amount_refund_pending, amount_credited, amount_due, refund_due, needs_attention`,
	Fields: func(o *models.Order) []any {
		return []any{
			&o.ID, &o.Number, &o.ExternalID, (*string)(&o.Status), &o.CustomerID, &o.ProjectID, &o.Currency,
			minor(&o.Subtotal), minor(&o.Discount), minor(&o.Shipping), minor(&o.Tax), minor(&o.Total),
			&o.Note, &o.TrackingNumber, &o.CancelReason, &o.Metadata, (*int64)(&o.PlacedAt), &o.ExpiresAt,
			minor(&o.AmountPaid), minor(&o.AmountRefunded), minor(&o.AmountRefundPending), minor(&o.AmountCredited),
			minor(&o.AmountDue), minor(&o.RefundDue), &o.NeedsAttention,
		}
	},
}

var itemColumns = store.Columns[models.OrderItem]{
	Table: "order_items", Names: "order_id, id, product_id, sku, name, quantity, unit_price, total, stock_taken, quantity_refunded",
	Fields: func(i *models.OrderItem) []any {
		return []any{&i.OrderID, &i.ID, &i.ProductID, &i.SKU, &i.Name, &i.Quantity, minor(&i.UnitPrice), minor(&i.Total), &i.StockTaken, &i.QuantityRefunded}
	},
}

func minor(amount *models.Money) *int64 { return (*int64)(amount) }
