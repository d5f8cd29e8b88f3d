package exports

import (
	"cmp"
	"context"
	"net/url"
	"strconv"
	"strings"

	"github.com/niaga-api/niaga/internal/books/reports"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

type (
	order    = models.Order
	product  = models.Product
	customer = models.Customer
	payment  = models.Payment
	entry    = models.AuditEntry
	point    = reports.SalesPoint
	taxTotal = reports.TaxTotal
)

var files = map[string]export{
	"orders.csv": asCSV("orders", []string{"from", "to", "status", "customerId", "projectId", "search", "needsAttention", "readyToShip", "cashToCollect"}, listOrders,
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
	),
	"products.csv": asCSV("products", []string{"search", "archived"}, listProducts,
		text("sku", func(p *product) *string { return &p.SKU }),
		text("name", func(p *product) *string { return &p.Name }),
		money("price", func(p *product) *models.Money { return &p.Price }),
		number("stock", func(p *product) *int { return p.Stock }),
		text("archived", func(p *product) *string { return new(strconv.FormatBool(p.Archived)) }),
		text("id", func(p *product) *string { return &p.ID }),
	),
	"customers.csv": asCSV("customers", []string{"search"}, listCustomers,
		text("name", func(c *customer) *string { return &c.Name }),
		text("email", func(c *customer) *string { return c.Email }),
		text("phone", func(c *customer) *string { return c.Phone }),
		text("id", func(c *customer) *string { return &c.ID }),
	),
	"payments.csv": asCSV("payments", []string{"from", "to"}, listPayments,
		instant("received_at", func(p *payment) *models.Time { return &p.ReceivedAt }),
		money("amount", func(p *payment) *models.Money { return &p.Amount }),
		money("fee", func(p *payment) *models.Money { return &p.Fee }),
		text("channel", func(p *payment) *string { return p.Channel }),
		text("reference", func(p *payment) *string { return p.Reference }),
		instant("reversed_at", func(p *payment) *models.Time { return p.ReversedAt }),
		text("order_id", func(p *payment) *string { return p.OrderID }),
		text("payment_request_id", func(p *payment) *string { return p.PaymentRequestID }),
		text("id", func(p *payment) *string { return &p.ID }),
	),
	"sales-series.csv": asCSV("reports", []string{"from", "to", "interval", "projectId"}, listSeries,
		text("date", func(p *point) *string { return new(p.Date.String()) }),
		money("revenue", func(p *point) *models.Money { return &p.Revenue }),
		number("order_count", func(p *point) *int { return &p.OrderCount }),
	),
	"tax-summary.csv": asCSV("reports", []string{"from", "to"}, listTax,
		percent("rate_percent", func(t *taxTotal) *int { return t.BasisPoints }),
		money("base", func(t *taxTotal) *models.Money { return &t.Base }),
		money("collected", func(t *taxTotal) *models.Money { return &t.Collected }),
		money("refunded", func(t *taxTotal) *models.Money { return &t.Refunded }),
		money("net", func(t *taxTotal) *models.Money { return new(t.Net()) }),
	),
	"audit-log.csv": asCSV("auditLog", []string{"from", "to", "entityType", "entityId", "action", "actorId"}, listEntries,
		number("sequence", func(e *entry) *int64 { return &e.Sequence }),
		instant("occurred_at", func(e *entry) *models.Time { return &e.OccurredAt }),
		text("action", func(e *entry) *string { return &e.Action }),
		text("entity_id", func(e *entry) *string { return &e.EntityID }),
		text("actor_kind", func(e *entry) *models.ActorKind { return &e.Actor.Kind }),
		text("actor_id", func(e *entry) *string { return e.Actor.ID }),
		text("actor", func(e *entry) *string { return &e.Actor.Label }),
		text("request_id", func(e *entry) *string { return e.RequestID }),
		text("before", func(e *entry) *models.JSON { return e.Before }),
		text("after", func(e *entry) *models.JSON { return e.After }),
		text("hash", func(e *entry) *string { return &e.Hash }),
	),
	"audit-log.jsonl":   asJSONLines("auditLog", listEntries),
	"invoice.html":      invoice,
	"packing-slip.html": packingSlip,
}

func listOrders(ctx context.Context, parameters url.Values, request models.PageRequest) (_ *models.Page[order], err error) {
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
	page, err := orders.List(ctx, filter, request)
	if err != nil {
		return nil, err
	}
	return page, store.Attach(ctx, page.Nodes, store.With("customer", "project"))
}

func optionalFlag(parameters url.Values, name string) (*bool, error) {
	if !parameters.Has(name) {
		return nil, nil
	}
	answer, err := oneOf(name, parameters.Get(name), "TRUE", "FALSE")
	return new(answer == "TRUE"), err
}

func listProducts(ctx context.Context, parameters url.Values, request models.PageRequest) (*models.Page[product], error) {
	archived, err := optionalFlag(parameters, "archived")
	if err != nil {
		return nil, err
	}
	return catalog.Products(ctx, optional(parameters, "search"), archived, request)
}

func listCustomers(ctx context.Context, parameters url.Values, request models.PageRequest) (*models.Page[customer], error) {
	return catalog.Customers(ctx, optional(parameters, "search"), request)
}

func listPayments(ctx context.Context, parameters url.Values, request models.PageRequest) (*models.Page[payment], error) {
	received, err := period(ctx, parameters)
	if err != nil {
		return nil, err
	}
	return payments.Payments(ctx, received, request)
}

func listEntries(ctx context.Context, parameters url.Values, request models.PageRequest) (*models.Page[entry], error) {
	occurred, err := period(ctx, parameters)
	if err != nil {
		return nil, err
	}
	return audit.Entries(ctx, audit.Filter{
		EntityType: optional(parameters, "entityType"), EntityID: optional(parameters, "entityId"),
		Action: optional(parameters, "action"), ActorID: optional(parameters, "actorId"), Period: occurred,
	}, request)
}

// listSeries is one page, since a series is short.
func listSeries(ctx context.Context, parameters url.Values, _ models.PageRequest) (*models.Page[point], error) {
	from, to, daysErr := days(parameters)
	interval, intervalErr := oneOf("interval", cmp.Or(parameters.Get("interval"), "DAY"), reports.Day, reports.Week, reports.Month)
	if err := cmp.Or(daysErr, intervalErr); err != nil {
		return nil, err
	}
	points, err := reports.Series(ctx, from, to, interval, optional(parameters, "projectId"))
	return &models.Page[point]{Nodes: points}, err
}

func listTax(ctx context.Context, parameters url.Values, _ models.PageRequest) (*models.Page[taxTotal], error) {
	from, to, err := days(parameters)
	if err != nil {
		return nil, err
	}
	rates, err := reports.Tax(ctx, from, to)
	return &models.Page[taxTotal]{Nodes: rates}, err
}
