// Package statements compares what a gateway or a bank says has moved with the ledger.
//
// A mutation only queues a statement. A job then works through it in short steps, so that the shop's orders go on.
package statements

import (
	"context"
	"strings"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// StatementStatus is how far a statement has come.
type StatementStatus string

// The statuses that the schema describes.
const (
	Matching StatementStatus = "MATCHING"
	Done     StatementStatus = "DONE"
	Failed   StatementStatus = "FAILED"
	Voided   StatementStatus = "VOIDED"
)

// Statement is one file, or one fetch.
type Statement struct {
	TenantID        string          `json:"-"`
	ID              string          `json:"id"`
	Gateway         *string         `json:"gateway"`
	Bank            *string         `json:"bank"`
	Name            *string         `json:"name"`
	From            string          `json:"from" gorm:"column:first_day"`
	To              string          `json:"to" gorm:"column:last_day"`
	Status          StatementStatus `json:"status"`
	FailureReason   *string         `json:"failureReason"`
	LineCount       *int            `json:"lineCount"`
	Matched         int             `json:"matched"`
	Differing       int             `json:"differing"`
	OnlyInStatement int             `json:"onlyInStatement"`
	OnlyInLedger    int             `json:"onlyInLedger"`
	Transfers       int             `json:"transfers"`
	FeesBooked      models.Money    `json:"feesBooked"`
	CreatedAt       models.Time     `json:"createdAt"`
	MatchedAt       *models.Time    `json:"matchedAt"`
	// Digest is the same for a statement that is loaded twice.
	Digest   *string `json:"-"`
	Progress `json:"-"`
}

// Progress is the job's bookkeeping.
type Progress struct {
	// File says where the text is kept until it has been read.
	File     *keptFile `gorm:"serializer:json"`
	Stage    stage
	ResumeAt string
	// Steps counts those that are saved, so that none is saved twice.
	Steps int
	// QueuedAt is nil once the job has nothing left to do. BusyUntil is its lease.
	QueuedAt  *models.Time
	BusyUntil models.Time
}

// StatementOutcome is what came of comparing a line.
type StatementOutcome string

// The outcomes that the schema describes.
const (
	Matched         StatementOutcome = "MATCHED"
	Differs         StatementOutcome = "DIFFERS"
	OnlyInStatement StatementOutcome = "ONLY_IN_STATEMENT"
	OnlyInLedger    StatementOutcome = "ONLY_IN_LEDGER"
	Transfer        StatementOutcome = "TRANSFER"
	Void            StatementOutcome = "VOID"
)

// StatementLine is a line of a statement, or a movement in the ledger that has none.
type StatementLine struct {
	TenantID    string
	StatementID string `gorm:"primaryKey"`
	ID          string `gorm:"primaryKey"`
	// Fingerprint is the same for the same line in statements that overlap. It sorts by time.
	Fingerprint string
	Outcome     StatementOutcome
	Line        *int
	OccurredAt  models.Time
	References  []string `gorm:"column:refs;serializer:json"`
	Description *string
	Currency    string
	Amount      *models.Money
	Fee         models.Money
	// MovementID is that of a row of the ledger, or else a name that starts with feePrefix or sentPrefix.
	MovementID   *string
	LedgerAmount *models.Money
	OrderID      *string
	// ByAmount is set on a match that has only the amount and the day to go by. displacesGuess is not stored.
	ByAmount, displacesGuess bool
	// FeeBooked is what this line added to the channel's gateway fees, and SentBooked to what a gateway has sent to the bank.
	// BookedAt is nil if both are 0. Once it is set, none of these changes.
	Channel               *string
	FeeBooked, SentBooked models.Money
	BookedAt              *models.Time

	Order *models.Order `gorm:"-" join:"OrderID=ID"`
}

// count changes the statement's counts by one line.
func (s *Statement) count(line *StatementLine, sign int) {
	counts := map[StatementOutcome]*int{
		Matched: &s.Matched, Differs: &s.Differing, OnlyInStatement: &s.OnlyInStatement, OnlyInLedger: &s.OnlyInLedger, Transfer: &s.Transfers, Void: new(int),
	}
	*counts[line.Outcome] += sign
	s.FeesBooked += models.Money(sign) * line.FeeBooked
}

// account names whose statement it is.
func (s *Statement) account() string {
	if s.Gateway != nil {
		return *s.Gateway
	}
	return "bank:" + input.Fold(input.OrZero(s.Bank))
}

// covers reports whether money belongs on this statement.
func (s *Statement) covers(channel string, byHand bool) bool {
	if s.Gateway == nil {
		return byHand
	}
	return !byHand && strings.HasPrefix(channel, *s.Gateway+"_")
}

// ByID returns nil for an unknown id.
func ByID(ctx context.Context, id string) (*Statement, error) { return store.ByID[Statement](ctx, id) }

// List returns statements, newest first.
func List(ctx context.Context, page models.PageRequest) (*models.Page[Statement], error) {
	return store.ByCreation[Statement]("statements").Reversed().Page(ctx, store.Scoped(ctx), page)
}

var byOutcome = store.Category{Column: "outcome", Common: []string{string(Matched)}}

// Lines returns those of a statement that have one of the outcomes, or any if none is given.
func Lines(ctx context.Context, statementID string, outcomes []string, page models.PageRequest) (*models.Page[StatementLine], error) {
	query := store.Scoped(ctx).Where("statement_id = ?", statementID)
	return store.ByCreation[StatementLine]("lines of "+statementID).PageAmong(ctx, query, byOutcome, outcomes, page)
}

// MatchAgain queues a statement's differences. One that is in the queue already is left as it is.
func MatchAgain(ctx context.Context, id string) (*Statement, error) {
	before, err := store.Require[Statement](ctx, "id", "statement", id)
	switch {
	case err != nil || before.Status == Matching:
		return before, err
	case before.Status == Failed:
		return nil, models.Errorf(models.CodeInvalidTransition, "the statement is not whole; fetch it again").Because("STATEMENT_FAILED", nil)
	case before.Status == Voided:
		return nil, models.Errorf(models.CodeInvalidTransition, "the statement has been taken back; load it again").Because("STATEMENT_VOIDED", nil)
	}
	return before.matchAgain(ctx)
}

func (s *Statement) matchAgain(ctx context.Context) (*Statement, error) {
	queued := new(*s)
	queued.queue(ctx, againStage)
	return queued, audit.Update(ctx, "statement.requeued", s.ID, s, queued)
}

func (s *Statement) queue(ctx context.Context, first stage) {
	s.Status, s.Stage, s.ResumeAt, s.QueuedAt, s.BusyUntil = Matching, first, "", new(store.Now(ctx)), 0
	store.WakeAfterCommit(ctx, MatchJob, "")
}

// add queues a new statement, unless the tenant has one with its digest.
func add(ctx context.Context, statement *Statement, first stage) (_ *Statement, isNew bool, _ error) {
	if statement.Digest != nil {
		if known, err := store.By[Statement](ctx, "digest", *statement.Digest); known != nil || err != nil {
			return known, false, err
		}
	}
	statement.ID, statement.CreatedAt = models.NewID("stm"), store.Now(ctx)
	statement.queue(ctx, first)
	return statement, true, audit.Create(ctx, "statement.created", statement.ID, statement)
}
