package spreadsheets

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/models"
)

// maxSKUStem leaves a SKU that is made room for a digest and a number.
const maxSKUStem = 80

// cleanProducts refuses a row for a bad SKU, name, price or stock. Any other cell that is bad is left out, with a note.
func cleanProducts(r *reading, rows []row) []row {
	if !r.columns.has("sku") && !r.columns.has("name") && !r.columns.has("id") && !r.columns.has("listing_handle") {
		if r.faults == 0 {
			r.problem(r.headerLine, models.Invalid("sku", "the header has no column sku, by which products are matched").Because("NO_SKU_COLUMN", nil))
		}
		return nil
	}
	f := r.familyOf(rows)
	if len(f.variants) > listings.MaxVariants {
		r.problem(f.variants[0].line, tooManyVariants(len(f.variants)))
	}
	if len(f.variants) == 0 || len(f.variants) > listings.MaxVariants {
		return nil
	}
	options, values := r.options(f)
	title, listing := f.title(), r.listingCells(f, options)
	for i, read := range f.variants {
		f.inherit(read)
		r.nameVariant(read, title, values[i])
		r.cleanSKU(f, read, values[i])
		r.cleanPrices(read)
		r.cleanStock(read, f.head)
		r.cleanBarcode(read)
		r.cleanShipping(read)
	}
	// Only now, since the steps above read the family's cells as the file has them.
	for i, read := range f.variants {
		for _, name := range listingFields {
			delete(read.cells, name)
		}
		for place, option := range optionFields {
			if delete(read.cells, option[1]); place < len(values[i]) {
				read.cells[option[1]] = values[i][place]
			}
		}
		if delete(read.cells, "listing_handle"); listing != nil {
			read.cells["listing_handle"] = listing["listing_handle"]
		}
	}
	maps.Copy(f.variants[0].cells, listing)
	return f.variants
}

func tooManyVariants(count int) error {
	return models.Invalid("", "a listing has 1 to %d variants, and this one has %d", listings.MaxVariants, count).
		Because("VARIANT_COUNT", models.Details{"most": listings.MaxVariants})
}

// nameVariant adds the option values to a name that is only the listing's, as Shopify does on an order.
// A row with a SKU and a name under the first release's titles keeps that name, as it did then.
func (r *reading) nameVariant(read row, title string, values []string) {
	name := read.cells["name"]
	keepsName := read.cells["sku"] != "" && r.columns.titled("name", "name", "productname", "nama", "namabarang", "namaproduk")
	if title == "" || (name != "" && (name != title || keepsName || len(values) == 0)) || (name == "" && isNiagaID(read, "prd")) {
		return
	}
	if read.cells["name"] = title; len(values) > 0 {
		read.cells["name"] = fitted(title+" - "+strings.Join(values, " / "), input.MaxName)
	}
}

// cleanSKU makes a SKU for a row that has none, or that shares one with another variant. The same file always gives the same.
func (r *reading) cleanSKU(f family, read row, values []string) {
	hasID, sku := isNiagaID(read, "prd"), read.cells["sku"]
	if !hasID && len(f.variants) == 1 && f.head.cells == nil && roleOf(read) == roleUnknown {
		if sku = cmp.Or(sku, read.cells["parent"]); !r.columns.has("sku") {
			sku = cmp.Or(sku, read.cells["id"])
		}
	}
	if !hasID {
		delete(read.cells, "id")
	} else if shortened.MatchString(sku) {
		sku = ""
	}
	read.cells["sku"] = sku
	r.checkNotShortened(read, "sku")
	handle := f.first("listing_handle").cells["listing_handle"]
	switch stem := cmp.Or(handle, f.head.cells["sku"]); {
	case hasID && (sku == "" || asSpreadsheetValue.MatchString(sku)): // 00123 and 123 are now alike, and their ids tell them apart
	case sku == "" && stem != "":
		r.makeSKU(read, stem, values)
	case sku == "":
		r.makeSKU(read, read.cells["name"], nil)
	case !hasID && (handle != "" || len(values) > 0) && r.claimed[claimSlot("sku", input.Fold(sku))] != 0:
		r.note(read.line, models.Invalid("sku", "is that of an earlier row, so this row gets one of its own").Because("SKU_SHARED", nil))
		read.cells["sku"] = r.claimFree(read, "sku", fitted(strings.TrimSuffix(sku+"-"+skuOf(strings.Join(values, " ")), "-"), maxSKUStem))
	default:
		r.checkUnique(read, "sku", input.Fold(sku))
	}
	if sku = read.cells["sku"]; hasID {
		sku = cmp.Or(sku, "kept")
	}
	r.problem(read.line, catalog.CleanProduct(&models.Product{SKU: sku, Name: cmp.Or(read.cells["name"], "kept")}))
}

func (r *reading) makeSKU(read row, stem string, values []string) {
	if made := skuOf(stem + " " + strings.Join(values, " ")); made != "" {
		read.cells["sku"] = r.claimFree(read, "sku", made)
		r.note(read.line, models.Invalid("sku", "is empty, so the row is matched by one made from its name, %q", read.cells["sku"]).
			Because("SKU_MADE", models.Details{"sku": read.cells["sku"]}))
	}
}

// skuOf ends a long text with a digest, so that two which start alike stay apart.
func skuOf(text string) string {
	whole := listings.HandleOf(text)
	if start := fitted(whole, maxSKUStem); start != whole {
		return fmt.Sprintf("%s-%.4x", start, sha256.Sum256([]byte(whole)))
	}
	return whole
}
