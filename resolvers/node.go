package resolvers

import (
	"context"
	"strings"

	"github.com/99designs/gqlgen/graphql"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/models"
)

// Node runs the look-up that the id's prefix belongs to, under the role that the schema gives that field.
func (q query) Node(ctx context.Context, id string) (graph.Node, error) {
	prefix, _, _ := strings.Cut(id, "_")
	field, lookUp := q.lookUpOf(ctx, prefix, id)
	if lookUp == nil {
		return nil, nil
	}
	role := graph.RoleOf(graphql.GetFieldContext(ctx).Field.ObjectDefinition.Fields.ForName(field))
	if err := models.CallerFrom(ctx).Require(role); err != nil {
		return nil, err
	}
	return lookUp()
}

// lookUpOf has a case for each Node, which a test checks against the schema.
func (q query) lookUpOf(ctx context.Context, prefix, id string) (field string, lookUp func() (graph.Node, error)) {
	switch prefix {
	case "prd":
		return "product", func() (graph.Node, error) { return q.Product(ctx, &id, nil, nil) }
	case "cus":
		return "customer", func() (graph.Node, error) { return q.Customer(ctx, &id, nil, nil, nil) }
	case "lst":
		return "listing", func() (graph.Node, error) { return q.Listing(ctx, &id, nil) }
	case "txr":
		return "taxRate", func() (graph.Node, error) { return q.TaxRate(ctx, id) }
	case "shm":
		return "shippingMethod", func() (graph.Node, error) { return q.ShippingMethod(ctx, id) }
	case "vch":
		return "voucher", func() (graph.Node, error) { return q.Voucher(ctx, &id, nil) }
	case "ord":
		return "order", func() (graph.Node, error) { return q.Order(ctx, &id, nil) }
	case "shp":
		return "shipment", func() (graph.Node, error) { return q.Shipment(ctx, id) }
	case "rtn":
		return "return", func() (graph.Node, error) { return q.Return(ctx, id) }
	case "key":
		return "apiKey", func() (graph.Node, error) { return q.APIKey(ctx, id) }
	case "prj":
		return "project", func() (graph.Node, error) { return q.Project(ctx, id) }
	case "prq":
		return "paymentRequest", func() (graph.Node, error) { return q.PaymentRequest(ctx, &id, nil) }
	case "rfd":
		return "refund", func() (graph.Node, error) { return q.Refund(ctx, &id, nil) }
	case "dsc":
		return "discrepancy", func() (graph.Node, error) { return q.Discrepancy(ctx, id) }
	case "stm":
		return "statement", func() (graph.Node, error) { return q.Statement(ctx, id) }
	case "whk":
		return "webhookEndpoint", func() (graph.Node, error) { return q.WebhookEndpoint(ctx, id) }
	}
	return "", nil
}
