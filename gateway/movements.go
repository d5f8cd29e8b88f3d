package gateway

import (
	"context"
	"time"

	"github.com/niaga-api/niaga/models"
)

// Lister is a Gateway that can list what moved in an account, so that its statement needs no file.
type Lister interface {
	// ListMovements returns one page of the movements in [from, until), in any order that stays the same.
	// The cursor is empty for the first page, and next is empty after the last.
	ListMovements(ctx context.Context, account Account, from, until time.Time, cursor string) (page []Movement, next string, err error)
}

// Movement is one line of a statement.
type Movement struct {
	// ID is the provider's own for the line.
	ID string
	At time.Time
	// References say what it is about: the Reference of a Charge or a Refund, or the ID of a Payment, a Payout or a Chargeback.
	References  []string
	Description string
	// Amount is what moved before the fee, and is negative for money that left. It is 0 in a line that is only a fee.
	Amount models.Money
	// Fee is what the provider kept, with any tax on that. It is negative for a fee that was given back.
	Fee      models.Money
	Currency string
	// Transfer is money that moved between the shop's own accounts, such as a withdrawal to its bank.
	Transfer bool
}
