package exports

import (
	"context"
	"io"
	"net/url"

	"github.com/niaga-api/niaga/internal/transfer/papers"
	"github.com/niaga-api/niaga/models"
)

const htmlType = "text/html; charset=utf-8"

var (
	invoice = asPaper(func(ctx context.Context, to io.Writer, shop *models.Tenant, parameters url.Values) error {
		return papers.Invoice(ctx, to, shop, parameters.Get("orderId"))
	})
	packingSlip = asPaper(func(ctx context.Context, to io.Writer, shop *models.Tenant, parameters url.Values) error {
		return papers.PackingSlip(ctx, to, shop, parameters.Get("orderId"), optional(parameters, "shipmentId"))
	}, "shipmentId")
)

// asPaper is an export of one page about one order.
func asPaper(write func(context.Context, io.Writer, *models.Tenant, url.Values) error, more ...string) export {
	return export{"order", htmlType, append(more, "orderId"), func(ctx context.Context, to io.Writer, parameters url.Values, _ *string) (*string, error) {
		if !parameters.Has("orderId") {
			return nil, models.Invalid("orderId", "is required")
		}
		return nil, write(ctx, to, models.CallerFrom(ctx).Tenant, parameters)
	}}
}
