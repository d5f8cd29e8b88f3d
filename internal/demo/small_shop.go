package demo

import (
	"context"
	"time"

	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

// fillSmallShop makes few enough orders that its reports can be checked by hand.
func fillSmallShop(ctx context.Context) error {
	at := func(month time.Month, day, hour, minute int) time.Time {
		return time.Date(2026, month, day, hour, minute, 0, 0, time.UTC)
	}
	type items = []*orders.ItemInput
	return fill(ctx, []catalog.ProductInput{
		{SKU: "KB-100", Name: "Keyboard Mekanik RGB", Price: 750_000 * rupiah, Stock: new(50)},
		{SKU: "MS-200", Name: "Mouse Wireless Ergonomis", Price: 250_000 * rupiah, Stock: new(50)},
		{SKU: "HD-300", Name: "Headset Stereo Bluetooth", Price: 499_500 * rupiah, Stock: new(50)},
		{SKU: "MN-400", Name: "Monitor", Price: 1_850_000 * rupiah, Stock: new(50)},
		{SKU: "HB-500", Name: "USB-C Hub", Price: 320_000 * rupiah, Stock: new(50)},
		{SKU: "WC-600", Name: "Webcam", Price: 425_000 * rupiah, Stock: new(50)},
	}, []sale{
		{customer: "Budi", items: items{item("KB-100", 1), item("MS-200", 1)}, placed: at(1, 5, 9, 30), status: models.OrderPaid},
		{customer: "Siti", items: items{item("MS-200", 3)}, placed: at(1, 8, 14, 10), status: models.OrderCompleted},
		{customer: "Andi", items: items{item("HD-300", 2)}, placed: at(1, 12, 11, 0), status: models.OrderShipped},
		{customer: "Dewi", items: items{item("MN-400", 1)}, placed: at(1, 15, 16, 45), status: models.OrderPending},
		{customer: "Budi", items: items{item("HB-500", 1), item("WC-600", 2)}, placed: at(1, 20, 10, 20), status: models.OrderCancelled},
		{customer: "Siti", items: items{item("KB-100", 1)}, placed: at(1, 25, 13, 5), status: models.OrderPaid},
		{customer: "Rudi", items: items{item("MS-200", 2), item("WC-600", 1)}, placed: at(2, 2, 9, 0), status: models.OrderPaid},
	})
}
