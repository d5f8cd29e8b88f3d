// Package points keeps loyalty points: an account for each customer, and an entry for each change of it.
package points

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/models"
)

// Name is the extension's.
const Name = "loyalty"

// Migrations make its tables.
var Migrations = []string{`
	CREATE TABLE ext_loyalty_accounts (
		tenant_id TEXT NOT NULL,
		id        TEXT NOT NULL,
		code      TEXT NOT NULL,
		points    BIGINT NOT NULL,
		moved_to  TEXT,
		PRIMARY KEY (tenant_id, id),
		UNIQUE (tenant_id, code)
	);
	CREATE TABLE ext_loyalty_entries (
		tenant_id  TEXT NOT NULL,
		id         TEXT NOT NULL,
		account_id TEXT NOT NULL,
		kind       TEXT NOT NULL,
		points     BIGINT NOT NULL,
		order_id   TEXT,
		note       TEXT,
		created_at BIGINT NOT NULL,
		PRIMARY KEY (tenant_id, id),
		FOREIGN KEY (tenant_id, account_id) REFERENCES ext_loyalty_accounts (tenant_id, id)
	);
	CREATE INDEX ext_loyalty_entries_by_account ON ext_loyalty_entries (tenant_id, account_id, id);
	CREATE INDEX ext_loyalty_entries_by_order ON ext_loyalty_entries (tenant_id, order_id);
`}

// Account has its customer's id.
type Account struct {
	extension.Row
	// Code is a secret, so it stays out of the audit log.
	Code   string `json:"-"`
	Points int64  `json:"points"`
	// MovedTo is the customer whom this one was merged into.
	MovedTo *string `json:"movedTo,omitzero"`
}

// TableName is for Niaga.
func (Account) TableName() string { return "ext_loyalty_accounts" }

// The kinds of entry.
const (
	earned   = "EARNED"
	spent    = "SPENT"
	adjusted = "ADJUSTED"
)

// Entry keeps its points for good. Another undoes it.
type Entry struct {
	extension.Row
	AccountID string      `json:"accountId"`
	Kind      string      `json:"kind"`
	Points    int64       `json:"points"`
	OrderID   *string     `json:"orderId"`
	Note      *string     `json:"note"`
	CreatedAt models.Time `json:"createdAt"`
}

// TableName is for Niaga.
func (Entry) TableName() string { return "ext_loyalty_entries" }

// Entries are a page of them.
type Entries struct{ *models.Page[Entry] }

// accountOf returns the account that has a customer's points, or a new one that is not stored yet.
func accountOf(ctx context.Context, customerID string) (*Account, error) {
	account, err := extension.Get[Account](ctx, customerID)
	switch {
	case account == nil:
		return &Account{Row: extension.Row{ID: customerID}, Code: "POINTS-" + rand.Text()[:12]}, err
	case account.MovedTo != nil:
		return accountOf(ctx, *account.MovedTo)
	}
	return account, nil
}

// book needs no lock, because Niaga runs a tenant's writes one at a time.
func book(ctx context.Context, entry *Entry) (*Account, error) {
	account, err := accountOf(ctx, entry.AccountID)
	if err != nil {
		return nil, err
	}
	// Earned points are taken back even if they have been spent.
	if entry.Kind != earned && entry.Points < 0 && account.Points+entry.Points < 0 {
		return nil, models.Invalid("points", "the customer has only %d", account.Points)
	}
	account.Points, entry.CreatedAt = account.Points+entry.Points, extension.Now(ctx)
	if err := extension.Save(ctx, account); err != nil {
		return nil, err
	}
	return account, extension.Save(ctx, entry)
}

const maxNote = 200

// Adjust gives or takes points by hand.
func Adjust(ctx context.Context, customerID string, points int64, note string) (*Account, error) {
	var found struct{ Customer *struct{ ID string } }
	err := extension.Call(ctx, `query($id: ID!) { customer(id: $id) { id } }`, map[string]any{"id": customerID}, &found)
	switch {
	case err != nil:
		return nil, err
	case found.Customer == nil:
		return nil, models.NotFound("customerId", "customer")
	case points == 0:
		return nil, models.Invalid("points", "must not be 0")
	case len([]rune(note)) > maxNote:
		return nil, models.Invalid("note", "has over %d characters", maxNote)
	}
	return book(ctx, &Entry{AccountID: customerID, Kind: adjusted, Points: points, Note: &note})
}

// Check compares each account with its entries.
func Check(ctx context.Context, report func(string)) error {
	for request := (models.PageRequest{}); ; {
		page, err := extension.Page[Account](ctx, request)
		if err != nil {
			return err
		}
		for _, account := range page.Nodes {
			entries, err := extension.Find[Entry](ctx, extension.Where("account_id", "=", account.ID))
			if err != nil {
				return err
			}
			var sum int64
			for _, entry := range entries {
				sum += entry.Points
			}
			if sum != account.Points {
				report(fmt.Sprintf("%s has %d points, and by their entries should have %d", account.ID, account.Points, sum))
			}
		}
		if !page.HasNext {
			return nil
		}
		request.After = page.PageInfo().EndCursor
	}
}
