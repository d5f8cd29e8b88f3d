package productfiles

import (
	"cmp"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// productRole is what a file's own word for a row, such as WooCommerce's Type, says that it is.
type productRole int

const (
	roleUnknown productRole = iota
	// roleProduct is sold by itself, unless rows of variants follow it.
	roleProduct
	// roleParent only describes other rows.
	roleParent
	roleVariant
	// roleExtra adds a picture or a rule to the product above it.
	roleExtra
)

var productRoles = map[string]productRole{
	"simple": roleProduct, "product": roleProduct, "external": roleProduct, "virtual": roleProduct, "downloadable": roleProduct,
	"variable": roleParent, "grouped": roleParent, "configurable": roleParent, "bundle": roleParent,
	"variation": roleVariant, "variant": roleVariant, "sku": roleVariant,
	"image": roleExtra, "media": roleExtra, "video": roleExtra, "rule": roleExtra,
}

// roleOf takes the first word of a list such as "simple, downloadable".
func roleOf(read row) productRole {
	word, _, _ := strings.Cut(strings.ToLower(read.Cells["row_type"]), ",")
	return productRoles[strings.TrimSpace(word)]
}

// groupProducts knows a listing's rows by their handle, by a parent that they name or that names them, by their place, or by one name.
func groupProducts(read row) (keys []string, continues bool) {
	_, namesParents := read.Cells["parent"]
	_, namesVariants := read.Cells["variants"]
	if namesParents || namesVariants {
		references := []string{read.Cells["sku"], read.Cells["parent"]}
		if id := read.Cells["id"]; id != "" {
			references = append(references, "id:"+id)
		}
		for _, variant := range listedVariants(read) {
			references = append(references, variant.sku)
		}
		for _, reference := range references {
			if reference != "" {
				keys = append(keys, "reference "+input.Fold(reference))
			}
		}
	}
	switch role, handle := roleOf(read), handleOf(read.Cells["listing_handle"]); {
	case handle != "":
		return append(keys, "handle "+handle), false
	case role != roleUnknown:
		return keys, role >= roleVariant && read.Cells["parent"] == ""
	case !hasOptionValue(read):
		return keys, false
	case read.Cells["name"] == "": // a name that is given once, in a merged cell
		_, hasNames := read.Cells["name"]
		return keys, hasNames && read.Cells["parent"] == ""
	}
	return append(keys, "name "+input.Fold(read.Cells["name"])), false
}

// family is the rows of one listing, or of one product that is in none.
type family struct {
	// head describes the variants and is not sold. It has no cells if there is none.
	head     row
	variants []row
	// all has the head first, and rows that hold only a picture too.
	all []row
}

var (
	errNoPrice     = models.Invalid("", "has no price, and is skipped").Because("SKIPPED_WITHOUT_PRICE", nil)
	errNotAProduct = models.Invalid("", "describes other products, a rule or a translation, and is skipped").Because("NOT_A_PRODUCT", nil)
)

func familyOf(r *reading, rows []row) (f family) {
	rows = withoutTranslations(r, rows)
	if place := placeOfHead(rows); place >= 0 {
		f.head = rows[place]
		f.all, rows = []row{f.head}, slices.Delete(rows, place, place+1)
	}
	f.all = append(f.all, rows...)
	for _, read := range rows {
		switch role := roleOf(read); {
		case read.Cells["pictures"] != "" && (role == roleExtra || (len(f.all) > 1 && holdsNothingSold(read))):
		case role == roleExtra || (role == roleParent && read.Cells["price"] == ""):
			r.Note(read.Line, errNotAProduct)
		case holdsNothingSold(read):
			r.Note(read.Line, spreadsheets.ErrNotARecord)
		case lacksPrice(r, read, f.head):
			r.Note(read.Line, errNoPrice)
		default:
			f.variants = append(f.variants, read)
		}
	}
	if f.head.Cells != nil && len(f.variants) == 0 {
		r.Note(f.head.Line, errNotAProduct)
	}
	return f
}

// withoutTranslations drops the rows in which Magento repeats a product for another store view.
func withoutTranslations(r *reading, rows []row) []row {
	hasOriginal := map[string]bool{}
	for _, read := range rows {
		hasOriginal[read.Cells["sku"]] = hasOriginal[read.Cells["sku"]] || read.Cells["store_view"] == ""
	}
	return slices.DeleteFunc(rows, func(read row) bool {
		isTranslation := read.Cells["store_view"] != "" && hasOriginal[read.Cells["sku"]]
		if isTranslation {
			r.Note(read.Line, errNotAProduct)
		}
		return isTranslation
	})
}

// placeOfHead is -1 if every row may be sold.
func placeOfHead(rows []row) int {
	hasVariants, parents := false, map[string]bool{}
	for _, read := range rows {
		hasVariants = hasVariants || roleOf(read) == roleVariant
		if parent := input.Fold(read.Cells["parent"]); parent != input.Fold(read.Cells["sku"]) && parent != "" {
			parents[parent] = true
		}
	}
	return slices.IndexFunc(rows, func(read row) bool {
		if role := roleOf(read); role != roleUnknown {
			return (role == roleParent && len(rows) > 1) || (role == roleProduct && hasVariants)
		}
		return read.Cells["price"] == "" && read.Cells["stock"] == "" && (parents[input.Fold(read.Cells["sku"])] || parents["id:"+read.Cells["id"]])
	})
}

// holdsNothingSold is true of a spare picture's row, and of a heading such as "Drinks" in a price list.
func holdsNothingSold(read row) bool {
	_, hasPrices := read.Cells["price"]
	return cmp.Or(read.Cells["sku"], read.Cells["id"], read.Cells["price"], read.Cells["stock"], read.Cells["barcode"]) == "" &&
		!hasOptionValue(read) && (hasPrices || read.Cells["name"] == "")
}

// lacksPrice is for another system's draft or open price. In a plain sheet, an empty price keeps the one that a product has.
func lacksPrice(r *reading, read, head row) bool {
	price := cmp.Or(read.Cells["price"], read.Cells["sale_price"], head.Cells["price"])
	return strings.EqualFold(price, "variable") || (price == "" && r.Columns.Has("price") && roleOf(read) != roleUnknown)
}

// inherit fills a variant's empty cells from the head.
func (f family) inherit(variant row) {
	if variant.Cells["price"] == "" {
		f.copyEmpty(variant, "price", "sale_price", "sale_starts", "sale_ends", "on_sale", "discount", "discount_mode", "compare_at_price")
	}
	f.copyEmpty(variant, "weight", "weight_grams", "weight_unit", "track_stock", "requires_shipping")
}

func (f family) copyEmpty(variant row, fields ...string) {
	for _, name := range fields {
		if cell := f.head.Cells[name]; cell != "" && variant.Cells[name] == "" {
			variant.Cells[name] = cell
		}
	}
}

// first returns the first row that has a cell in the field, or a row with no cells.
func (f family) first(field string) row {
	if place := slices.IndexFunc(f.all, func(read row) bool { return read.Cells[field] != "" }); place >= 0 {
		return f.all[place]
	}
	return row{}
}
