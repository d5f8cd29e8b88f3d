package orderfiles

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// standing is what some words say of an order's money, or of its goods.
type standing int

const (
	unsaid standing = iota
	unpaid
	partlyPaid
	paid
	partlyRefunded
	refunded
	// voided is a payment that was given up before any money moved.
	voided
	// waiting goods are still to be sent, and fulfilled ones have left in a system that has no later status.
	waiting
	shipped
	fulfilled
	completed
	cancelled
)

// vocabulary has phrases in lower case, with only their letters.
type vocabulary map[string]standing

func newVocabulary(lists map[standing]string) vocabulary {
	words := vocabulary{}
	for meaning, list := range lists {
		for word := range strings.FieldsSeq(list) {
			words[word] = meaning
		}
	}
	return words
}

var (
	moneyWords = newVocabulary(map[standing]string{
		unpaid: `unpaid notpaid pending pendingpayment paymentpending awaitingpayment authorized authorised onhold holded due overdue outstanding
			awaitingbankwirepayment awaitingcheckpayment paymentreview suspectedfraud no false belum belumbayar belumdibayar belumlunas menunggupembayaran tertunda hutang utang piutang tempo tidak`,
		partlyPaid: `partiallypaid partlypaid partial partialpayment deposit dp sebagian dibayarsebagian cicil cicilan`,
		paid: `paid fullypaid paidinfull payment paymentaccepted captured settled settlement success successful succeeded complete completed received yes true
			lunas sudahlunas sudah bayar sudahbayar sudahdibayar dibayar terbayar sukses berhasil ya`,
		partlyRefunded: `partiallyrefunded partlyrefunded partialrefund dikembalikansebagian`,
		refunded:       `refunded fullyrefunded refund returned dikembalikan danadikembalikan pengembaliandana pengembalianbarangdana retur`,
		voided:         `voided void expired failed paymenterror declined cancelled canceled gagal batal dibatalkan kedaluwarsa kadaluarsa`,
	})

	goodsWords = newVocabulary(map[standing]string{
		waiting: `unfulfilled notfulfilled unshipped notshipped partiallyfulfilled partiallyshipped processing inprogress processinginprogress confirmed new open packed
			toship readytoship awaitingshipment awaitingfulfillment awaitingpickup scheduled restocked baru proses diproses sedangdiproses dikemas
			sedangdikemas perludikirim siapdikirim siapkirim belumdikirim menunggukonfirmasi menunggupickup pembayaranterverifikasi pembatalandiajukan`,
		shipped:   `shipped sent dispatched intransit outfordelivery dikirim sedangdikirim telahdikirim sudahdikirim dalampengiriman`,
		fulfilled: `fulfilled`,
		completed: `completed complete delivered done finished closed archived pickedup collected success successful
			selesai diterima tiba sampai terkirim diambil sukses berhasil`,
		cancelled: `cancelled canceled failed void voided expired rejected declined draft checkoutdraft incomplete trash
			batal dibatalkan ditolak gagal kedaluwarsa kadaluarsa`,
	})

	// shippingWords mean something else in a column that is not only about goods.
	shippingWords = newVocabulary(map[standing]string{waiting: `pending partial onhold no false belum sebagian tidak`, fulfilled: `yes true sudah ya`})

	// sentenceStarts decide a status whatever follows them, as in "Dibatalkan oleh pembeli".
	sentenceStarts = newVocabulary(map[standing]string{cancelled: `cancelled canceled dibatalkan ditolak`, completed: `selesai diterima`})
)

// meaningOf reads a cell by the first vocabulary that has it, in any case and punctuation.
func meaningOf(cell string, vocabularies ...vocabulary) standing {
	words := strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) > 1 && slices.Contains([]string{"wc", "order", "pesanan", "transaksi"}, words[0]) {
		words = words[1:]
	}
	for _, known := range vocabularies {
		if meaning := known[strings.Join(words, "")]; meaning != unsaid {
			return meaning
		}
	}
	if len(words) > 1 {
		return sentenceStarts[words[0]]
	}
	return unsaid
}

// standings reads an order's three columns of status. One that is about money or goods alone outranks the general one.
func (o *sheetOrder) standings() (money, goods standing, _ error) {
	var read [3]standing
	for i, column := range []struct {
		field        string
		vocabularies []vocabulary
	}{
		{"status", []vocabulary{goodsWords, moneyWords}},
		{"payment_status", []vocabulary{moneyWords}},
		{"fulfilment_status", []vocabulary{shippingWords, goodsWords}},
	} {
		cell := o.text(column.field)
		if read[i] = meaningOf(cell, column.vocabularies...); read[i] == unsaid && cell != "" {
			return 0, 0, models.Invalid(column.field, "%.40q is not a status that Niaga knows; write one such as unpaid, paid, processing, shipped, completed, cancelled or refunded", cell).
				Because("UNKNOWN_STATUS", models.Details{"text": spreadsheets.Quoted(cell)})
		}
	}
	general, money, goods := read[0], read[1], read[2]
	switch {
	case general == cancelled, money == cancelled, o.time("cancelled_at") != 0:
		goods = cancelled
	case general == completed && goods != cancelled:
		goods = completed
	case general >= waiting:
		goods = cmp.Or(goods, general)
	default:
		money = cmp.Or(money, general)
	}
	if money >= waiting {
		money = unsaid
	}
	return money, o.goodsByOtherSigns(money, goods), nil
}

func (o *sheetOrder) goodsByOtherSigns(money, goods standing) standing {
	switch {
	case money == voided && (goods == unsaid || goods == waiting):
		return cancelled
	case goods != unsaid:
		return goods
	case o.niagaID() != "": // Niaga has a status for all that has left
		return waiting
	case o.time("completed_at") != 0:
		return completed
	case o.time("shipped_at") != 0:
		return fulfilled
	}
	return unsaid
}

// statusOf takes a paid order of whose goods nothing is said to be over, so that years of history do not wait to be sent.
func statusOf(goods standing, isPaid, isRefunded bool) models.OrderStatus {
	switch {
	case goods == cancelled:
		return models.OrderCancelled
	case goods == completed, goods == fulfilled && isPaid, goods == unsaid && isPaid && !isRefunded:
		return models.OrderCompleted
	case goods == shipped, goods == fulfilled:
		return models.OrderShipped
	}
	return models.OrderPending
}
