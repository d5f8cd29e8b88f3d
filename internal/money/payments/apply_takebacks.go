package payments

import (
	"cmp"
	"context"
	"slices"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/discrepancies"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// applyTakebacks records a payment's reversal and chargebacks. A reversal takes all of it for good, so it replaces any chargeback.
func applyTakebacks(ctx context.Context, request *models.PaymentRequest, payment *models.Payment, reversed bool, reported []gateway.Chargeback) error {
	if payment.ReversedAt != nil || (!reversed && len(reported) == 0) {
		return nil
	}
	known, err := store.Fetch[chargeback](ctx, "payment_id", []string{payment.ID}, nil)()
	if err != nil {
		return err
	}
	d := &disputes{request, payment, known}
	if reversed {
		return d.reverse(ctx)
	}
	for _, report := range reported {
		if report.PaymentID == *payment.Reference && isRecordable(report.Amount) {
			if err := d.apply(ctx, report); err != nil {
				return err
			}
		}
	}
	return nil
}

// disputes are one payment's.
type disputes struct {
	request *models.PaymentRequest
	payment *models.Payment
	rows    []*chargeback
}

// ensure appends a row unless it is there. A reinstatement gives back what its chargeback took.
func (d *disputes) ensure(ctx context.Context, row chargeback) (*chargeback, error) {
	if i := slices.IndexFunc(d.rows, func(known *chargeback) bool {
		return known.Reference == row.Reference && known.Reinstated == row.Reinstated
	}); i >= 0 {
		return d.rows[i], nil
	}
	d.rows = append(d.rows, &row)
	return &row, chargeBack(ctx, d.payment, row)
}

func (d *disputes) reinstate(ctx context.Context, taken *chargeback) error {
	_, err := d.ensure(ctx, chargeback{Reference: taken.Reference, Amount: taken.Amount, Reinstated: true})
	return err
}

func (d *disputes) apply(ctx context.Context, report gateway.Chargeback) error {
	taken, err := d.ensure(ctx, chargeback{Reference: report.ID, Amount: report.Amount})
	if err == nil {
		_, err = flag(ctx, d.request, discrepancies.Chargeback, report.ID, taken.Amount, "The gateway took %s back in a dispute.")
	}
	if err != nil || !report.Reinstated {
		return err
	}
	_, err = flag(ctx, d.request, discrepancies.Reinstated, report.ID, taken.Amount, "The gateway gave the shop the %s of a dispute again.")
	return cmp.Or(err, d.reinstate(ctx, taken))
}

func (d *disputes) reverse(ctx context.Context) error {
	for _, row := range d.rows {
		if err := d.reinstate(ctx, row); err != nil {
			return err
		}
	}
	// In the sandbox only a person reverses a payment, and needs no telling.
	if err := reverse(ctx, d.payment); err != nil || inSandbox(d.request.Channel) {
		return err
	}
	_, err := flag(ctx, d.request, discrepancies.PaymentReversed, *d.payment.Reference, d.payment.Amount, "The gateway reversed a payment of %s.")
	return err
}
