// Package budget counts what one operation really uses while it runs. An operation's cost is known
// beforehand, but only guesses the length of lists and the size of values.
package budget

import (
	"context"
	"sync/atomic"

	"github.com/niaga-api/niaga/models"
)

// Resource is something that an operation uses up.
type Resource int

// The resources that docs/errors.md lists under Limits.
const (
	Fields Resource = iota
	// LookUps are the fields that go to the database.
	LookUps
	AnswerBytes
	// RowBytes are those loaded from the database or from an imported file.
	RowBytes
	// OrderLines are those of the orders that an operation places, changes or quotes.
	OrderLines
	resources
)

var refusals = [resources]string{
	Fields:      "the answer would have over %d fields; ask for smaller pages or fewer fields",
	LookUps:     "the answer would need over %d look-ups; ask for fewer lists inside lists",
	AnswerBytes: "the answer would have over %d bytes; ask for smaller pages or fewer fields",
	RowBytes:    "the operation would load over %d bytes of rows; ask for smaller pages",
	OrderLines:  "the operation would work on over %d order lines; send its orders in several requests",
}

// Limits holds the most of each resource.
type Limits [resources]int64

var (
	// Query is for an operation that only reads.
	Query = Limits{Fields: 200_000, LookUps: 5_000, AnswerBytes: 16 << 20, RowBytes: 32 << 20, OrderLines: 15_000}
	// Change is for a mutation, whose answer is built while other writes wait and is then stored,
	// and for one message of a subscription.
	Change = Limits{Fields: 50_000, LookUps: 2_500, AnswerBytes: 4 << 20, RowBytes: 32 << 20, OrderLines: 15_000}
)

// Budget is safe for concurrent use. A nil one has no limits.
type Budget struct {
	limits  *Limits
	spent   [resources]atomic.Int64
	refusal atomic.Pointer[models.Error]
}

type budgetKey struct{}

// Start gives the work under the context a new budget.
func Start(ctx context.Context, limits *Limits) (context.Context, *Budget) {
	b := &Budget{limits: limits}
	return With(ctx, b), b
}

// With puts the work under the context on a budget.
func With(ctx context.Context, b *Budget) context.Context {
	return context.WithValue(ctx, budgetKey{}, b)
}

// From returns nil for work that no request asked for.
func From(ctx context.Context) *Budget {
	b, _ := ctx.Value(budgetKey{}).(*Budget)
	return b
}

// Spend fails once any resource has passed its limit.
func (b *Budget) Spend(resource Resource, amount int) error {
	if b == nil {
		return nil
	}
	if limit := b.limits[resource]; b.spent[resource].Add(int64(amount)) > limit && b.Refusal() == nil {
		b.refusal.CompareAndSwap(nil, models.Errorf(models.CodeQueryTooComplex, refusals[resource], limit))
	}
	if refusal := b.Refusal(); refusal != nil {
		return refusal
	}
	return nil
}

// Refusal names the first limit that was passed, or is nil.
func (b *Budget) Refusal() *models.Error { return b.refusal.Load() }

// Spent is how much of a resource has been used.
func (b *Budget) Spent(resource Resource) int { return int(b.spent[resource].Load()) }

// The rate limit's prices. A field and an order's line cost 1 each.
const (
	// LookUpCost is also the weight of such a field before the operation runs.
	LookUpCost   = 10
	BytesPerCost = 1 << 10
)

// Cost is what has been used, in the units of the rate limit.
func (b *Budget) Cost() int {
	return b.Spent(Fields) + (LookUpCost-1)*b.Spent(LookUps) + b.Spent(OrderLines) + (b.Spent(AnswerBytes)+b.Spent(RowBytes))/BytesPerCost
}
