package demo

import (
	"time"

	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

// studioWeek has a recent order for each thing that can happen to one. Each note says which.
func studioWeek(now time.Time, terms *studioTerms) []sale {
	posted := func(note string) orders.Input { return orders.Input{Note: &note, ShippingMethodID: terms.regular} }
	onDelivery := func(note string) orders.Input {
		return orders.Input{Note: &note, ShippingMethodID: terms.regular, CashOnDelivery: new(true)}
	}
	week := []sale{{
		items: items{item("KAOS-L-BIRU", 2)}, status: models.OrderCompleted,
		terms: posted("One shirt came back damaged, and was refunded."), then: []step{takeBack(1, "Damaged in the post", false), refundOneByHand},
	}, {
		items: items{item("KAOS-S-MERAH", 1), item("BUKU-FOTO", 1)}, status: models.OrderShipped,
		terms: posted("The shirt came back, and has not been refunded."), then: []step{takeBack(1, "Too small", true)},
	}, {
		items: items{item("KAOS-M-BIRU", 3)}, status: models.OrderPending,
		terms: onDelivery("One shirt was refused at the door, so less is due."), then: []step{ship(3, ""), takeBack(1, "Refused at the door", true)},
	}, {
		items: items{item("KAOS-M-MERAH", 6), item("BUKU-FOTO", 2)}, status: models.OrderPaid,
		terms: posted("Two parcels have left, and the books are still to send."), then: []step{ship(4, "A"), ship(2, "B")},
	}, {
		items: items{item("KAOS-L-MERAH", 2), item("BUKU-FOTO", 1), item("SESI-WISUDA", 1)}, status: models.OrderPaid,
		terms: orders.Input{
			Note: new("A voucher, two tax rates and a bill to an office."), VoucherCode: new("HEMAT10"),
			ShippingMethodID: terms.sameDay, BillingAddress: towns[1].address("PT Contoh Fiktif", 300),
		},
	}, {
		items: items{item("SESI-PREWED", 1)}, status: models.OrderPending,
		terms: orders.Input{Note: new("A deposit is paid."), VoucherCode: new("KENALAN")}, then: []step{deposit(1_000_000 * rupiah)},
	}, {
		items: items{item("KAOS-S-BIRU", 1)}, status: models.OrderPending,
		terms: orders.Input{Note: new("Edited to add a shirt and a book."), VoucherCode: new("GRATISONGKIR"), ShippingMethodID: terms.regular},
		then:  []step{editTo(2, item("BUKU-FOTO", 1))},
	}, {
		items: items{item("KAOS-M-MERAH", 1), item("CETAK-10R", 4)}, status: models.OrderPending,
		terms: onDelivery("Ready to ship, and to be paid on delivery."),
	}}
	for i := range week {
		week[i].customer, week[i].placed = resident(i, i%len(towns)), now.Add(time.Duration(i-len(week))*9*time.Hour)
	}
	return week
}
