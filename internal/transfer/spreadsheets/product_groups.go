package spreadsheets

import (
	"cmp"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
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
	word, _, _ := strings.Cut(strings.ToLower(read.cells["row_type"]), ",")
	return productRoles[strings.TrimSpace(word)]
}

// groupProducts knows a listing's rows by their handle, by a parent that they name or that names them, by their place, or by one name.
func groupProducts(read row) (keys []string, continues bool) {
	_, namesParents := read.cells["parent"]
	_, namesVariants := read.cells["variants"]
	if namesParents || namesVariants {
		references := []string{read.cells["sku"], read.cells["parent"]}
		if id := read.cells["id"]; id != "" {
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
	switch role, handle := roleOf(read), handleOf(read.cells["listing_handle"]); {
	case handle != "":
		return append(keys, "handle "+handle), false
	case role != roleUnknown:
		return keys, role >= roleVariant && read.cells["parent"] == ""
	case !hasOptionValue(read):
		return keys, false
	case read.cells["name"] == "": // a name that is given once, in a merged cell
		_, hasNames := read.cells["name"]
		return keys, hasNames && read.cells["parent"] == ""
	}
	return append(keys, "name "+input.Fold(read.cells["name"])), false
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

func (r *reading) familyOf(rows []row) (f family) {
	rows = r.withoutTranslations(rows)
	if place := placeOfHead(rows); place >= 0 {
		f.head = rows[place]
		f.all, rows = []row{f.head}, slices.Delete(rows, place, place+1)
	}
	f.all = append(f.all, rows...)
	for _, read := range rows {
		switch role := roleOf(read); {
		case read.cells["pictures"] != "" && (role == roleExtra || (len(f.all) > 1 && holdsNothingSold(read))):
		case role == roleExtra || (role == roleParent && read.cells["price"] == ""):
			r.note(read.line, errNotAProduct)
		case holdsNothingSold(read):
			r.note(read.line, errNotARecord)
		case r.lacksPrice(read, f.head):
			r.note(read.line, errNoPrice)
		default:
			f.variants = append(f.variants, read)
		}
	}
	if f.head.cells != nil && len(f.variants) == 0 {
		r.note(f.head.line, errNotAProduct)
	}
	return f
}

// withoutTranslations drops the rows in which Magento repeats a product for another store view.
func (r *reading) withoutTranslations(rows []row) []row {
	hasOriginal := map[string]bool{}
	for _, read := range rows {
		hasOriginal[read.cells["sku"]] = hasOriginal[read.cells["sku"]] || read.cells["store_view"] == ""
	}
	return slices.DeleteFunc(rows, func(read row) bool {
		isTranslation := read.cells["store_view"] != "" && hasOriginal[read.cells["sku"]]
		if isTranslation {
			r.note(read.line, errNotAProduct)
		}
		return isTranslation
	})
}

// placeOfHead is -1 if every row may be sold.
func placeOfHead(rows []row) int {
	hasVariants, parents := false, map[string]bool{}
	for _, read := range rows {
		hasVariants = hasVariants || roleOf(read) == roleVariant
		if parent := input.Fold(read.cells["parent"]); parent != input.Fold(read.cells["sku"]) && parent != "" {
			parents[parent] = true
		}
	}
	return slices.IndexFunc(rows, func(read row) bool {
		if role := roleOf(read); role != roleUnknown {
			return (role == roleParent && len(rows) > 1) || (role == roleProduct && hasVariants)
		}
		return read.cells["price"] == "" && read.cells["stock"] == "" && (parents[input.Fold(read.cells["sku"])] || parents["id:"+read.cells["id"]])
	})
}

// holdsNothingSold is true of a spare picture's row, and of a heading such as "Drinks" in a price list.
func holdsNothingSold(read row) bool {
	_, hasPrices := read.cells["price"]
	return cmp.Or(read.cells["sku"], read.cells["id"], read.cells["price"], read.cells["stock"], read.cells["barcode"]) == "" &&
		!hasOptionValue(read) && (hasPrices || read.cells["name"] == "")
}

// lacksPrice is for another system's draft or open price. In a plain sheet, an empty price keeps the one that a product has.
func (r *reading) lacksPrice(read, head row) bool {
	price := cmp.Or(read.cells["price"], read.cells["sale_price"], head.cells["price"])
	return strings.EqualFold(price, "variable") || (price == "" && r.columns.has("price") && roleOf(read) != roleUnknown)
}

// inherit fills a variant's empty cells from the head.
func (f family) inherit(variant row) {
	if variant.cells["price"] == "" {
		f.copyEmpty(variant, "price", "sale_price", "sale_starts", "sale_ends", "on_sale", "discount", "discount_mode", "compare_at_price")
	}
	f.copyEmpty(variant, "weight", "weight_grams", "weight_unit", "track_stock", "requires_shipping")
}

func (f family) copyEmpty(variant row, fields ...string) {
	for _, name := range fields {
		if cell := f.head.cells[name]; cell != "" && variant.cells[name] == "" {
			variant.cells[name] = cell
		}
	}
}

// first returns the first row that has a cell in the field, or a row with no cells.
func (f family) first(field string) row {
	if place := slices.IndexFunc(f.all, func(read row) bool { return read.cells[field] != "" }); place >= 0 {
		return f.all[place]
	}
	return row{}
}
