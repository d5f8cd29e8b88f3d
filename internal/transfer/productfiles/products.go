package productfiles

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// maxSKUStem leaves a SKU that is made room for a digest and a number.
const maxSKUStem = 80

// cleanProducts refuses a row for a bad SKU, name, price or stock. Any other cell that is bad is left out, with a note.
func cleanProducts(r *reading, rows []row) []row {
	if !r.Columns.Has("sku") && !r.Columns.Has("name") && !r.Columns.Has("id") && !r.Columns.Has("listing_handle") {
		if r.Faults == 0 {
			r.Problem(r.HeaderLine, models.Invalid("sku", "the header has no column sku, by which products are matched").Because("NO_SKU_COLUMN", nil))
		}
		return nil
	}
	f := familyOf(r, rows)
	if len(f.variants) > listings.MaxVariants {
		r.Problem(f.variants[0].Line, tooManyVariants(len(f.variants)))
	}
	if len(f.variants) == 0 || len(f.variants) > listings.MaxVariants {
		return nil
	}
	options, values := options(r, f)
	title, listing := f.title(), listingCells(r, f, options)
	for i, read := range f.variants {
		f.inherit(read)
		nameVariant(r, read, title, values[i])
		cleanSKU(r, f, read, values[i])
		cleanPrices(r, read)
		cleanStock(r, read, f.head)
		cleanBarcode(r, read)
		cleanShipping(r, read)
	}
	// Only now, since the steps above read the family's cells as the file has them.
	for i, read := range f.variants {
		for _, name := range listingFields {
			delete(read.Cells, name)
		}
		for place, option := range optionFields {
			if delete(read.Cells, option[1]); place < len(values[i]) {
				read.Cells[option[1]] = values[i][place]
			}
		}
		if delete(read.Cells, "listing_handle"); listing != nil {
			read.Cells["listing_handle"] = listing["listing_handle"]
		}
	}
	maps.Copy(f.variants[0].Cells, listing)
	return f.variants
}

func tooManyVariants(count int) error {
	return models.Invalid("", "a listing has 1 to %d variants, and this one has %d", listings.MaxVariants, count).
		Because("VARIANT_COUNT", models.Details{"most": listings.MaxVariants})
}

// nameVariant adds the option values to a name that is only the listing's, as Shopify does on an order.
// A row with a SKU and a name under the first release's titles keeps that name, as it did then.
func nameVariant(r *reading, read row, title string, values []string) {
	name := read.Cells["name"]
	keepsName := read.Cells["sku"] != "" && r.Columns.Titled("name", "name", "productname", "nama", "namabarang", "namaproduk")
	// Beside a column for the listing's title, an empty name keeps the one that a product has.
	leavesName := spreadsheets.IsNiagaID(read, "prd") || (read.Cells["sku"] != "" && r.Columns.Has("listing_title"))
	if title == "" || (name != "" && (name != title || keepsName)) || (name == "" && leavesName) {
		return
	}
	read.Cells["name"] = variantName(title, values)
}

func variantName(title string, values []string) string {
	if title == "" || len(values) == 0 {
		return title
	}
	return spreadsheets.Fitted(title+" - "+strings.Join(values, " / "), input.MaxName)
}

// cleanSKU makes a SKU for a row that has none, or that shares one with another variant. The same file always gives the same.
func cleanSKU(r *reading, f family, read row, values []string) {
	hasID, sku := spreadsheets.IsNiagaID(read, "prd"), read.Cells["sku"]
	if !hasID && len(f.variants) == 1 && f.head.Cells == nil && roleOf(read) == roleUnknown {
		if sku = cmp.Or(sku, read.Cells["parent"]); !r.Columns.Has("sku") {
			sku = cmp.Or(sku, read.Cells["id"])
		}
	}
	if !hasID {
		delete(read.Cells, "id")
	} else if spreadsheets.Shortened.MatchString(sku) {
		sku = ""
	}
	read.Cells["sku"] = sku
	r.CheckNotShortened(read, "sku")
	handle := f.first("listing_handle").Cells["listing_handle"]
	switch stem := cmp.Or(handle, f.head.Cells["sku"]); {
	case hasID && (sku == "" || spreadsheets.AsSpreadsheetValue.MatchString(sku)): // 00123 and 123 are now alike, and their ids tell them apart
	case sku == "" && stem != "":
		makeSKU(r, read, stem, values)
	case sku == "":
		makeSKU(r, read, read.Cells["name"], nil)
	case !hasID && (handle != "" || len(values) > 0) && r.Claimed[spreadsheets.ClaimSlot("sku", input.Fold(sku))] != 0:
		r.Note(read.Line, models.Invalid("sku", "is that of an earlier row, so this row gets one of its own").Because("SKU_SHARED", nil))
		read.Cells["sku"] = r.ClaimFree(read, "sku", spreadsheets.Fitted(strings.TrimSuffix(sku+"-"+skuOf(strings.Join(values, " ")), "-"), maxSKUStem))
	default:
		r.CheckUnique(read, "sku", input.Fold(sku))
	}
	if sku = read.Cells["sku"]; hasID {
		sku = cmp.Or(sku, "kept")
	}
	r.Problem(read.Line, catalog.CleanProduct(&models.Product{SKU: sku, Name: cmp.Or(read.Cells["name"], "kept")}))
}

func makeSKU(r *reading, read row, stem string, values []string) {
	if made := skuOf(stem + " " + strings.Join(values, " ")); made != "" {
		read.Cells["sku"] = r.ClaimFree(read, "sku", made)
		r.Note(read.Line, models.Invalid("sku", "is empty, so the row is matched by one made from its name, %q", read.Cells["sku"]).
			Because("SKU_MADE", models.Details{"sku": read.Cells["sku"]}))
	}
}

// skuOf ends a long text with a digest, so that two which start alike stay apart.
func skuOf(text string) string {
	whole := listings.HandleOf(text)
	if start := spreadsheets.Fitted(whole, maxSKUStem); start != whole {
		return fmt.Sprintf("%s-%.4x", start, sha256.Sum256([]byte(whole)))
	}
	return whole
}
