package orderfiles

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// WebToffee's export has a row for each order. It packs each line in a cell, as in name:Mug|sku:M1|quantity:2|total:9.00,
// and its refunds and coupons in one cell each. It escapes nothing, so a part ends only where a known name follows.
var (
	packedName = regexp.MustCompile(`(?:^|\|)(name|product_id|sku|quantity|total|sub_total|tax|tax_data|refunded|_variation_id|meta|amount|reason|date|code):`)
	nextInList = regexp.MustCompile(`;(amount|code):`)
)

// unpack keeps the first part of each name, since a line's own metadata comes last.
func unpack(cell string) map[string]string {
	parts := map[string]string{}
	names := packedName.FindAllStringSubmatchIndex(cell, -1)
	for i, at := range names {
		end := len(cell)
		if i+1 < len(names) {
			end = names[i+1][0]
		}
		if name := cell[at[2]:at[3]]; parts[name] == "" {
			parts[name] = strings.TrimSpace(cell[at[1]:end])
		}
	}
	return parts
}

func unpackList(cell string) (list []map[string]string) {
	for entry := range strings.SplitSeq(nextInList.ReplaceAllString(cell, "\n$1:"), "\n") {
		if entry != "" {
			list = append(list, unpack(entry))
		}
	}
	return list
}

// unpackOrder returns the row, cleaned, and after it one for each line and refund that is packed in it.
func unpackOrder(r *reading, read row) []row {
	var codes []string
	for _, coupon := range unpackList(read.Cells["coupon_items"]) {
		codes = append(codes, coupon["code"])
	}
	read.Cells["voucher_code"] = cmp.Or(read.Cells["voucher_code"], strings.Join(codes, ", "))
	rows := []row{read}
	for _, cell := range read.All["line_items"] {
		if cell != "" {
			rows = append(rows, unpackLine(r, read.Line, cell))
		}
	}
	for _, parts := range unpackList(read.Cells["refund_items"]) {
		refund := spreadsheets.NewRow(read.Line)
		refund.Cells["refunded_at"] = parts["date"]
		cleanOrderCells(r, refund)
		r.SetMoney(refund, "refund", packedAmount(r, read.Line, "refund_items", strings.TrimPrefix(parts["amount"], "-")))
		rows = append(rows, refund)
	}
	shipping, isPlain := r.Rounded(read.Cells["shipping"])
	if isPlain = isPlain && shipping >= 0 && read.Cells["line_items"] != ""; isPlain {
		delete(read.Cells, "shipping")
	}
	if cleanOrderCells(r, read); isPlain {
		r.SetMoney(read, "shipping", shipping)
	}
	return rows
}

// unpackLine takes the line's total before its discount, which older versions do not export.
func unpackLine(r *reading, line int, cell string) row {
	parts, read := unpack(cell), spreadsheets.NewRow(line)
	read.Cells["item_name"], read.Cells["sku"], read.Cells["quantity"] = parts["name"], parts["sku"], parts["quantity"]
	cleanOrderCells(r, read)
	net := packedAmount(r, line, "line_items", parts["total"])
	gross := max(net, packedAmount(r, line, "line_items", cmp.Or(parts["sub_total"], "0")))
	r.SetMoney(read, "line_total", gross)
	if gross > net {
		r.SetMoney(read, "line_discount", gross-net)
	}
	return read
}

func packedAmount(r *reading, line int, field, text string) models.Money {
	amount, ok := r.Rounded(text)
	if !ok || amount < 0 {
		r.Problem(line, models.Invalid(field, "has no amount that can be read; it should be like name:Mug|quantity:2|total:9.00, or amount:9.00|date:2026-01-31").
			Because("PACKED_CELL", nil))
		return 0
	}
	return amount
}
