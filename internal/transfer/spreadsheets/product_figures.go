package spreadsheets

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bojanz/currency"

	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/models"
)

// readMoney reports whether the cell is filled and good.
func (r *reading) readMoney(read row, field string) (models.Money, bool) {
	if read.cells[field] == "" {
		return 0, false
	}
	amount, err := r.roundedMoney(read.line, field, read.cells[field])
	r.problem(read.line, inColumn(field, err))
	return amount, err == nil
}

// cleanPrices makes a sale that is on the price, and the regular price the one to compare with.
func (r *reading) cleanPrices(read row) {
	for _, name := range []string{"price", "sale_price", "compare_at_price"} {
		if cell := read.cells[name]; cell != "" && isBlankWord(cell) {
			read.cells[name] = ""
		}
	}
	if cell := read.cells["compare_at_price"]; cell != "" {
		former, err := r.money(cell)
		r.setMoney(read, "compare_at_price", former)
		r.leaveOut(read, "compare_at_price", err)
	}
	price, hasPrice := r.readMoney(read, "price")
	if sale, onSale := r.readMoney(read, "sale_price"); onSale && sale > 0 && (!hasPrice || (sale < price && r.saleIsOn(read))) {
		if hasPrice {
			r.setMoney(read, "compare_at_price", price)
		}
		price, hasPrice = sale, true
	}
	unsigned, isReduction := strings.CutPrefix(read.cells["surcharge"], "-")
	if unsigned != "" && hasPrice {
		surcharge, err := r.money(unsigned)
		if isReduction {
			surcharge = -surcharge
		}
		price += surcharge
		r.problem(read.line, cmp.Or(inColumn("surcharge", err), models.CheckAmount("price", price)))
	}
	if off := r.discountOn(read, price); hasPrice && off > 0 && r.saleIsOn(read) {
		r.setMoney(read, "compare_at_price", price)
		price -= off
		r.problem(read.line, models.CheckAmount("price", price))
	}
	if hasPrice {
		r.setMoney(read, "price", price)
	}
	if currency.IsValid(read.cells["currency"]) {
		r.checkCurrency(read)
	}
}

// discountOn reads an amount or a percentage. Wix says which in a column of its own.
func (r *reading) discountOn(read row, price models.Money) models.Money {
	if read.cells["discount"] != "" && (r.isPercentage(read, "discount") || strings.EqualFold(read.cells["discount_mode"], "percent")) {
		return r.percentage(read, "discount").of(max(price, 0))
	}
	off, _ := r.readMoney(read, "discount")
	return off
}

// saleIsOn counts the whole of a last day that has no time.
func (r *reading) saleIsOn(read row) bool {
	// Squarespace keeps a sale price after its sale. In PrestaShop, beside a discount, "On sale" only shows a badge.
	if isNo(read.cells["on_sale"]) && r.columns.has("sale_price") {
		return false
	}
	for _, name := range []string{"sale_starts", "sale_ends"} {
		if read.cells[name] == "" {
			continue
		}
		limit, err := r.dates.read(read.cells[name])
		if _, clock := cutClock(read.cells[name]); name == "sale_ends" && (clock == "" || clock == "00:00:00") {
			limit = limit.AddDate(0, 0, 1)
		}
		if r.leaveOut(read, "sale_price", err); err != nil || r.format.Now.Before(limit) == (name == "sale_starts") {
			return false
		}
	}
	return true
}

var (
	thousandsGroup = regexp.MustCompile(`^0\d\d$`)
	endlessStock   = strings.Fields(`instock unlimited tidakterbatas takterbatas tersedia ready`)
	soldOut        = strings.Fields(`outofstock soldout habis kosong`)

	errStockShared = models.Invalid("stock", "is counted for the whole listing in this file, so each new variant starts at 0").Because("STOCK_SHARED", nil)
)

