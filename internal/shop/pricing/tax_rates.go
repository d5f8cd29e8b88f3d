package pricing

import (
	"cmp"
	"context"
	"slices"

	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// maxTaxRates is few enough for every order to read them all.
const maxTaxRates = 100

// TaxRate is a rate of tax. It is also the input that makes one.
type TaxRate struct {
	TenantID    string      `json:"-"`
	ID          string      `json:"id"`
	Name        string      `json:"name"`
	BasisPoints int         `json:"basisPoints"`
	IsDefault   bool        `json:"isDefault"`
	Archived    bool        `json:"archived"`
	CreatedAt   models.Time `json:"createdAt"`
}

// TaxRateChanges is an update of a tax rate.
type TaxRateChanges struct {
	Name                input.Change[string]
	BasisPoints         input.Change[int]
	IsDefault, Archived input.Change[bool]
}

// TaxRates are all of a tenant's, oldest first.
type TaxRates []*TaxRate

// FetchTaxRates queues a read of them.
func FetchTaxRates(ctx context.Context) store.Later[TaxRates] {
	fetched := store.Fetch[TaxRate](ctx, "tenant_id", []string{store.TenantID(ctx)}, nil)
	return func() (TaxRates, error) {
		rates, err := fetched()
		slices.SortFunc(rates, func(a, b *TaxRate) int { return cmp.Compare(a.ID, b.ID) })
		return rates, err
	}
}

// AllTaxRates reads them once for a whole query.
func AllTaxRates(ctx context.Context) (TaxRates, error) {
	return store.Remember(ctx, "tax rates", func(ctx context.Context) (TaxRates, error) { return FetchTaxRates(ctx)() })
}

// ByID returns nil for an unknown id, and for none.
func (rates TaxRates) ByID(id *string) *TaxRate {
	return rates.find(func(rate *TaxRate) bool { return id != nil && rate.ID == *id })
}

// Of returns the rate that a product is sold at, or nil.
func (rates TaxRates) Of(product *models.Product) *TaxRate {
	return cmp.Or(rates.ByID(product.TaxRateID), rates.usual())
}

func (rates TaxRates) usual() *TaxRate {
	return rates.find(func(rate *TaxRate) bool { return rate.IsDefault })
}

func (rates TaxRates) find(matches func(*TaxRate) bool) *TaxRate {
	if i := slices.IndexFunc(rates, matches); i >= 0 {
		return rates[i]
	}
	return nil
}

// Points is nil for no rate.
func (r *TaxRate) Points() *int {
	if r == nil {
		return nil
	}
	return new(r.BasisPoints)
}

// CheckChoice refuses an unknown or archived taxRateId, unless it is the one that was there before.
func CheckChoice(ctx context.Context, before, chosen *string) error {
	if chosen == nil || (before != nil && *before == *chosen) {
		return nil
	}
	rate, err := store.Require[TaxRate](ctx, "taxRateId", "tax rate", *chosen)
	if err == nil && rate.Archived {
		return input.Archived("taxRateId", rate.Name)
	}
	return err
}

// CreateTaxRate adds a rate.
func CreateTaxRate(ctx context.Context, rate TaxRate) (*TaxRate, error) {
	rates, err := AllTaxRates(ctx)
	if err != nil {
		return nil, err
	}
	if len(rates) >= maxTaxRates {
		return nil, input.TooMany("input", len(rates)+1, maxTaxRates)
	}
	rate.ID, rate.CreatedAt = models.NewID("txr"), store.Now(ctx)
	if err := rates.admit(ctx, &rate); err != nil {
		return nil, err
	}
	return &rate, events.Create(ctx, models.EventTaxRateCreated, rate.ID, &rate)
}

// UpdateTaxRate changes a rate for orders from now on.
func UpdateTaxRate(ctx context.Context, id string, changes TaxRateChanges) (*TaxRate, error) {
	rates, err := AllTaxRates(ctx)
	before := rates.ByID(&id)
	if before == nil {
		return nil, cmp.Or[error](err, models.NotFound("id", "tax rate"))
	}
	rate := new(*before)
	if err := cmp.Or(
		changes.Name.Apply("name", &rate.Name), changes.BasisPoints.Apply("basisPoints", &rate.BasisPoints),
		changes.IsDefault.Apply("isDefault", &rate.IsDefault), changes.Archived.Apply("archived", &rate.Archived),
	); err != nil {
		return nil, err
	}
	if err := rates.admit(ctx, rate); err != nil {
		return nil, err
	}
	return rate, events.Update(ctx, models.EventTaxRateUpdated, id, before, rate)
}

// admit checks a rate, and lets it take the place of the default.
func (rates TaxRates) admit(ctx context.Context, rate *TaxRate) (err error) {
	if rate.Name, err = input.Line("name", rate.Name, input.MaxName); err != nil {
		return err
	}
	if err := input.Between("basisPoints", &rate.BasisPoints, 0, input.WholeInBasisPoints); err != nil {
		return err
	}
	if rate.IsDefault && rate.Archived {
		return models.Invalid("archived", "the default rate cannot be archived").Because("DEFAULT_ARCHIVED", nil)
	}
	former := rates.usual()
	if !rate.IsDefault || former == nil || former.ID == rate.ID {
		return nil
	}
	replaced := new(*former)
	replaced.IsDefault = false
	return events.Update(ctx, models.EventTaxRateUpdated, former.ID, former, replaced)
}
