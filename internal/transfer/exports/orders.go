package exports

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

type order = models.Order

var orderParameters = []string{"from", "to", "status", "customerId", "projectId", "search", "needsAttention", "readyToShip", "cashToCollect"}

var ordersCSV = asCSV("orders", orderParameters, listOrders, slices.Concat([]column[order]{
	number("number", func(o *order) *int { return &o.Number }),
	instant("placed_at", func(o *order) *models.Time { return &o.PlacedAt }),
	text("status", func(o *order) *models.OrderStatus { return &o.Status }),
	text("customer_name", func(o *order) *string { return &cmp.Or(o.Customer, &customer{}).Name }),
	text("customer_email", func(o *order) *string { return cmp.Or(o.Customer, &customer{}).Email }),
	text("project", func(o *order) *string { return &cmp.Or(o.Project, &models.Project{}).Name }),
	text("currency", func(o *order) *string { return &o.Currency }),
	money("subtotal", func(o *order) *models.Money { return &o.Subtotal }),
	money("discount", func(o *order) *models.Money { return &o.Discount }),
	money("shipping", func(o *order) *models.Money { return &o.Shipping }),
	money("tax", func(o *order) *models.Money { return &o.Tax }),
	money("total", func(o *order) *models.Money { return &o.Total }),
	money("amount_paid", func(o *order) *models.Money { return &o.AmountPaid }),
	money("amount_refunded", func(o *order) *models.Money { return &o.AmountRefunded }),
	money("amount_due", func(o *order) *models.Money { return &o.AmountDue }),
	money("refund_due", func(o *order) *models.Money { return &o.RefundDue }),
	text("tracking_number", func(o *order) *string { return o.TrackingNumber }),
	text("note", func(o *order) *string { return o.Note }),
	text("external_id", func(o *order) *string { return o.ExternalID }),
	text("id", func(o *order) *string { return &o.ID }),
	money("tax_included", func(o *order) *models.Money { return &o.TaxIncluded }),
	text("voucher_code", func(o *order) *string { return o.VoucherCode }),
	money("voucher_discount", func(o *order) *models.Money { return &o.VoucherDiscount }),
	text("shipping_method", func(o *order) *string { return o.ShippingMethodName }),
	money("shipping_tax", func(o *order) *models.Money { return &o.ShippingTax }),
	flag("cash_on_delivery", func(o *order) bool { return o.CashOnDelivery }),
	money("amount_credited", func(o *order) *models.Money { return &o.AmountCredited }),
	money("amount_waived", func(o *order) *models.Money { return &o.AmountWaived }),
}, address("shipping_", func(o *order) *models.Address { return o.ShippingAddress }), []column[order]{
	flag("from_storefront", func(o *order) bool { return o.FromStorefront }),
	money("extension_discount", func(o *order) *models.Money { return new(pricing.ExtensionDiscount(o)) }),
	instant("updated_at", func(o *order) *models.Time { return &o.UpdatedAt }),
	flag("imported", (*order).Imported),
	text("imported_number", func(o *order) *string { return o.ImportedNumber }),
})...)

func listOrders(ctx context.Context, parameters url.Values, request models.PageRequest) (*models.Page[order], error) {
	page, err := findOrders(ctx, parameters, request)
	if err != nil {
		return nil, err
	}
	return page, store.Attach(ctx, page.Nodes, store.With("customer", "project"))
}

func findOrders(ctx context.Context, parameters url.Values, request models.PageRequest) (_ *models.Page[order], err error) {
	filter := orders.Filter{CustomerID: optional(parameters, "customerId"), ProjectID: optional(parameters, "projectId"), Search: optional(parameters, "search")}
	if filter.Period, err = period(ctx, parameters); err != nil {
		return nil, err
	}
	for name := range strings.FieldsFuncSeq(strings.Join(parameters["status"], ","), func(r rune) bool { return r == ',' }) {
		status, err := oneOf("status", name, append(models.SaleStatuses(), models.OrderPending, models.OrderCancelled)...)
		if err != nil {
			return nil, err
		}
		filter.Status = append(filter.Status, status)
	}
	for name, flag := range map[string]**bool{"needsAttention": &filter.NeedsAttention, "readyToShip": &filter.ReadyToShip, "cashToCollect": &filter.CashToCollect} {
		if *flag, err = optionalFlag(parameters, name); err != nil {
			return nil, err
		}
	}
	return orders.List(ctx, filter, request, nil)
}
