package demo

import (
	"context"
	"fmt"
	"time"

	"github.com/niaga-api/niaga/internal/transfer/pastorders"
	"github.com/niaga-api/niaga/models"
)

// importStudioHistory brings in what the studio sold on a marketplace before it had Niaga. It no longer sells the calendar.
func importStudioHistory(ctx context.Context, until time.Time) error {
	var built []*pastorders.Order
	for i, name := range []string{"Mira Anggraini", "Nanda Putra", "Oki Saputra", "Mira Anggraini"} {
		buyer, placed := person(name), until.Add(time.Duration(i-4)*7*day)
		number, total := fmt.Sprintf("INV/%s/%03d", placed.Format("20060102"), i+1), models.Money(30_000*(i+1)+72_000)*rupiah
		record := pastorders.Record{
			Key: number, Number: number, Status: models.OrderCompleted, PlacedAt: models.TimeOf(placed), EndedAt: models.TimeOf(placed.Add(3 * day)),
			Lines: []pastorders.Line{
				{SKU: "CETAK-10R", Quantity: i + 1, UnitPrice: 30_000 * rupiah}, {Name: "Kalender Foto", Quantity: 1, UnitPrice: 60_000 * rupiah},
			},
			Shipping: 12_000 * rupiah, Total: total, Paid: total,
			Buyer: &models.Contact{Name: buyer.Name, Email: buyer.Email},
		}
		order, err := pastorders.Build(ctx, record)
		if err != nil {
			return err
		}
		built = append(built, order)
	}
	return pastorders.Store(ctx, built)
}
