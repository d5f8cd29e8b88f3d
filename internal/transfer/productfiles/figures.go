package productfiles

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bojanz/currency"

	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// readMoney reports whether the cell is filled and good.
func readMoney(r *reading, read row, field string) (models.Money, bool) {
	if read.Cells[field] == "" {
		return 0, false
	}
	amount, err := r.RoundedMoney(read.Line, field, read.Cells[field])
	r.Problem(read.Line, spreadsheets.InColumn(field, err))
	return amount, err == nil
}

// cleanPrices makes a sale that is on the price, and the regular price the one to compare with.
func cleanPrices(r *reading, read row) {
	for _, name := range []string{"price", "sale_price", "compare_at_price"} {
		if cell := read.Cells[name]; cell != "" && spreadsheets.IsBlankWord(cell) {
			read.Cells[name] = ""
		}
	}
	if cell := read.Cells["compare_at_price"]; cell != "" {
		former, err := r.Money(cell)
		r.SetMoney(read, "compare_at_price", former)
		r.LeaveOut(read, "compare_at_price", err)
	}
	price, hasPrice := readMoney(r, read, "price")
	if sale, onSale := readMoney(r, read, "sale_price"); onSale && sale > 0 && (!hasPrice || (sale < price && saleIsOn(r, read))) {
		if hasPrice {
			r.SetMoney(read, "compare_at_price", price)
		}
		price, hasPrice = sale, true
	}
	unsigned, isReduction := strings.CutPrefix(read.Cells["surcharge"], "-")
	if unsigned != "" && hasPrice {
		surcharge, err := r.Money(unsigned)
		if isReduction {
			surcharge = -surcharge
		}
		price += surcharge
		r.Problem(read.Line, cmp.Or(spreadsheets.InColumn("surcharge", err), models.CheckAmount("price", price)))
	}
	if off := discountOn(r, read, price); hasPrice && off > 0 && saleIsOn(r, read) {
		r.SetMoney(read, "compare_at_price", price)
		price -= off
		r.Problem(read.Line, models.CheckAmount("price", price))
	}
	if hasPrice {
		r.SetMoney(read, "price", price)
	}
	if currency.IsValid(read.Cells["currency"]) {
		r.CheckCurrency(read)
	}
}

// discountOn reads an amount or a percentage. Wix says which in a column of its own.
func discountOn(r *reading, read row, price models.Money) models.Money {
	if read.Cells["discount"] != "" && (r.IsPercentage(read, "discount") || strings.EqualFold(read.Cells["discount_mode"], "percent")) {
		return r.Percentage(read, "discount").Of(max(price, 0))
	}
	off, _ := readMoney(r, read, "discount")
	return off
}

