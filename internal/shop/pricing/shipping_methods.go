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

const (
	maxShippingMethods = 500
	maxPlaces          = 250
	maxPlaceName       = 100
)

// ShippingTerms are the part of a method that sets a price.
type ShippingTerms struct {
	Price      models.Money  `json:"price"`
	PricePerKg *models.Money `json:"pricePerKg"`
	FreeFrom   *models.Money `json:"freeFrom"`
}

// ShippingMethod is a way to deliver an order. It is also the input that makes one.
type ShippingMethod struct {
	TenantID string `json:"-"`
	ID       string `json:"id"`
	Name     string `json:"name"`
	ShippingTerms
	Countries      []string    `json:"countries" gorm:"serializer:json"`
	Provinces      []string    `json:"provinces" gorm:"serializer:json"`
	TaxRateID      *string     `json:"taxRateId"`
	CashOnDelivery bool        `json:"cashOnDelivery"`
	Archived       bool        `json:"archived"`
	CreatedAt      models.Time `json:"createdAt"`

	TaxRate *TaxRate `json:"-" gorm:"-" join:"TaxRateID=ID"`
}

// ShippingMethodChanges is an update of a method.
type ShippingMethodChanges struct {
	Name, TaxRateID             input.Change[string]
	Price, PricePerKg, FreeFrom input.Change[models.Money]
	Countries, Provinces        input.Change[[]string]
	CashOnDelivery, Archived    input.Change[bool]
}

// CreateShippingMethod adds a method.
func CreateShippingMethod(ctx context.Context, method ShippingMethod) (*ShippingMethod, error) {
	count, err := store.Count[ShippingMethod](store.Scoped(ctx))
	if count >= maxShippingMethods {
		return nil, input.TooMany("input", count+1, maxShippingMethods)
	}
	method.ID, method.CreatedAt = models.NewID("shm"), store.Now(ctx)
	if err := cmp.Or(err, method.clean(), CheckChoice(ctx, nil, method.TaxRateID)); err != nil {
		return nil, err
	}
	return &method, events.Create(ctx, models.EventShippingMethodCreated, method.ID, &method)
}

// UpdateShippingMethod changes a method for orders from now on.
func UpdateShippingMethod(ctx context.Context, id string, changes ShippingMethodChanges) (*ShippingMethod, error) {
	before, err := store.Require[ShippingMethod](ctx, "id", "shipping method", id)
	if err != nil {
		return nil, err
	}
	m := new(*before)
	changes.PricePerKg.ApplyOptional(&m.PricePerKg)
	changes.FreeFrom.ApplyOptional(&m.FreeFrom)
	changes.TaxRateID.ApplyOptional(&m.TaxRateID)
	if err := cmp.Or(
		changes.Name.Apply("name", &m.Name), changes.Price.Apply("price", &m.Price),
		changes.Countries.Apply("countries", &m.Countries), changes.Provinces.Apply("provinces", &m.Provinces),
		changes.CashOnDelivery.Apply("cashOnDelivery", &m.CashOnDelivery), changes.Archived.Apply("archived", &m.Archived),
		m.clean(), CheckChoice(ctx, before.TaxRateID, m.TaxRateID),
	); err != nil {
		return nil, err
	}
	return m, events.Update(ctx, models.EventShippingMethodUpdated, id, before, m)
}

func (m *ShippingMethod) clean() (err error) {
	if m.Name, err = input.Line("name", m.Name, input.MaxName); err != nil {
		return err
	}
	if m.Countries, err = input.Set("countries", m.Countries, maxPlaces, input.Country); err != nil {
		return err
	}
	m.Provinces, err = input.Set("provinces", m.Provinces, maxPlaces, func(field, name string) (string, error) {
		return input.Line(field, name, maxPlaceName)
	})
	return cmp.Or(err, models.CheckAmount("price", m.Price), input.Amount("pricePerKg", m.PricePerKg), input.Amount("freeFrom", m.FreeFrom))
}

// CheckServes refuses an order that goes where the method does not, or is paid in a way that it does not take.
func (m *ShippingMethod) CheckServes(order *models.Order) error {
	named, to := models.Details{"name": m.Name}, order.ShippingAddress
	switch {
	case order.CashOnDelivery && !m.CashOnDelivery:
		return models.Invalid("cashOnDelivery", "%q does not take cash on delivery", m.Name).Because("NO_CASH_ON_DELIVERY", named)
	case len(m.Countries)+len(m.Provinces) == 0:
		return nil
	case to == nil:
		return models.Invalid("shippingAddress", "is needed, because %q serves only some places", m.Name).Because("ADDRESS_NEEDED", named)
	case !among(m.Countries, to.Country):
		return models.Invalid("shippingMethodId", "%q does not serve the country %s", m.Name, to.Country).Because("COUNTRY_NOT_SERVED", named)
	case !among(m.Provinces, input.OrZero(to.Province)):
		return models.Invalid("shippingMethodId", "%q does not serve the province %q", m.Name, input.OrZero(to.Province)).Because("PROVINCE_NOT_SERVED", named)
	}
	return nil
}

func among(places []string, place string) bool {
	place = input.Fold(place)
	return len(places) == 0 || slices.ContainsFunc(places, func(served string) bool { return input.Fold(served) == place })
}

// ShippingMethodByID returns nil for an unknown id.
func ShippingMethodByID(ctx context.Context, id string) (*ShippingMethod, error) {
	return store.ByID[ShippingMethod](ctx, id)
}

// ShippingMethods returns them all, oldest first.
func ShippingMethods(ctx context.Context) ([]*ShippingMethod, error) {
	return store.All[ShippingMethod](store.Scoped(ctx).Order("id"))
}
