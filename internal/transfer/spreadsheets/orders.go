package spreadsheets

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
	"github.com/niaga-api/niaga/models"
)

// Orders are history, as docs/order-history.md describes. One that the shop has already is never changed.
var Orders = Kind{
	Name: "orders", fields: orderFields, aside: orderAside, settle: settleOrderColumns,
	group: groupOrders, rank: rankOrder, clean: cleanOrder, plan: planOrders, countsGroups: true,
}

// numberKey is the same however a spreadsheet has written a number.
func numberKey(read row) string {
	text := cmp.Or(read.cells["number"], read.cells["order_id"])
	if plain := pastorders.PlainNumber(text); plain != 0 {
		return strconv.Itoa(plain)
	}
	if isBlankWord(text) {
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
	case read.cells["import_key"] != "":
		return []string{read.cells["import_key"]}, false
	case cmp.Or(read.cells["placed_at"], read.cells["paid_at"]) == "":
		return nil, number != "" || read.cells["customer_name"] == ""
	case number == "":
		return nil, false
	}
	return []string{fmt.Sprint(number, day)}, false
}

func cleanOrder(r *reading, rows []row) (clean []row) {
	first, earlier := rows[0], r.faults
	number, day := numberKey(first), r.dates.ordered(writtenDayOf(first))
	r.checkOneOrder(rows)
	if day.eitherOrder && r.dates.assumesDayFirst() {
		r.note(first.line, models.Invalid("placed_at", "is read with the day first; if the month comes first, pass --date-order month-first").Because("DAY_FIRST_ASSUMED", nil))
	}
	for _, read := range rows {
		if r.checkCurrency(read) {
			clean = append(clean, r.unpackOrder(read)...)
		}
	}
	if r.faults > earlier {
		return nil
	}
	order := newSheetOrder(clean, r.format.Currency)
	recordsPayments := r.columns.has("payment_status") || r.columns.has("amount_paid") || r.columns.has("paid_at")
	if recordsPayments && order.text("status", "payment_status", "amount_paid", "amount_due", "paid_at") == "" {
		first.cells["payment_status"] = "unpaid"
	}
	if _, err := order.record(""); err != nil {
		r.problem(first.line, err)
		return nil
	}
	key := first.cells["import_key"]
	if key == "" {
		key = r.newImportKey(order, number, day)
	}
	_, err := input.Line("import_key", key, input.MaxName)
	r.problem(first.line, err)
	r.checkUnique(first, "number", key)
	for _, read := range clean {
		read.cells["import_key"] = key
	}
	return clean
}

// checkOneOrder finds rows that have fallen together and are not one order's.
func (r *reading) checkOneOrder(rows []row) {
	first := rows[0]
	if first.cells["number"] != "" {
		r.checkNotShortened(first, "number")
	} else {
		r.checkNotShortened(first, "order_id")
	}
	for i, read := range rows {
		r.checkNotShortened(read, "sku")
		switch number := numberKey(read); {
		case !r.columns.has("placed_at") && !r.columns.has("paid_at"):
			r.problem(read.line, errNoDateColumn)
		case i == 0 && cmp.Or(read.cells["placed_at"], read.cells["paid_at"]) == "", number != "" && number != numberKey(first):
			r.problem(read.line, errNoOrderDate)
		case i > 0 && (read.cells["line_items"] != "" || isAnotherOrder(first, read)):
			r.problem(read.line, repeated("number", first.line))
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
		return first.cells[field] != "" && read.cells[field] != "" && input.Fold(first.cells[field]) != input.Fold(read.cells[field])
	}
	return differs("customer_email") || differs("customer_name") || (differs("total") && !orderRow(read).isLine())
}

// newImportKey is a digest of the number and the day. An order without a number goes by what it holds, and by how many such came before it.
func (r *reading) newImportKey(order *sheetOrder, number string, day writtenDay) string {
	identity := fmt.Sprintf("%d-%d-%d\n%s", day.year, day.month, day.day, number)
	if number == "" {
		identity += input.Fold(order.text("customer_name", "customer_email", "customer_phone", "billing_name", "shipping_name"))
		for _, row := range order.rows {
			identity += fmt.Sprintln("", input.Fold(cmp.Or(row.cells["item_name"], row.cells["sku"])), row.quantity(), row.amount("unit_price"), row.amount("line_total"), row.amount("total"))
		}
		r.claimed[digest(identity)]++
		identity += fmt.Sprint(r.claimed[digest(identity)])
	} else if line := r.claim(row(order.rows[0]), "number alone", number); line != 0 {
		r.note(order.rows[0].line, models.Invalid("number", "is also on line %d with another day, so these are two orders", line).
			Because("NUMBER_AGAIN", models.Details{"line": line}))
	}
	sum := sha256.Sum256([]byte(identity))
	return fmt.Sprintf("k%x", sum[:12])
}

func planOrders(ctx context.Context, t *table) (steps []step, err error) {
	tenant := models.CallerFrom(ctx).Tenant
	sheets, records := make([]*sheetOrder, len(t.groups)), make([]pastorders.Record, len(t.groups))
	for i, rows := range t.groups {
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
		line := t.groups[i][0].line
		if twins[i] != nil {
			t.noteIfDifferent(line, record, *twins[i], tenant.Currency)
			continue
		}
		order, err := pastorders.Build(ctx, record)
		if _, refused := errors.AsType[*models.Error](err); refused {
			t.problem(line, err)
			continue
		} else if err != nil {
			return nil, err
		}
		for _, remark := range sheets[i].remarks {
			t.note(line, remark)
		}
		built, steps = append(built, order), append(steps, step{creates: true})
	}
	if built != nil {
		steps[0].apply = func(ctx context.Context) error { return pastorders.Store(ctx, built) }
	}
	return steps, nil
}

// noteIfDifferent leaves out Niaga's own exports, of which the one by lines has no delivery charge.
func (t *table) noteIfDifferent(line int, record pastorders.Record, stored models.Money, currency string) {
	if record.ID == "" && record.Total != stored {
		t.note(line, models.Invalid("total", "the shop has this order already with a total of %s, and keeps it as it is", stored.Major(currency)).
			Because("IMPORTED_OTHERWISE", models.Details{"amount": stored}))
	}
}

func homeCountry(tenant *models.Tenant) string {
	if tenant.Address != nil {
		return tenant.Address.Country
	}
	return input.HomeCountry(tenant.Currency)
}
