package pricing

import (
	"cmp"
	"context"
	"math"

	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const maxCode = 100

// VoucherTerms are the part of a voucher that sets a price.
type VoucherTerms struct {
	Amount       *models.Money `json:"amount"`
	BasisPoints  *int          `json:"basisPoints"`
	MaxDiscount  *models.Money `json:"maxDiscount"`
	FreeShipping bool          `json:"freeShipping"`
	MinSubtotal  *models.Money `json:"minSubtotal"`
}

// Voucher is a code that takes money off an order. It is also the input that makes one.
type Voucher struct {
	TenantID string `json:"-"`
	ID       string `json:"id"`
	Code     string `json:"code"`
	VoucherTerms
	StartsAt           *models.Time `json:"startsAt"`
	EndsAt             *models.Time `json:"endsAt"`
	MaxUses            *int         `json:"maxUses"`
	MaxUsesPerCustomer *int         `json:"maxUsesPerCustomer"`
	// Uses counts the orders that have it and are not cancelled.
	Uses      int         `json:"uses"`
	Archived  bool        `json:"archived"`
	CreatedAt models.Time `json:"createdAt"`

	CodeKey    string `json:"-"`
	SearchText string `json:"-" search:"5"`
}

// VoucherChanges is an update of a voucher.
type VoucherChanges struct {
	Code                                     input.Change[string]
	Amount, MaxDiscount, MinSubtotal         input.Change[models.Money]
	BasisPoints, MaxUses, MaxUsesPerCustomer input.Change[int]
	StartsAt, EndsAt                         input.Change[models.Time]
	FreeShipping, Archived                   input.Change[bool]
}

// CreateVoucher adds a voucher.
func CreateVoucher(ctx context.Context, voucher Voucher) (*Voucher, error) {
	voucher.ID, voucher.CreatedAt = models.NewID("vch"), store.Now(ctx)
	if err := voucher.prepare(ctx); err != nil {
		return nil, err
	}
	return &voucher, events.Create(ctx, models.EventVoucherCreated, voucher.ID, &voucher)
}

// UpdateVoucher changes a voucher for orders from now on.
func UpdateVoucher(ctx context.Context, id string, changes VoucherChanges) (*Voucher, error) {
	before, err := store.Require[Voucher](ctx, "id", "voucher", id)
	if err != nil {
		return nil, err
	}
	v := new(*before)
	changes.Amount.ApplyOptional(&v.Amount)
	changes.BasisPoints.ApplyOptional(&v.BasisPoints)
	changes.MaxDiscount.ApplyOptional(&v.MaxDiscount)
	changes.MinSubtotal.ApplyOptional(&v.MinSubtotal)
	changes.StartsAt.ApplyOptional(&v.StartsAt)
	changes.EndsAt.ApplyOptional(&v.EndsAt)
	changes.MaxUses.ApplyOptional(&v.MaxUses)
	changes.MaxUsesPerCustomer.ApplyOptional(&v.MaxUsesPerCustomer)
	if err := cmp.Or(
		changes.Code.Apply("code", &v.Code), changes.FreeShipping.Apply("freeShipping", &v.FreeShipping), changes.Archived.Apply("archived", &v.Archived),
	); err != nil {
		return nil, err
	}
	if err := v.prepare(ctx); err != nil {
		return nil, err
	}
	return v, events.Update(ctx, models.EventVoucherUpdated, id, before, v)
}

func (v *Voucher) prepare(ctx context.Context) (err error) {
	if v.Code, err = input.Line("code", v.Code, maxCode); err != nil {
		return err
	}
	if err := cmp.Or(v.check(), input.Between("maxUses", v.MaxUses, 1, math.MaxInt32), input.Between("maxUsesPerCustomer", v.MaxUsesPerCustomer, 1, math.MaxInt32)); err != nil {
		return err
	}
	if v.StartsAt != nil && v.EndsAt != nil && *v.EndsAt <= *v.StartsAt {
		return models.Invalid("endsAt", "must be after startsAt").Because("ENDS_BEFORE_START", nil)
	}
	v.CodeKey, v.SearchText = input.Fold(v.Code), input.SearchText(&v.Code)
	holder, err := VoucherByCode(ctx, v.Code)()
	if holder != nil && holder.ID != v.ID {
		return models.AlreadyExists("code", holder.ID, "voucher %s already has the code %q", holder.ID, holder.Code).
			Because("CODE_TAKEN", models.Details{"code": holder.Code})
	}
	return err
}

func (v VoucherTerms) check() error {
	switch {
	case v.Amount != nil && v.BasisPoints != nil:
		return models.Invalid("basisPoints", "give amount or basisPoints, not both")
	case v.Amount == nil && v.BasisPoints == nil && !v.FreeShipping:
		return models.Invalid("amount", "give amount, basisPoints or freeShipping").Because("VOUCHER_GIVES_NOTHING", nil)
	case v.MaxDiscount != nil && v.BasisPoints == nil:
		return models.Invalid("maxDiscount", "needs basisPoints")
	case v.Amount != nil && *v.Amount == 0:
		return models.Invalid("amount", "must not be 0").Because("ZERO", nil)
	case v.MaxDiscount != nil && *v.MaxDiscount == 0:
		return models.Invalid("maxDiscount", "must not be 0; leave it out for no cap").Because("ZERO", nil)
	}
	return cmp.Or(
		input.Amount("amount", v.Amount), input.Between("basisPoints", v.BasisPoints, 1, input.WholeInBasisPoints),
		input.Amount("maxDiscount", v.MaxDiscount), input.Amount("minSubtotal", v.MinSubtotal),
	)
}

// VoucherByID returns nil for an unknown id.
func VoucherByID(ctx context.Context, id string) (*Voucher, error) {
	return store.ByID[Voucher](ctx, id)
}

// VoucherByCode ignores case and surrounding spaces, and gives nil for an unknown code.
func VoucherByCode(ctx context.Context, code string) store.Later[*Voucher] {
	return store.First(store.Fetch[Voucher](ctx, "code_key", []string{input.Fold(code)}, nil))
}

// Vouchers lists vouchers, newest first. A nil archived lists both kinds.
func Vouchers(ctx context.Context, search *string, archived *bool, page models.PageRequest) (*models.Page[Voucher], error) {
	query, err := store.VoucherText.Search(ctx, store.Equal(store.Scoped(ctx), "archived", archived), "search", search)
	if err != nil {
		return nil, err
	}
	return store.ByCreation[Voucher]("vouchers").Reversed().Page(ctx, query, page)
}
