package pastorders

import (
	"cmp"
	"context"
	"fmt"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/fulfilment"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

const waiverReason = "The imported file shows this much as neither paid nor due."

// Order is a record as the rows that it becomes. It still lacks its number, its customer and its products.
type Order struct {
	*models.Order
	buyer    *models.Customer
	money    payments.ImportedMoney
	shipment *fulfilment.Shipment
	waiver   *fulfilment.Return
}

// Build checks a record, and stores nothing. Its errors name the columns of a file.
func Build(ctx context.Context, record Record) (*Order, error) {
	record.PlacedAt = record.PlacedAt.WholeSeconds()
	if err := checkDates(ctx, &record); err != nil {
		return nil, err
	}
	record.PaidAt, record.ShippedAt = cmp.Or(record.PaidAt, record.PlacedAt), cmp.Or(record.ShippedAt, record.EndedAt, record.PaidAt, record.PlacedAt)
	o := &Order{Order: &models.Order{
		ID: models.NewID("ord"), ImportKey: &record.Key, Status: models.OrderPending, PlacedAt: record.PlacedAt,
		ImportedStatuses: []models.OrderStatusChange{{Status: models.OrderPending, OccurredAt: record.PlacedAt}},
		Currency:         models.CallerFrom(ctx).Tenant.Currency, CashOnDelivery: record.CashOnDelivery,
		ShippingAddress: record.ShippingAddress, BillingAddress: record.BillingAddress, Note: &record.Note,
	}}
	for _, step := range []func(context.Context, *Record) error{o.setTexts, o.setBuyer, o.setPrices, o.setGoods, o.setMoney} {
		if err := step(ctx, &record); err != nil {
			return nil, err
		}
	}
	orders.Derive(o.Order)
	o.setStatuses(&record)
	return o, nil
}

func (o *Order) setTexts(_ context.Context, record *Record) error {
	line := func(field, text string, to **string) (err error) {
		*to, err = input.OptionalLine(field, &text, input.MaxName)
		return err
	}
	if len(record.Details) > 0 {
		details, err := models.EncodeJSON(record.Details)
		if err != nil {
			return err
		}
		o.Metadata = &details
	}
	return cmp.Or(
		line("number", record.Number, &o.ImportedNumber), line("external_id", record.ExternalID, &o.ExternalID),
		line("voucher_code", record.VoucherCode, &o.VoucherCode), line("shipping_method", record.ShippingMethod, &o.ShippingMethodName),
		line("tracking_number", record.TrackingNumber, &o.TrackingNumber),
	)
}

func (o *Order) setBuyer(ctx context.Context, record *Record) (err error) {
	if record.Buyer == nil {
		return nil
	}
	o.buyer, err = catalog.NewCustomer(ctx, catalog.CustomerInput{
		Name: record.Buyer.Name, Email: record.Buyer.Email, Phone: record.Buyer.Phone, Address: cmp.Or(record.BillingAddress, record.ShippingAddress),
	})
	o.Contact = &models.Contact{Name: o.buyer.Name, Email: o.buyer.Email, Phone: o.buyer.Phone}
	return err
}

func (o *Order) setPrices(_ context.Context, record *Record) error {
	for _, line := range record.Lines {
		// What the catalog asks of a product's SKU and name, it asks of a line's.
		checked := &models.Product{SKU: cmp.Or(line.SKU, "none"), Name: cmp.Or(line.Name, line.SKU)}
		if err := catalog.CleanProduct(checked); err != nil {
			return err
		}
		o.Items = append(o.Items, &models.OrderItem{
			OrderID: o.ID, ID: models.NewID("itm"), SKU: line.SKU, Name: line.Name,
			Quantity: line.Quantity, UnitPrice: line.UnitPrice, RequiresShipping: !line.NeedsNoShipping,
		})
	}
	o.Discount, o.OwnShipping = record.Discount, &record.Shipping
	if record.Tax != 0 {
		o.OwnTax, o.PricesIncludeTax = &record.Tax, record.TaxIsIncluded
	}
	if err := orders.PriceImported(o.Order); err != nil {
		return err
	}
	if o.Total != record.Total {
		return fmt.Errorf("pastorders: the parts of an order come to %d, and its total is %d", o.Total, record.Total)
	}
	if o.TaxIncluded > o.Total {
		return models.Invalid("tax", "is more than the total that includes it").Because("TAX_OVER_TOTAL", nil)
	}
	return nil
}

// setGoods puts all that has left in one parcel.
func (o *Order) setGoods(ctx context.Context, record *Record) error {
	if record.Status == models.OrderCancelled {
		o.Status = record.Status
		return refuseFuture(ctx, "cancelled_at", record.EndedAt)
	}
	allLeft := record.Status == models.OrderShipped || record.Status == models.OrderCompleted
	if allLeft {
		o.Status = record.Status
	}
	var parcel []*fulfilment.Line
	for i, item := range o.Items {
		units := min(record.Lines[i].Shipped, item.Quantity)
		if allLeft {
			units = item.Quantity
		}
		if item.RequiresShipping && units > 0 {
			item.QuantityShipped, parcel = units, append(parcel, &fulfilment.Line{ItemID: item.ID, Quantity: units})
		}
	}
	if parcel != nil {
		o.shipment = &fulfilment.Shipment{ID: models.NewID("shp"), OrderID: o.ID, Lines: parcel, TrackingNumber: o.TrackingNumber, CreatedAt: record.ShippedAt}
	}
	return cmp.Or(refuseFuture(ctx, "completed_at", record.EndedAt), refuseFuture(ctx, "shipped_at", record.ShippedAt))
}

func (o *Order) setMoney(_ context.Context, record *Record) error {
	reference, err := input.OptionalLine("payment_reference", &record.PaymentReference, input.MaxName)
	if err != nil {
		return err
	}
	if record.Paid > 0 {
		o.money.Receive(o.Order, record.Paid, record.PaidAt, reference)
	}
	if o.AmountWaived = min(record.Waived, o.Total); o.AmountWaived > 0 {
		o.waiver = &fulfilment.Return{
			ID: models.NewID("rtn"), OrderID: o.ID, Lines: []*fulfilment.ReturnLine{}, Reason: new(waiverReason), AmountWaived: o.AmountWaived, CreatedAt: record.PaidAt,
		}
	}
	for _, refund := range record.Refunds {
		if refund.Amount > o.Refundable() {
			return models.Invalid("amount_refunded", "is more than the %s that was paid", record.Paid.Major(o.Currency)).
				Because("REFUND_OVER_PAID", models.Details{"amount": record.Paid})
		}
		if refund.Amount > 0 {
			o.money.PayOut(o.Order, refund.Amount, record.refundedAt(refund))
		}
	}
	return nil
}

// refundedAt dates a refund that has no date with the cancellation, or else with its payment.
func (r *Record) refundedAt(refund Refund) models.Time {
	if r.Status == models.OrderCancelled {
		return cmp.Or(refund.At, r.EndedAt, r.PaidAt, r.PlacedAt)
	}
	return cmp.Or(refund.At, r.PaidAt, r.PlacedAt)
}

func (o *Order) setStatuses(record *Record) {
	reach := func(status models.OrderStatus, at models.Time) {
		last := o.ImportedStatuses[len(o.ImportedStatuses)-1]
		if last.Status != status {
			o.ImportedStatuses = append(o.ImportedStatuses, models.OrderStatusChange{Status: status, OccurredAt: max(at, last.OccurredAt)})
		}
	}
	hasLeft := o.shipment != nil && (o.Status == models.OrderShipped || o.Status == models.OrderCompleted)
	if o.Status != models.OrderPending && o.AmountPaid+o.AmountWaived >= o.Total && (!hasLeft || record.PaidAt <= record.ShippedAt) {
		reach(models.OrderPaid, record.PaidAt)
	}
	if hasLeft {
		reach(models.OrderShipped, record.ShippedAt)
	}
	reach(o.Status, record.EndedAt)
}
