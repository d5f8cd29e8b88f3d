package fakeprovider

import (
	"slices"
	"time"
)

// Line is one line of a provider's statement.
type Line struct {
	// Type, Status and FeeStatus are the provider's own words. An empty status is that of success.
	Type, Status, FeeStatus string
	// Reference is the shop's name for what the line is about. ProductID and RequestID are the provider's.
	Reference, ProductID, RequestID string
	// Rupiah is negative for money that left. Tax is on the fee, and is not part of it.
	Rupiah, Fee, Tax int64
	// Currency is IDR if it is empty, and At is now if it is zero.
	Currency string
	At       time.Time
}

// AddLine puts a line on the statement that belongs to none of the charges.
func (s *Server) AddLine(line Line) {
	if line.At.IsZero() {
		line.At = time.Now()
	}
	s.locked(func() { s.books.addedLines = append(s.books.addedLines, line) })
}

// AddedLines are those that a test has added, in that order.
func (b *Books) AddedLines() []Line { return b.addedLines }

// Paid lists the charges that have a payment.
func (b *Books) Paid() []*Charge {
	return slices.DeleteFunc(slices.Clone(b.charges), func(charge *Charge) bool { return charge.PaidAt.IsZero() })
}
