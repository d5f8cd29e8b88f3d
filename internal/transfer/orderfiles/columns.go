package orderfiles

import (
	"slices"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
)

var orderTitles = spreadsheets.NewTitleIndex(orderFields, nil)

// settleOrderColumns decides the titles that mean one thing in one system, and another in the next.
func settleOrderColumns(c spreadsheets.Columns) {
	hasTitle := func(key string) bool {
		return slices.ContainsFunc(c, func(column *spreadsheets.Column) bool { return column.Key == key })
	}
	settleBrackets(c)
	if hasTitle("amazonorderid") { // whose "item-price" is that of all the units
		c.Reassign("line_total", "itemprice")
	}
	hasLines := c.Has("quantity") || c.Has("unit_price")
	switch {
	case hasTitle("financialstatus") && hasTitle("name"), hasTitle("lineitemname") && !c.Has("number"): // Shopify, whose "Receipt Number" is a till's
		c.Reassign("", "receiptnumber")
		c.Reassign("number", "name")
	case hasLines && !c.Has("item_name") && (hasTitle("productid") || !c.Titled("customer_name", "name", "nama")):
		c.Reassign("item_name", "name", "nama", "description", "deskripsi")
	}
	if !c.Has("number") && !c.Has("order_id") || hasTitle("pricepointname") || hasTitle("totalcollected") { // as in Square, whose "Fees" are its own
		c.Reassign("number", "transactionid")
		c.Reassign("", "fees")
	}
	if !c.Has("placed_at") {
		c.Reassign("placed_at", "time", "ordertime", "waktu")
	}
	// "Jumlah" is a count, unless there is another or nothing to count.
	if !c.Titled("quantity", "jumlah") || (!c.Has("item_name") && !c.Has("sku") && !c.Has("unit_price")) {
		if c.Has("total") {
			c.Reassign("line_total", "jumlah")
		} else {
			c.Reassign("total", "jumlah")
		}
	}
}

// settleBrackets reads what a title has in brackets, where that is all that tells two columns apart.
func settleBrackets(c spreadsheets.Columns) {
	for _, column := range c {
		if column.Chosen {
			continue
		}
		first := c.Feeding(column.Field)
		isTwin := first != nil && first != column && first.Key == column.Key
		switch bracket := spreadsheets.KeyOfTitle(spreadsheets.InBrackets(column.Title)); {
		case bracket == "billing", bracket == "shipping": // as in "City (Billing)"
			column.Key, column.Field = bracket+column.Key, ""
			if known := orderTitles.Find(column.Key); known.Field != nil {
				column.Field, column.Rank = known.Field.Name, known.Rank
			}
		case isTwin && bracket == "extax" && column.Field != "total" && !first.Chosen: // BigCommerce has the tax in a column of its own too
			first.Field = ""
		case isTwin && column.Field == "total" && bracket != "": // Magento has the total in the shop's currency, and then in the buyer's
			column.Field = ""
		}
	}
}
