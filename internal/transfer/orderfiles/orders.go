// Package orderfiles reads orders that were placed in another system. The package pastorders stores them.
package orderfiles

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/transfer/pastorders"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

type (
	row     = spreadsheets.Row
	reading = spreadsheets.Reading
	table   = spreadsheets.Table
)

// Kind reads history, as docs/order-history.md describes. An order that the shop has already is never changed.
var Kind = spreadsheets.Kind{
	Name: "orders", Fields: orderFields, Aside: orderAside, Settle: settleOrderColumns,
	Group: groupOrders, Rank: rankOrder, Clean: cleanOrder, Plan: planOrders, CountsGroups: true,
}

// numberKey is the same however a spreadsheet has written a number.
func numberKey(read row) string {
	text := cmp.Or(read.Cells["number"], read.Cells["order_id"])
	if plain := pastorders.PlainNumber(text); plain != 0 {
		return strconv.Itoa(plain)
	}
	if spreadsheets.IsBlankWord(text) {
		return ""
	}
	return strings.TrimLeft(input.Fold(text), "# 0")
}

// rankOrder has the highest number stored first. A sale between two batches then takes no number that a later row has.
func rankOrder(read row) int { return pastorders.PlainNumber(numberKey(read)) }

// groupOrders goes by the number and the day, since some shops count from 1 again each day or month.
// A row without a date is a further line of the order above it.
func groupOrders(read row) (keys []string, continues bool) {
	number, day := numberKey(read), writtenDayOf(read)
	switch {
	case read.Cells["import_key"] != "":
		return []string{read.Cells["import_key"]}, false
	case cmp.Or(read.Cells["placed_at"], read.Cells["paid_at"]) == "":
		return nil, number != "" || read.Cells["customer_name"] == ""
	case number == "":
		return nil, false
	}
	return []string{fmt.Sprint(number, day)}, false
}

func cleanOrder(r *reading, rows []row) (clean []row) {
	first, earlier := rows[0], r.Faults
	number, day := numberKey(first), r.Dates.Ordered(writtenDayOf(first))
	checkOneOrder(r, rows)
	if day.EitherOrder && r.Dates.AssumesDayFirst() {
		r.Note(first.Line, models.Invalid("placed_at", "is read with the day first; if the month comes first, pass --date-order month-first").Because("DAY_FIRST_ASSUMED", nil))
	}
	for _, read := range rows {
		if r.CheckCurrency(read) {
			clean = append(clean, unpackOrder(r, read)...)
		}
	}
	if r.Faults > earlier {
		return nil
	}
	order := newSheetOrder(clean, r.Format.Currency)
	recordsPayments := r.Columns.Has("payment_status") || r.Columns.Has("amount_paid") || r.Columns.Has("paid_at")
	if recordsPayments && order.text("status", "payment_status", "amount_paid", "amount_due", "paid_at") == "" {
		first.Cells["payment_status"] = "unpaid"
	}
	if _, err := order.record(""); err != nil {
		r.Problem(first.Line, err)
		return nil
	}
	key := first.Cells["import_key"]
	if key == "" {
		key = newImportKey(r, order, number, day)
	}
	_, err := input.Line("import_key", key, input.MaxName)
	r.Problem(first.Line, err)
	r.CheckUnique(first, "number", key)
	for _, read := range clean {
		read.Cells["import_key"] = key
	}
	return clean
}

// checkOneOrder finds rows that have fallen together and are not one order's.
func checkOneOrder(r *reading, rows []row) {
	first := rows[0]
	if first.Cells["number"] != "" {
		r.CheckNotShortened(first, "number")
	} else {
		r.CheckNotShortened(first, "order_id")
	}
	for i, read := range rows {
		r.CheckNotShortened(read, "sku")
		switch number := numberKey(read); {
		case !r.Columns.Has("placed_at") && !r.Columns.Has("paid_at"):
			r.Problem(read.Line, errNoDateColumn)
		case i == 0 && cmp.Or(read.Cells["placed_at"], read.Cells["paid_at"]) == "", number != "" && number != numberKey(first):
			r.Problem(read.Line, errNoOrderDate)
		case i > 0 && (read.Cells["line_items"] != "" || isAnotherOrder(first, read)):
			r.Problem(read.Line, spreadsheets.Repeated("number", first.Line))
		}
	}
}

