package pricing

import (
	"context"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

func refuseVoucher(reason string, details models.Details, format string, args ...any) *models.Error {
	return models.Errorf(models.CodeInvalidVoucher, format, args...).Because(reason, details).At("voucherCode")
}

// UnknownVoucher is the refusal of a code that no voucher has.
func UnknownVoucher() *models.Error {
	return refuseVoucher("VOUCHER_UNKNOWN", nil, "no voucher has this code")
}

// CheckOpen says why no further order can have the voucher, which may be nil.
func (v *Voucher) CheckOpen(now models.Time) error {
	switch {
	case v == nil:
		return UnknownVoucher()
	case v.Archived:
		return refuseVoucher("VOUCHER_WITHDRAWN", nil, "this voucher has been withdrawn")
	case v.StartsAt != nil && now < *v.StartsAt:
		return refuseVoucher("VOUCHER_NOT_STARTED", models.Details{"startsAt": *v.StartsAt}, "this voucher starts at %s", *v.StartsAt)
	case v.EndsAt != nil && now >= *v.EndsAt:
		return refuseVoucher("VOUCHER_ENDED", models.Details{"endsAt": *v.EndsAt}, "this voucher ended at %s", *v.EndsAt)
	case v.MaxUses != nil && v.Uses >= *v.MaxUses:
		return refuseVoucher("VOUCHER_USED_UP", nil, "this voucher has been used up")
	}
	return nil
}

// CheckCustomer refuses a customer who has had their share of the voucher on other orders.
func (v *Voucher) CheckCustomer(ctx context.Context, customerID *string) error {
	if v.MaxUsesPerCustomer == nil {
		return nil
	}
	if customerID == nil {
		return refuseVoucher("VOUCHER_NEEDS_CUSTOMER", nil, "this voucher is limited for each customer, so the order needs one")
	}
	used, err := store.Count[models.Order](store.Scoped(ctx).Where("voucher_id = ? AND customer_id = ? AND status <> ?", v.ID, *customerID, models.OrderCancelled))
	if most := *v.MaxUsesPerCustomer; used >= most {
		return refuseVoucher("VOUCHER_USED_BY_CUSTOMER", models.Details{"most": most}, "this customer has used the voucher as often as it allows, which is %d", most)
	}
	return err
}

// CheckSubtotal refuses an order that is too small.
func (v VoucherTerms) CheckSubtotal(subtotal models.Money) error {
	if least := input.OrZero(v.MinSubtotal); subtotal < least {
		return refuseVoucher("VOUCHER_MINIMUM", models.Details{"leastAmount": least}, "this voucher needs a subtotal of at least %d minor units", least)
	}
	return nil
}

// Use counts an order that has the voucher, which may be nil. The order's own audit entry covers that.
func (v *Voucher) Use(ctx context.Context) {
	if v != nil {
		store.Change(ctx, v, func() { v.Uses++ })
	}
}

// FreeVoucher gives back the use of an order's voucher, if it has one.
func FreeVoucher(ctx context.Context, order *models.Order) error {
	if order.VoucherID == nil {
		return nil
	}
	v, err := store.Require[Voucher](ctx, "", "voucher", *order.VoucherID)
	if err == nil {
		store.Change(ctx, v, func() { v.Uses-- })
	}
	return err
}
