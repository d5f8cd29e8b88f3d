package demo

import (
	"context"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/listings"
)

// studioShelf are the products that have a listing each, under their own names.
var studioShelf = []struct {
	sku, tag, description string
	drawing               drawing
}{
	{"CETAK-10R", "Cetak", "Ukuran 20×25 cm di kertas foto doff. Tulis tautan foto Anda di catatan pesanan.", printDrawing},
	{"BINGKAI-JATI", "Bingkai dan album", "Jati pilihan dengan kaca antisilau, pas untuk foto 10R.", frameDrawing},
	{"KANVAS-60", "Cetak", "Dicetak di kanvas katun dan dibentang di rangka kayu. Siap digantung.", canvasDrawing},
	{"ALBUM-KULIT", "Bingkai dan album", "Sampul kulit yang dijahit tangan, dengan 40 halaman bebas asam.", albumDrawing},
	{"PAS-FOTO", "Jasa", "Delapan lembar dengan latar merah atau biru. Jadi dalam 15 menit.", passportDrawing},
	{"SESI-PREWED", "Jasa", "Setengah hari di dua lokasi, dengan 40 foto yang disunting.", coupleDrawing},
}

// openStudioShop gives the studio a shop page.
func openStudioShop(ctx context.Context) error {
	for _, item := range studioShelf {
		product, err := catalog.ProductBySKU(ctx, item.sku)
		if err != nil {
			return err
		}
		listing := listings.Input{
			Title: product.Name, Description: &item.description, Tags: []string{item.tag}, Published: true,
			Variants: []*listings.Variant{{ProductID: &product.ID}},
		}
		if err := addListing(ctx, listing, item.drawing); err != nil {
			return err
		}
	}
	logo, upload, err := logoDrawing.upload(ctx)
	if err != nil {
		return err
	}
	if _, err := listings.SetLogo(ctx, &logo, upload); err != nil {
		return err
	}
	_, err = identity.UpdateTenant(ctx, identity.TenantChanges{StorefrontChanges: identity.StorefrontChanges{
		Storefront: input.To(true), BrandColor: input.To("#7a2e4d"),
		About:       input.To("Sesi foto, cetak, dan bingkai untuk kenangan keluarga Anda. Kami kirim ke seluruh Indonesia."),
		PaymentNote: input.To("Bisa juga transfer ke Bank Contoh 000-000-0000 a.n. Studio Foto Cendrawasih. Tulis nomor pesanan di berita transfer."),
	}})
	return err
}