// saleIsOn counts the whole of a last day that has no time.
func saleIsOn(r *reading, read row) bool {
	// Squarespace keeps a sale price after its sale. In PrestaShop, beside a discount, "On sale" only shows a badge.
	if spreadsheets.IsNo(read.Cells["on_sale"]) && r.Columns.Has("sale_price") {
		return false
	}
	for _, name := range []string{"sale_starts", "sale_ends"} {
		if read.Cells[name] == "" {
			continue
		}
		limit, err := r.Dates.Read(read.Cells[name])
		if _, clock := spreadsheets.CutClock(read.Cells[name]); name == "sale_ends" && (clock == "" || clock == "00:00:00") {
			limit = limit.AddDate(0, 0, 1)
		}
		if r.LeaveOut(read, "sale_price", err); err != nil || r.Format.Now.Before(limit) == (name == "sale_starts") {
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
func cleanStock(r *reading, read, head row) {
	cleanCount(r, read, "stock_at_export")
	cell := cmp.Or(read.Cells["stock"], read.Cells["opening_stock"])
	word := spreadsheets.KeyOfTitle(cell)
	inStock, isAnswer := spreadsheets.YesOrNo(cell)
	tracked, known := tracksStock(r, read)
	switch {
	// Under the first release's titles, a count holds whatever the columns beside it say.
	case known && !tracked && (cell == "" || !r.Columns.Titled("stock", "stock", "stok", "jumlahstok")), slices.Contains(endlessStock, word):
		cell, tracked, known = "", false, true
	case isAnswer && spreadsheets.IndexDigit(cell) < 0: // "In stock: no" has nothing to sell, and "yes" has no count
		cell, tracked, known = "", !inStock, true
	case word == "parent", cell == "" && strings.ContainsAny(head.Cells["stock"], "123456789"):
		r.Note(read.Line, errStockShared)
		cell, tracked, known = "", true, true
	case slices.Contains(soldOut, word), spreadsheets.AccountingZero.MatchString(cell):
		cell = "0"
	case strings.HasPrefix(cell, "-") && len(cell) > 1 && spreadsheets.IsDigit(cell[1]):
		r.Note(read.Line, models.Invalid("stock", "is below 0, and is read as 0").Because("STOCK_BELOW_ZERO", nil))
		cell = "0"
	case cell == "" && !known && !r.Columns.Has("stock") && !r.Columns.Has("opening_stock"):
		tracked, known = true, r.Columns.Has("track_stock") || r.Columns.Has("can_be_sold")
	}
	if _, hasColumn := read.Cells["stock"]; hasColumn || r.Columns.Has("opening_stock") {
		read.Cells["stock"] = cell
	}
	if delete(read.Cells, "track_stock"); known && cell == "" {
		read.Cells["track_stock"] = strconv.FormatBool(tracked)
	}
	if thousandsGroup.MatchString(cell) {
		r.Problem(read.Line, models.Invalid("stock", "%q looks like the end of a price that was split at its comma; put quotes around the price", cell).
			Because("SPLIT_PRICE", models.Details{"text": spreadsheets.Quoted(cell)}))
	} else if cell != "" {
		stock, err := r.Count(cell, catalog.MaxStock)
		r.Problem(read.Line, spreadsheets.InColumn("stock", err))
		if r.SetCount(read, "stock", stock); r.Columns.Has("opening_stock") {
			r.SetCount(read, "stock_at_export", stock)
		}
	}
}

// tracksStock reads a cell that may name a tracker. Shopify leaves it empty for none, though the count still holds a number.
func tracksStock(r *reading, read row) (tracked, known bool) {
	if cell := read.Cells["track_stock"]; cell != "" {
		yes, known := spreadsheets.YesOrNo(cell)
		return yes || !known, true
	}
	if canBeSold, known := spreadsheets.YesOrNo(read.Cells["can_be_sold"]); known && read.Cells["stock"] == "" {
		return !canBeSold, true
	}
	return false, r.Columns.Titled("track_stock", "variantinventorytracker", "inventorytracker")
}

func cleanCount(r *reading, read row, field string) {
	if cell := read.Cells[field]; cell != "" {
		count, err := r.Count(cell, math.MaxInt32)
		r.SetCount(read, field, count)
		r.LeaveOut(read, field, err)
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

func cleanShipping(r *reading, read row) {
	if yes, known := spreadsheets.YesOrNo(read.Cells["requires_shipping"]); known {
		read.Cells["requires_shipping"] = strconv.FormatBool(yes)
	} else if delete(read.Cells, "requires_shipping"); strings.Contains(read.Cells["row_type"], "virtual") {
		read.Cells["requires_shipping"] = "false"
	}
	cell, unit := read.Cells["weight_grams"], "g"
	if column := r.Columns.Feeding("weight"); cell == "" && column != nil {
		cell, unit = read.Cells["weight"], cmp.Or(spreadsheets.KeyOfTitle(spreadsheets.InBrackets(column.Title)), spreadsheets.KeyOfTitle(read.Cells["weight_unit"]))
		if strings.HasSuffix(column.Key, "kg") {
			unit = "kg"
		}
	}
	if cell != "" {
		grams, err := grams(r, cell, unit)
		r.SetCount(read, "weight_grams", grams)
		r.LeaveOut(read, "weight_grams", cmp.Or(err, catalog.CleanProduct(&models.Product{SKU: "kept", Name: "kept", WeightGrams: new(int(grams))})))
	}
}

// grams rounds to a whole one. 1.250 is more than a thousand grams, but little more than one kilogram.
func grams(r *reading, cell, unit string) (int64, error) {
	parts := weightForm.FindStringSubmatch(strings.ToLower(cell))
	if parts == nil {
		return r.Count(cell, math.MaxInt32)
	}
	number, perUnit := parts[1], gramsPerUnit[cmp.Or(parts[2], unit)]
	if perUnit == 0 {
		return 0, errWeightUnit
	}
	if perUnit == 1 && spreadsheets.OneGroup.MatchString(number) {
		number = spreadsheets.GroupSeparators.Replace(number)
	}
	value, err := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	if err != nil {
		return r.Count(cell, math.MaxInt32)
	}
	return int64(math.Round(min(value*perUnit, math.MaxInt32))), nil
}
