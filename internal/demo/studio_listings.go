package demo

import (
	"context"
	"fmt"
	"strings"

	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/models"
)

func addStudioListings(ctx context.Context, terms *studioTerms) error {
	shirt := listings.Input{
		Title: "Kaos Cendrawasih", Description: new("Katun combed, disablon di studio.\nCuci dengan air dingin."),
		Tags: []string{"Cendera mata", "Pakaian"}, Options: []string{"Ukuran", "Warna"}, Published: true,
	}
	for _, colour := range []string{"Merah", "Biru"} {
		for i, size := range []string{"S", "M", "L"} {
			shirt.Variants = append(shirt.Variants, &listings.Variant{OptionValues: []string{size, colour}, Product: &catalog.ProductInput{
				SKU: strings.ToUpper("KAOS-" + size + "-" + colour), Name: shirt.Title + " " + size + " " + colour,
				Price: (120_000 + 5_000*models.Money(i)) * rupiah, CompareAtPrice: new(150_000 * rupiah),
				Stock: new(30), WeightGrams: new(180 + 20*i), Barcode: barcode(100 + len(shirt.Variants)),
			}})
		}
	}
	shirt.Variants[len(shirt.Variants)-1].Product.Stock = new(2) // the last week sells these, so the shop page shows one that is sold out
	book := listings.Input{
		Title: "Buku Belajar Memotret", Tags: []string{"Cendera mata", "Buku"},
		Variants: []*listings.Variant{{Product: &catalog.ProductInput{
			SKU: "BUKU-FOTO", Name: "Buku Belajar Memotret", Price: 95_000 * rupiah, Stock: new(40), WeightGrams: new(450), Barcode: barcode(200), TaxRateID: terms.exempt,
		}}},
	}
	sittings := listings.Input{
		Title: "Sesi Foto", Description: new("Satu jam di studio, dengan semua berkas digital."), Tags: []string{"Jasa"}, Options: []string{"Acara"}, Published: true,
	}
	for _, occasion := range []string{"Keluarga", "Wisuda"} {
		product, err := catalog.ProductBySKU(ctx, "SESI-"+occasion)
		if err != nil {
			return err
		}
		sittings.Variants = append(sittings.Variants, &listings.Variant{ProductID: &product.ID, OptionValues: []string{occasion}})
	}
	if err := addListing(ctx, shirt, shirtDrawing("Kaos merah", red), shirtDrawing("Kaos biru", blue)); err != nil {
		return err
	}
	if err := addListing(ctx, sittings, cameraDrawing); err != nil {
		return err
	}
	if err := addListing(ctx, book, bookDrawing); err != nil {
		return err
	}
	return openStudioShop(ctx)
}

func addListing(ctx context.Context, in listings.Input, drawings ...drawing) error {
	listing, err := listings.Create(ctx, in)
	if err != nil {
		return err
	}
	for _, drawing := range drawings {
		image, upload, err := drawing.upload(ctx)
		if err != nil {
			return err
		}
		if _, err := listings.AddImage(ctx, listing.ID, image, upload); err != nil {
			return err
		}
	}
	return nil
}

// barcode is an EAN-13 from the range that GS1 leaves for use inside a shop.
func barcode(number int) *string {
	digits, sum := fmt.Sprintf("20%010d", number), 0
	for i, digit := range digits {
		sum += int(digit-'0') * (1 + 2*(i%2))
	}
	return new(fmt.Sprint(digits, (10-sum%10)%10))
}
