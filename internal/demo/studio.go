package demo

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const day = 24 * time.Hour

// studioProducts' Stock is what is left after the year. Sittings are services, so they have none and are not sent.
var studioProducts = []catalog.ProductInput{
	{SKU: "PAS-FOTO", Name: "Pas Foto 4×6", Price: 45_000 * rupiah, RequiresShipping: new(false)},
	{SKU: "CETAK-10R", Name: "Cetak Foto 10R", Price: 35_000 * rupiah, Stock: new(180), WeightGrams: new(40), Barcode: barcode(1)},
	{SKU: "SESI-KELUARGA", Name: "Sesi Foto Keluarga", Price: 650_000 * rupiah, RequiresShipping: new(false)},
	{SKU: "BINGKAI-JATI", Name: "Bingkai Kayu Jati", Price: 185_000 * rupiah, Stock: new(4), WeightGrams: new(1200), Barcode: barcode(2)},
	{SKU: "SESI-WISUDA", Name: "Sesi Foto Wisuda", Price: 450_000 * rupiah, RequiresShipping: new(false)},
	{SKU: "ALBUM-KULIT", Name: "Album Kulit 40 Halaman", Price: 375_000 * rupiah, Stock: new(2), WeightGrams: new(1500), Barcode: barcode(3)},
	{SKU: "HB-500", Name: "USB-C Hub", Price: 320_000 * rupiah, Stock: new(25), WeightGrams: new(90), Barcode: barcode(4)},
	{SKU: "KANVAS-60", Name: "Cetak Kanvas 60×40", Price: 525_000 * rupiah, Stock: new(12), WeightGrams: new(1800), Barcode: barcode(5)},
	{SKU: "SESI-PREWED", Name: "Paket Prewedding", Price: 2_500_000 * rupiah, RequiresShipping: new(false)},
}

// fillStudio makes a year of orders up to now, growing, and busier at weekends.
func fillStudio(ctx context.Context) error {
	terms, err := setStudioTerms(ctx)
	if err != nil {
		return err
	}
	random, now := rand.New(rand.NewPCG(1, 2)), store.Now(ctx).UTC()
	sales := append(studioWeek(now, terms), studioOnline(now)...)
	for daysAgo := 365; daysAgo >= 0; daysAgo-- {
		opening := now.Truncate(day).Add(2*time.Hour - time.Duration(daysAgo)*day) // 09:00 in Jakarta
		busiest := 3 + (365-daysAgo)/120
		if weekday := opening.Weekday(); weekday == time.Saturday || weekday == time.Sunday {
			busiest += 2
		}
		for i := range random.IntN(busiest) {
			placed := opening.Add(time.Duration(i)*time.Hour + time.Duration(random.IntN(3600))*time.Second)
			if placed.Before(now) {
				sales = append(sales, studioSale(random, terms, placed, daysAgo))
			}
		}
	}
	slices.SortStableFunc(sales, func(a, b sale) int { return a.placed.Compare(b.placed) })
	if err := addProducts(ctx, withOpeningStock(sales)); err != nil {
		return err
	}
	if err := addStudioListings(ctx, terms); err != nil {
		return err
	}
	if err := importStudioHistory(ctx, sales[0].placed); err != nil {
		return err
	}
	return replay(ctx, sales)
}

func studioSale(random *rand.Rand, terms *studioTerms, placed time.Time, daysAgo int) sale {
	// The lesser of two draws favours the start of a list, which makes best sellers and regulars.
	favoured := func(length int) int { return min(random.IntN(length), random.IntN(length)) }
	made := sale{customer: resident(favoured(len(givenNames)), favoured(len(familyNames))), placed: placed, status: models.OrderCompleted}
	posted, first := random.IntN(2) == 1, favoured(len(studioProducts))
	for line := range 1 + favoured(3) {
		product := studioProducts[(first+line)%len(studioProducts)]
		made.items = append(made.items, item(product.SKU, 1+favoured(3)))
		if posted && product.WeightGrams != nil {
			made.terms.ShippingMethodID = terms.regular
		}
	}
	if placed.Minute() < 5 {
		made.terms.VoucherCode = new("HEMAT10")
	}
	switch {
	case daysAgo < 8:
		made.status = []models.OrderStatus{models.OrderPending, models.OrderPaid, models.OrderPaid, models.OrderShipped}[random.IntN(4)]
	case random.IntN(20) == 0:
		made.status = models.OrderCancelled
	}
	return made
}

// withOpeningStock adds what the sales will take.
func withOpeningStock(sales []sale) []catalog.ProductInput {
	sold := map[string]int{}
	for _, sale := range sales {
		for _, item := range sale.items {
			if sale.status != models.OrderCancelled {
				sold[*item.SKU] += item.Quantity
			}
		}
	}
	products := slices.Clone(studioProducts)
	for i, product := range products {
		if product.Stock != nil {
			products[i].Stock = new(*product.Stock + sold[product.SKU])
		}
	}
	return products
}
