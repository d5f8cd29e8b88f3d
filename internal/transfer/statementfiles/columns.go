package statementfiles

import (
	"regexp"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// knownColumns has each column's titles as titleKey leaves them. Where a file has several, the earlier is preferred.
var knownColumns = []column{
	{"date", strings.Fields(`createddateiso createdutc createddateutc dateutc date tanggal tgl tanggaltransaksi tgltransaksi tgltran
		transactiondate settlementtime date&time dateandtime datetime date/time tanggal&waktu tanggaldanwaktu timestamp created createdat
		createddate postdate postingdate tanggalposting paymentdate paidat settlementdate valuedate valdate tglefektif`)},
	{"reference", strings.Fields(`reference referenceid externalid orderid referenceno referencenumber ref refno referensi noreferensi
		nomorreferensi noref idpesanan paymentintentid paymentintent source sourceid refundid disputeid chargeid paymentrequestid paymentid
		productid transactionid idtransaksi notransaksi invoiceid channelreference journalno nojurnal balancetransactionid id`)},
	{"description", strings.Fields(`description keterangan deskripsi uraian uraiantransaksi rinciantransaksi desktran remarks remark
		remarkcustom additionaldesc details narrative memo berita catatan note notes`)},
	{"amount", strings.Fields(`gross grossamount transactionamount totalamount jumlah jumlahtransaksi nominal nominaltransaksi mutasi bruto`)},
	{"fee", strings.Fields(`fees feeamount mdr mdrfee mdramount transactionfee adminfee biaya biayaadmin biayatransaksi biayamdr`)},
	{"total_fee", strings.Fields(`totalfees totalfeeamount totalbiaya`)},
	{"fee_tax", strings.Fields(`vat vatamount totalvat totalvatamount ppn taxesonfee`)},
	{"net", strings.Fields(`netamount nett nettamount settlementamount neto netto jumlahbersih`)},
	{"debit", strings.Fields(`debet debitamount mutasidebet mutasidebit moneyout keluar uangkeluar danakeluar pengeluaran`)},
	{"credit", strings.Fields(`kredit creditamount mutasikredit moneyin masuk uangmasuk danamasuk pemasukan`)},
	{"direction", strings.Fields(`debitorcredit debit/credit credit/debit debet/kredit debit/kredit db/cr cr/db dr/cr cr/dr d/k d/c dk dbcr cashflow`)},
	{"currency", strings.Fields(`ccy currencycode matauang`)},
	{"type", strings.Fields(`reportingcategory transactiontype linetype tipe tipetransaksi jenis jenistransaksi`)},
	{"status", strings.Fields(`transactionstatus paymentstatus statustransaksi`)},
	{"time", strings.Fields(`transactiontime jam waktu waktutransaksi`)},
	{"time_zone", strings.Fields(`zonawaktu`)},
	{"available_on", strings.Fields(`availableonutc`)},
}

var (
	// otherUnit marks a title such as "MDR (%)", whose numbers are not money in major units.
	otherUnit   = regexp.MustCompile(`(?i)%|\b(cents?|minor)\b`)
	chargeTitle = regexp.MustCompile(`fee|tax|vat|wht|biaya|pajak|pph`)
)

// record is the cells of one row.
type record []string

// at returns a cell without what keeps a spreadsheet from changing it, as in '0123 and ="0123".
func (r record) at(place int) string {
	if place >= len(r) {
		return ""
	}
	cell := strings.TrimSpace(r[place])
	if inner, wrapped := strings.CutPrefix(cell, `="`); wrapped {
		cell = strings.TrimSuffix(inner, `"`)
	}
	return strings.TrimSpace(strings.TrimPrefix(cell, "'"))
}

// first returns the first of these cells that is filled, and its place.
func (r record) first(places []int) (cell string, place int) {
	for _, place := range places {
		if cell := r.at(place); cell != "" && cell != "-" {
			return cell, place
		}
	}
	return "", 0
}

// layout holds the places of a statement's columns, the preferred one first.
type layout struct {
	header
	date, time, zone, reference, description, currency, kind, status, direction []int
	amount, debit, credit, net, fee, feeTax                                     []int
	// money is every column that holds an amount.
	money []int
	// untitledDirection is BCA's column of CR and DB, which follows the amount and has no title.
	untitledDirection []int
	// hasOtherCharges is set by a column that is not read and may explain a net amount, such as a withholding tax.
	hasOtherCharges bool
	// pendingHasMoved is for Stripe, where a pending amount is in the balance but cannot be paid out yet.
	pendingHasMoved bool
}

func newLayout(head header) (*layout, error) {
	if head.known == 0 {
		return nil, spreadsheets.NoHeader("date", "reference", "description", "amount")
	}
	places, err := placesByName(head)
	if err != nil {
		return nil, err
	}
	l := &layout{
		header: head, date: slices.Concat(places["date"], places["time"]), time: places["time"], zone: places["time_zone"],
		reference: places["reference"], description: places["description"], currency: places["currency"],
		kind: places["type"], status: places["status"], direction: places["direction"],
		amount: places["amount"], debit: places["debit"], credit: places["credit"], net: places["net"], fee: places["fee"],
		pendingHasMoved: len(places["available_on"]) > 0,
	}
	if total := places["total_fee"]; len(total) > 0 {
		l.fee = total
	}
	if len(l.fee) > 0 { // with no fee beside it, a tax is more likely the one on the sale
		l.feeTax = places["fee_tax"]
	}
	l.money = slices.Concat(l.amount, l.debit, l.credit, l.net, l.fee, l.feeTax)
	l.hasOtherCharges = slices.ContainsFunc(places[""], func(place int) bool { return chargeTitle.MatchString(titleKey(head.titles[place])) })
	if len(l.amount) > 0 {
		if next := l.amount[0] + 1; next < len(head.titles) && !spreadsheets.IsFilled(head.titles[next]) {
			l.untitledDirection, l.width = []int{next}, max(l.width, next+1)
		}
	}
	switch twoSided := len(l.debit)+len(l.credit) > 0; {
	case len(l.date) == 0:
		return nil, missingColumn("date")
	case len(l.amount) == 0 && len(l.net) == 0 && !twoSided:
		return nil, missingColumn("amount")
	case len(l.amount) > 0 && twoSided:
		return nil, spreadsheets.ColumnTwice("amount")
	}
	return l, nil
}

func missingColumn(name string) error {
	return models.Invalid(name, "the header has no column for the %s; give one the title %q", name, name).
		Because("COLUMN_MISSING", models.Details{"name": name})
}

// placesByName files the columns that are not read under "". It refuses two that could contradict each other.
func placesByName(head header) (map[string][]int, error) {
	places, keys := map[string][]int{}, make([]string, len(head.titles))
	for place, name := range head.names {
		if keys[place] = titleKey(head.titles[place]); !otherUnit.MatchString(head.titles[place]) {
			places[name] = append(places[name], place)
		}
	}
	for _, column := range knownColumns {
		found := places[column.name]
		slices.SortStableFunc(found, func(a, b int) int {
			return slices.Index(column.aliases, keys[a]) - slices.Index(column.aliases, keys[b])
		})
		for i := 1; i < len(found); i++ {
			switch column.name {
			case "amount", "net", "debit", "credit", "total_fee", "currency", "direction":
				return nil, spreadsheets.ColumnTwice(column.name)
			case "date", "fee", "fee_tax":
				if strings.EqualFold(head.titles[found[i-1]], head.titles[found[i]]) {
					return nil, spreadsheets.ColumnTwice(column.name)
				}
			}
		}
	}
	return places, nil
}