var (
	errNoOrderDate  = models.Invalid("placed_at", "an order needs a date").Because("EMPTY", nil)
	errNoDateColumn = models.Invalid("placed_at", "no column is read as the order's date; name one with --map TITLE=placed_at").Because("NO_DATE_COLUMN", nil)
)

// isAnotherOrder is for a row with the first one's number and day.
func isAnotherOrder(first, read row) bool {
	differs := func(field string) bool {
		return first.Cells[field] != "" && read.Cells[field] != "" && input.Fold(first.Cells[field]) != input.Fold(read.Cells[field])
	}
	return differs("customer_email") || differs("customer_name") || (differs("total") && !orderRow(read).isLine())
}

// newImportKey is a digest of the number and the day. An order without a number goes by what it holds, and by how many such came before it.
func newImportKey(r *reading, order *sheetOrder, number string, day spreadsheets.WrittenDay) string {
	identity := fmt.Sprintf("%d-%d-%d\n%s", day.Year, day.Month, day.Day, number)
	if number == "" {
		identity += input.Fold(order.text("customer_name", "customer_email", "customer_phone", "billing_name", "shipping_name"))
		for _, row := range order.rows {
			identity += fmt.Sprintln("", input.Fold(cmp.Or(row.Cells["item_name"], row.Cells["sku"])), row.quantity(), row.amount("unit_price"), row.amount("line_total"), row.amount("total"))
		}
		r.Claimed[spreadsheets.Digest(identity)]++
		identity += fmt.Sprint(r.Claimed[spreadsheets.Digest(identity)])
	} else if line := r.Claim(row(order.rows[0]), "number alone", number); line != 0 {
		r.Note(order.rows[0].Line, models.Invalid("number", "is also on line %d with another day, so these are two orders", line).
			Because("NUMBER_AGAIN", models.Details{"line": line}))
	}
	sum := sha256.Sum256([]byte(identity))
	return fmt.Sprintf("k%x", sum[:12])
}

func planOrders(ctx context.Context, t *table) (steps []spreadsheets.Step, err error) {
	tenant := models.CallerFrom(ctx).Tenant
	sheets, records := make([]*sheetOrder, len(t.Groups)), make([]pastorders.Record, len(t.Groups))
	for i, rows := range t.Groups {
		sheets[i] = newSheetOrder(rows, tenant.Currency)
		if records[i], err = sheets[i].record(homeCountry(tenant)); err != nil {
			return nil, err
		}
	}
	twins, err := pastorders.Twins(ctx, records)
	if err != nil {
		return nil, err
	}
	var built []*pastorders.Order
	for i, record := range records {
		line := t.Groups[i][0].Line
		if twins[i] != nil {
			noteIfDifferent(t, line, record, *twins[i], tenant.Currency)
			continue
		}
		order, err := pastorders.Build(ctx, record)
		if _, refused := errors.AsType[*models.Error](err); refused {
			t.Problem(line, err)
			continue
		} else if err != nil {
			return nil, err
		}
		for _, remark := range sheets[i].remarks {
			t.Note(line, remark)
		}
		built, steps = append(built, order), append(steps, spreadsheets.Step{Creates: true})
	}
	if built != nil {
		steps[0].Apply = func(ctx context.Context) error { return pastorders.Store(ctx, built) }
	}
	return steps, nil
}

// noteIfDifferent leaves out Niaga's own exports, of which the one by lines has no delivery charge.
func noteIfDifferent(t *table, line int, record pastorders.Record, stored models.Money, currency string) {
	if record.ID == "" && record.Total != stored {
		t.Note(line, models.Invalid("total", "the shop has this order already with a total of %s, and keeps it as it is", stored.Major(currency)).
			Because("IMPORTED_OTHERWISE", models.Details{"amount": stored}))
	}
}

func homeCountry(tenant *models.Tenant) string {
	if tenant.Address != nil {
		return tenant.Address.Country
	}
	return input.HomeCountry(tenant.Currency)
}
