// Package discrepancies keeps what a person should look at about money.
package discrepancies

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// The kinds that docs/payments.md explains.
const (
	WrongAmount      = "WRONG_AMOUNT"
	WrongCurrency    = "WRONG_CURRENCY"
	PaymentReversed  = "PAYMENT_REVERSED"
	Chargeback       = "CHARGEBACK"
	Reinstated       = "CHARGEBACK_REINSTATED"
	OutsideRefund    = "OUTSIDE_REFUND"
	FailedRefundPaid = "FAILED_REFUND_PAID"
	RefundReturned   = "REFUND_RETURNED"
	statementDiffers = "STATEMENT_DIFFERS"
)

// Discrepancy is one such thing. Resolving it moves no money.
type Discrepancy struct {
	TenantID         string        `json:"-"`
	ID               string        `json:"id"`
	Kind             string        `json:"kind"`
	Message          string        `json:"message"`
	Amount           *models.Money `json:"amount"`
	OrderID          *string       `json:"orderId"`
	PaymentRequestID *string       `json:"paymentRequestId"`
	StatementID      *string       `json:"statementId"`
	CreatedAt        models.Time   `json:"createdAt"`
	ResolvedAt       *models.Time  `json:"resolvedAt"`
	Resolution       *string       `json:"resolution"`
	// CauseKey is the same each time that a gateway reports the same thing.
	CauseKey string `json:"-"`

	Order *models.Order `json:"-" gorm:"-" join:"OrderID=ID"`
}

// Of returns an order's, oldest first.
var Of = store.Relate[models.Order, []*Discrepancy]("Discrepancies", "ID=OrderID")

// Open notes what happened to a request's money, once for each kind and reference. It reports whether this was the first time.
func Open(ctx context.Context, request *models.PaymentRequest, reference string, d Discrepancy) (opened bool, _ error) {
	d.CauseKey = fmt.Sprintf("%s %s %x", request.ID, d.Kind, sha256.Sum256([]byte(reference)))
	d.OrderID, d.PaymentRequestID = request.OrderID, &request.ID
	return open(ctx, d)
}

// FollowStatement opens a statement's one discrepancy, or resolves it once there is no difference to tell of.
func FollowStatement(ctx context.Context, statementID, difference string) error {
	if difference != "" {
		_, err := open(ctx, Discrepancy{
			Kind: statementDiffers, Message: difference, StatementID: &statementID, CauseKey: statementID,
		})
		return err
	}
	known, err := store.By[Discrepancy](ctx, "cause_key", statementID)
	if known != nil && known.ResolvedAt == nil {
		known, err = Resolve(ctx, known.ID, nil)
	}
	if known != nil && err == nil { // a later difference is news
		store.Change(ctx, known, func() { known.CauseKey = known.ID })
	}
	return err
}

func open(ctx context.Context, d Discrepancy) (opened bool, _ error) {
	if known, err := store.By[Discrepancy](ctx, "cause_key", d.CauseKey); known != nil || err != nil {
		return false, err
	}
	d.ID, d.CreatedAt = models.NewID("dsc"), store.Now(ctx)
	if err := events.Create(ctx, models.EventDiscrepancyOpened, d.ID, &d); err != nil {
		return false, err
	}
	return true, d.countInOrder(ctx, +1)
}

// Resolve records that a person has dealt with one.
func Resolve(ctx context.Context, id string, resolution *string) (*Discrepancy, error) {
	before, err := store.Require[Discrepancy](ctx, "id", "discrepancy", id)
	if err != nil {
		return nil, err
	}
	if before.ResolvedAt != nil {
		return nil, models.Errorf(models.CodeInvalidTransition, "the discrepancy was resolved already").Because("RESOLVED_ALREADY", nil)
	}
	d := new(*before)
	d.ResolvedAt = new(store.Now(ctx))
	if d.Resolution, err = input.Note("resolution", resolution); err != nil {
		return nil, err
	}
	if err := events.Update(ctx, models.EventDiscrepancyResolved, id, before, d); err != nil {
		return nil, err
	}
	return d, d.countInOrder(ctx, -1)
}

func (d *Discrepancy) countInOrder(ctx context.Context, change int) error {
	return orders.ChangeIfAny(ctx, d.OrderID, func(order *models.Order) error {
		order.OpenDiscrepancies += change
		return nil
	})
}

// ByID returns nil for an unknown id.
func ByID(ctx context.Context, id string) (*Discrepancy, error) {
	return store.ByID[Discrepancy](ctx, id)
}

const isOpen = "resolved_at IS NULL"

// List returns discrepancies, newest first. A nil open lists both kinds.
func List(ctx context.Context, open *bool, page models.PageRequest) (*models.Page[Discrepancy], error) {
	return store.ByCreation[Discrepancy]("discrepancies").Reversed().Page(ctx, store.Equal(store.Scoped(ctx), "("+isOpen+")", open), page)
}

// CountOpen counts those of all tenants.
func CountOpen(ctx context.Context, database *store.Store) (count int, err error) {
	err = database.Read(ctx, store.NoTenant, func(ctx context.Context) (err error) {
		count, err = store.Count[Discrepancy](store.CrossTenant(ctx).Where(isOpen))
		return err
	})
	return count, err
}