// cleanStock leaves a count in stock, or says in track_stock whether a new product without one starts at 0 or is not tracked.
func (r *reading) cleanStock(read, head row) {
	r.cleanCount(read, "stock_at_export")
	cell := cmp.Or(read.cells["stock"], read.cells["opening_stock"])
	word := keyOfTitle(cell)
	inStock, isAnswer := yesOrNo(cell)
	tracked, known := r.tracksStock(read)
	switch {
	// Under the first release's titles, a count holds whatever the columns beside it say.
	case known && !tracked && (cell == "" || !r.columns.titled("stock", "stock", "stok", "jumlahstok")), slices.Contains(endlessStock, word):
		cell, tracked, known = "", false, true
	case isAnswer && indexDigit(cell) < 0: // "In stock: no" has nothing to sell, and "yes" has no count
		cell, tracked, known = "", !inStock, true
	case word == "parent", cell == "" && strings.ContainsAny(head.cells["stock"], "123456789"):
		r.note(read.line, errStockShared)
		cell, tracked, known = "", true, true
	case slices.Contains(soldOut, word), accountingZero.MatchString(cell):
		cell = "0"
	case strings.HasPrefix(cell, "-") && len(cell) > 1 && isDigit(cell[1]):
		r.note(read.line, models.Invalid("stock", "is below 0, and is read as 0").Because("STOCK_BELOW_ZERO", nil))
		cell = "0"
	case cell == "" && !known && !r.columns.has("stock") && !r.columns.has("opening_stock"):
		tracked, known = true, r.columns.has("track_stock") || r.columns.has("can_be_sold")
	}
	if _, hasColumn := read.cells["stock"]; hasColumn || r.columns.has("opening_stock") {
		read.cells["stock"] = cell
	}
	if delete(read.cells, "track_stock"); known && cell == "" {
		read.cells["track_stock"] = strconv.FormatBool(tracked)
	}
	if thousandsGroup.MatchString(cell) {
		r.problem(read.line, models.Invalid("stock", "%q looks like the end of a price that was split at its comma; put quotes around the price", cell).
			Because("SPLIT_PRICE", models.Details{"text": quoted(cell)}))
	} else if cell != "" {
		stock, err := r.count(cell, catalog.MaxStock)
		r.problem(read.line, inColumn("stock", err))
		if r.setCount(read, "stock", stock); r.columns.has("opening_stock") {
			r.setCount(read, "stock_at_export", stock)
		}
	}
}

// tracksStock reads a cell that may name a tracker. Shopify leaves it empty for none, though the count still holds a number.
func (r *reading) tracksStock(read row) (tracked, known bool) {
	if cell := read.cells["track_stock"]; cell != "" {
		yes, known := yesOrNo(cell)
		return yes || !known, true
	}
	if canBeSold, known := yesOrNo(read.cells["can_be_sold"]); known && read.cells["stock"] == "" {
		return !canBeSold, true
	}
	return false, r.columns.titled("track_stock", "variantinventorytracker", "inventorytracker")
}

func (r *reading) cleanCount(read row, field string) {
	if cell := read.cells[field]; cell != "" {
		count, err := r.count(cell, math.MaxInt32)
		r.setCount(read, field, count)
		r.leaveOut(read, field, err)
	}
}

var (
	gramsPerUnit = map[string]float64{
		"g": 1, "gr": 1, "gm": 1, "gram": 1, "grams": 1, "kg": 1000, "kgs": 1000, "kilogram": 1000,
		"lb": 453.59237, "lbs": 453.59237, "oz": 28.349523125,
	}
	weightForm = regexp.MustCompile(`^([\d.,]+) ?([a-z]*)\.?$`)

	errWeightUnit = models.Invalid("", `has no unit; put one in the title, as in "Weight (kg)", or map the column to weight_grams`).Because("WEIGHT_UNIT", nil)
)

func (r *reading) cleanShipping(read row) {
	if yes, known := yesOrNo(read.cells["requires_shipping"]); known {
		read.cells["requires_shipping"] = strconv.FormatBool(yes)
	} else if delete(read.cells, "requires_shipping"); strings.Contains(read.cells["row_type"], "virtual") {
		read.cells["requires_shipping"] = "false"
	}
	cell, unit := read.cells["weight_grams"], "g"
	if column := r.columns.feeding("weight"); cell == "" && column != nil {
		cell, unit = read.cells["weight"], cmp.Or(keyOfTitle(inBrackets(column.Title)), keyOfTitle(read.cells["weight_unit"]))
		if strings.HasSuffix(column.key, "kg") {
			unit = "kg"
		}
	}
	if cell != "" {
		grams, err := r.grams(cell, unit)
		r.setCount(read, "weight_grams", grams)
		r.leaveOut(read, "weight_grams", cmp.Or(err, catalog.CleanProduct(&models.Product{SKU: "kept", Name: "kept", WeightGrams: new(int(grams))})))
	}
}

// grams rounds to a whole one. 1.250 is more than a thousand grams, but little more than one kilogram.
func (r *reading) grams(cell, unit string) (int64, error) {
	parts := weightForm.FindStringSubmatch(strings.ToLower(cell))
	if parts == nil {
		return r.count(cell, math.MaxInt32)
	}
	number, perUnit := parts[1], gramsPerUnit[cmp.Or(parts[2], unit)]
	if perUnit == 0 {
		return 0, errWeightUnit
	}
	if perUnit == 1 && oneGroup.MatchString(number) {
		number = groupSeparators.Replace(number)
	}
	value, err := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	if err != nil {
		return r.count(cell, math.MaxInt32)
	}
	return int64(math.Round(min(value*perUnit, math.MaxInt32))), nil
}
