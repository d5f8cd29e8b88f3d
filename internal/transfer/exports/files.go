package exports

import (
	"cmp"
	"context"
	"net/url"

	"github.com/niaga-api/niaga/internal/books/reports"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/models"
)

type (
	payment  = models.Payment
	entry    = audit.Entry
	point    = reports.SalesPoint
	taxTotal = reports.TaxTotal
)

var files = map[string]export{
	"orders.csv":          ordersCSV,
	"order-items.csv":     orderItemsCSV,
	"products.csv":        productsCSV,
	"customers.csv":       customersCSV,
	"vouchers.csv":        vouchersCSV,
	"journal.csv":         journalCSV,
	"statement-lines.csv": statementLinesCSV,
	"discrepancies.csv":   discrepanciesCSV,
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
		flag("erased", (*entry).Erased),
	),
	"audit-log.jsonl":   asJSONLines("auditLog", listAuditLines),
	"customer.json":     customerJSON,
	"invoice.html":      invoice,
	"packing-slip.html": packingSlip,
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

func listAuditLines(ctx context.Context, parameters url.Values, request models.PageRequest) (*models.Page[audit.Line], error) {
	page, err := listEntries(ctx, parameters, request)
	if err != nil {
		return nil, err
	}
	return expand(page, func(e *entry) []*audit.Line { return []*audit.Line{e.Line()} }), nil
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
