package statementfiles

import (
	"slices"
	"strings"
	"unicode"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
)

// meaning is what the words in a row's type say about it.
type meaning uint8

const (
	moneyIn meaning = 1 << iota
	moneyOut
	onlyFee
	refund
	// outgoingPayment is one that the shop made to someone else.
	outgoingPayment
	withdrawal
	topUp
	// reversal undoes what the other words say.
	reversal
)

func (m meaning) has(anyOf meaning) bool { return m&anyOf != 0 }

var typeWords = wordsFor(map[meaning]string{
	onlyFee:         "fee fees mdr vat tax biaya ppn pajak",
	refund:          "refund refunds chargeback dispute pengembalian",
	outgoingPayment: "disbursement",
	withdrawal:      "payout payouts withdrawal withdraw penarikan pencairan",
	topUp:           "topup top",
	reversal:        "reversal reversed failure cancel won release",
})

// directions are matched against a whole cell, because "credit card" is no direction.
var directions = wordsFor(map[meaning]string{
	moneyIn:  "cr c k kr credit kredit in moneyin masuk",
	moneyOut: "db dr d debit debet out moneyout keluar",
})

// unmovedStatuses are matched against a status's first word, because a payment that is REFUND_PENDING was paid.
var unmovedStatuses = strings.Fields(`pending failed failure fail expired expire cancelled canceled cancel denied deny declined rejected
	void voided unpaid authorize authorized uncaptured incomplete requires awaiting waiting not
	tertunda menunggu gagal kedaluwarsa kadaluarsa kadaluwarsa batal dibatalkan ditolak belum tidak`)

// The labels of the totals that banks put around the movements have one of the first words, and then any of either list.
var (
	summaryStarts = strings.Fields("saldo mutasi total totals subtotal sub grand jumlah opening closing starting beginning ending balance sum")
	summaryWords  = append(strings.Fields("awal akhir kredit debet debit credit credits debits transaksi transaction transactions amount rows baris cr db"), summaryStarts...)
)

var balanceLabels = []string{"saldo awal", "saldo akhir", "opening balance", "closing balance", "starting balance", "ending balance"}

func wordsFor(lists map[meaning]string) map[string]meaning {
	words := map[string]meaning{}
	for means, list := range lists {
		for word := range strings.FieldsSeq(list) {
			words[word] = means
		}
	}
	return words
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

func directionOf(cell string) meaning {
	if cell == "" {
		return 0
	}
	return directions[strings.Join(wordsOf(cell), "")]
}

func (l *layout) meaningOf(cells record) (all meaning) {
	for _, place := range l.kind {
		words := wordsOf(cells.at(place))
		means := directions[strings.Join(words, "")]
		for _, word := range words {
			if means.has(onlyFee) && typeWords[word] == refund { // a "fee refund", unlike a "refund fee"
				means |= reversal
			}
			means |= typeWords[word]
		}
		all |= means
	}
	return all
}

func (l *layout) movedNothing(cells record) bool {
	for _, place := range l.status {
		if words := wordsOf(cells.at(place)); len(words) > 0 && slices.Contains(unmovedStatuses, words[0]) {
			return words[0] != "pending" || !l.pendingHasMoved
		}
	}
	date, _ := cells.first(l.date)
	return strings.EqualFold(date, "PEND") // BCA has not booked it yet
}

// isRemark reports whether a row is a balance, a total, a note or the header again.
func (l *layout) isRemark(cells record) bool {
	description, _ := cells.first(l.description)
	if slices.ContainsFunc(balanceLabels, func(label string) bool { return strings.EqualFold(label, description) }) {
		return true
	}
	date, place := cells.first(l.date)
	if date != "" && spreadsheets.IsDigit(date[0]) && !isSummaryLabel(cells) {
		return false
	}
	if dayText, _ := spreadsheets.CutClock(date); spreadsheets.ParseDay(dayText) != (spreadsheets.WrittenDay{}) {
		return false
	}
	amount, _ := cells.first(l.money)
	return amount == "" || isSummaryLabel(cells) || (date != "" && date == strings.TrimSpace(l.titles[place]))
}

// isSummaryLabel looks at the first filled cell, up to any number in it, as in "Saldo Akhir : 1,200.00".
func isSummaryLabel(cells record) bool {
	label := cells[slices.IndexFunc(cells, spreadsheets.IsFilled)]
	if end := strings.IndexAny(label, ":=(0123456789"); end >= 0 {
		label = label[:end]
	}
	if slices.Contains(cells, "=") && directionOf(label) != 0 { // BCA's "Kredit,=,500.00"
		return true
	}
	words := wordsOf(label)
	return len(words) > 0 && slices.Contains(summaryStarts, words[0]) &&
		!slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(summaryWords, word) })
}
