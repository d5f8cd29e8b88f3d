package spreadsheets

import "slices"

var orderTitles = newTitleIndex(orderFields, nil)

// settleOrderColumns decides the titles that mean one thing in one system, and another in the next.
func settleOrderColumns(c columns) {
	hasTitle := func(key string) bool {
		return slices.ContainsFunc(c, func(column *Column) bool { return column.key == key })
	}
	settleBrackets(c)
	if hasTitle("amazonorderid") { // whose "item-price" is that of all the units
		c.reassign("line_total", "itemprice")
	}
	hasLines := c.has("quantity") || c.has("unit_price")
	switch {
	case hasTitle("financialstatus") && hasTitle("name"), hasTitle("lineitemname") && !c.has("number"): // Shopify, whose "Receipt Number" is a till's
		c.reassign("", "receiptnumber")
		c.reassign("number", "name")
	case hasLines && !c.has("item_name") && (hasTitle("productid") || !c.titled("customer_name", "name", "nama")):
		c.reassign("item_name", "name", "nama", "description", "deskripsi")
	}
	if !c.has("number") && !c.has("order_id") || hasTitle("pricepointname") || hasTitle("totalcollected") { // as in Square, whose "Fees" are its own
		c.reassign("number", "transactionid")
		c.reassign("", "fees")
	}
	if !c.has("placed_at") {
		c.reassign("placed_at", "time", "ordertime", "waktu")
	}
	// "Jumlah" is a count, unless there is another or nothing to count.
	if !c.titled("quantity", "jumlah") || (!c.has("item_name") && !c.has("sku") && !c.has("unit_price")) {
		if c.has("total") {
			c.reassign("line_total", "jumlah")
		} else {
			c.reassign("total", "jumlah")
		}
	}
}

// settleBrackets reads what a title has in brackets, where that is all that tells two columns apart.
func settleBrackets(c columns) {
	for _, column := range c {
		if column.chosen {
			continue
		}
		first := c.feeding(column.Field)
		isTwin := first != nil && first != column && first.key == column.key
		switch bracket := keyOfTitle(inBrackets(column.Title)); {
		case bracket == "billing", bracket == "shipping": // as in "City (Billing)"
			column.key, column.Field = bracket+column.key, ""
			if known := orderTitles.find(column.key); known.field != nil {
				column.Field, column.rank = known.field.name, known.rank
			}
		case isTwin && bracket == "extax" && column.Field != "total" && !first.chosen: // BigCommerce has the tax in a column of its own too
			first.Field = ""
		case isTwin && column.Field == "total" && bracket != "": // Magento has the total in the shop's currency, and then in the buyer's
			column.Field = ""
		}
	}
}
