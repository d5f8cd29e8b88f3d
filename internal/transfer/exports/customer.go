package exports

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/url"

	"github.com/niaga-api/niaga/internal/books/statements"
	"github.com/niaga-api/niaga/internal/money/discrepancies"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/fulfilment"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// customerJSON needs the audit log's role, because the earlier details come from there.
var customerJSON = export{"auditLog", "application/json; charset=utf-8", []string{"customerId"}, writeCustomer}

// wholeOrder is an order with all that belongs to it.
type wholeOrder struct {
	*order
	Shipments       []*fulfilment.Shipment       `json:"shipments"`
	Returns         []*fulfilment.Return         `json:"returns"`
	PaymentRequests []*models.PaymentRequest     `json:"paymentRequests"`
	Payments        []*models.Payment            `json:"payments"`
	Refunds         []*models.Refund             `json:"refunds"`
	Discrepancies   []*discrepancies.Discrepancy `json:"discrepancies"`
	StatementLines  []shownLine                  `json:"statementLines"`
}

type shownLine struct {
	OccurredAt  models.Time   `json:"occurredAt"`
	Amount      *models.Money `json:"amount"`
	Description *string       `json:"description"`
	References  []string      `json:"references"`
}

// writeCustomer writes one JSON object, whose list of orders goes on from page to page.
func writeCustomer(ctx context.Context, to io.Writer, parameters url.Values, after *string) (next *string, _ error) {
	separator := ",\n"
	if after == nil {
		if err := writeDetails(ctx, to, parameters); err != nil {
			return nil, err
		}
		separator = "\n"
	}
	found, next, err := list[order](findOrders).page(ctx, parameters, after)
	if err != nil {
		return nil, err
	}
	whole, err := withParts(ctx, found)
	for _, o := range whole {
		text, encodeErr := models.EncodeJSON(o)
		_, writeErr := fmt.Fprint(to, separator, text)
		separator, err = ",\n", cmp.Or(err, encodeErr, writeErr)
	}
	if next == nil && err == nil {
		_, err = io.WriteString(to, "\n]}\n")
	}
	return next, err
}

func writeDetails(ctx context.Context, to io.Writer, parameters url.Values) error {
	if !parameters.Has("customerId") {
		return models.Invalid("customerId", "is required")
	}
	current, err := store.Require[customer](ctx, "customerId", "customer", parameters.Get("customerId"))
	if err != nil {
		return err
	}
	history, historyErr := catalog.DetailsOverTime(ctx, current)
	details, detailsErr := models.EncodeJSON(current)
	earlier, earlierErr := models.EncodeJSON(history)
	_, err = fmt.Fprintf(to, "{\"customer\":%s,\n\"history\":%s,\n\"orders\":[", details, earlier)
	return cmp.Or(historyErr, detailsErr, earlierErr, err)
}

func withParts(ctx context.Context, found []*order) (whole []*wholeOrder, _ error) {
	err := store.Attach(ctx, found, store.With("items", "shipments", "returns", "paymentRequests", "payments", "refunds", "discrepancies", "statementLines"))
	for _, o := range found {
		shipments, shipmentsErr := fulfilment.Shipments(ctx, o)
		returns, returnsErr := fulfilment.Returns(ctx, o)
		noted, notedErr := discrepancies.Of(ctx, o)
		lines, linesErr := statements.LinesOf(ctx, o)
		if err := cmp.Or(err, shipmentsErr, returnsErr, notedErr, linesErr); err != nil {
			return nil, err
		}
		shown := make([]shownLine, len(lines))
		for i, line := range lines {
			shown[i] = shownLine{line.OccurredAt, line.Amount, line.Description, line.References}
		}
		whole = append(whole, &wholeOrder{o, shipments, returns, o.PaymentRequests, o.Payments, o.Refunds, noted, shown})
	}
	return whole, err
}
