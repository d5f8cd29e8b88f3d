package fakeprovider

import (
	"fmt"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/gateway"
)

// Charge is a provider's record of a request for money.
type Charge struct {
	ID, Reference string
	// Bank is empty for QRIS.
	Bank     string
	Rupiah   int64
	Currency string
	// Status stays Expired when a payment is late. PaidAt is zero until there is a payment.
	Status   gateway.Status
	PaidAt   time.Time
	Reversed bool
	Refunds  []*Refund
	// Asked stays as it was sent, while Rupiah becomes what was paid. Sent is the call that made the charge.
	Asked int64
	Sent  gjson.Result
	// Chargebacks are the amounts of lost disputes, and ChargedBackAt has the time of each.
	Chargebacks   []int64
	ChargedBackAt []time.Time
	// Page is nil unless the charge is a hosted page.
	Page *Page
}

// Page is a hosted page, on which a payer may try more than once.
type Page struct {
	// Attempts are the provider's words for how each try stands, oldest first. A payment is one more.
	Attempts []string
	// Unsettled is a card payment that is only captured.
	Unsettled bool
}

// Refund is a provider's record of money given back.
type Refund struct {
	ID, Reference string
	Charge        *Charge
	Rupiah        int64
	Status        gateway.RefundStatus
	MadeAt        time.Time
}

// Books are a provider's records. A dialect has them to itself during each call.
type Books struct {
	charges    []*Charge
	refunds    []*Refund
	amounts    []int64
	addedLines []Line
}

// Open records a new charge. It never deduplicates, so that a second charge shows.
func (b *Books) Open(reference, bank string, rupiah int64) *Charge {
	charge := &Charge{ID: fmt.Sprintf("%08d", len(b.charges)+1), Reference: reference, Bank: bank, Rupiah: rupiah, Asked: rupiah, Currency: "IDR", Status: gateway.Open}
	b.charges, b.amounts = append(b.charges, charge), append(b.amounts, rupiah)
	return charge
}

// Charge finds the latest charge with this id or reference, or returns nil.
func (b *Books) Charge(name string) *Charge {
	for _, charge := range slices.Backward(b.charges) {
		if charge.ID == name || charge.Reference == name {
			return charge
		}
	}
	return nil
}

// GiveBack records a pending refund, or returns nil if the charge has too little left.
func (b *Books) GiveBack(charge *Charge, reference string, rupiah int64) *Refund {
	if rupiah <= 0 || rupiah > charge.Rupiah-charge.Refunded() {
		return nil
	}
	refund := &Refund{ID: fmt.Sprintf("%08d", len(b.refunds)+1), Reference: reference, Charge: charge, Rupiah: rupiah, Status: gateway.RefundPending, MadeAt: time.Now()}
	b.refunds, charge.Refunds = append(b.refunds, refund), append(charge.Refunds, refund)
	return refund
}

// Refund finds the refund with this id or reference, or returns nil.
func (b *Books) Refund(name string) *Refund {
	for _, refund := range b.refunds {
		if refund.ID == name || refund.Reference == name {
			return refund
		}
	}
	return nil
}

// Refunded adds up the refunds that have not failed.
func (c *Charge) Refunded() (rupiah int64) {
	for _, refund := range c.Refunds {
		if refund.Status != gateway.RefundFailed {
			rupiah += refund.Rupiah
		}
	}
	return rupiah
}
