package catalog

import (
	"cmp"
	"context"
	"strings"

	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const maxPhone = 50

// CustomerInput describes a customer.
type CustomerInput struct {
	Name                     string
	Email, Phone, ExternalID *string
	Address                  *models.Address
	Metadata                 *models.JSON
}

// CustomerChanges is an update of a customer.
type CustomerChanges struct {
	Name, Email, Phone, ExternalID input.Change[string]
	Address                        input.Change[models.Address]
	Metadata                       input.Change[models.JSON]
}

// CreateCustomer refuses an e-mail address or an externalId that another customer has.
func CreateCustomer(ctx context.Context, in CustomerInput) (*models.Customer, error) {
	customer, err := NewCustomer(ctx, in)
	if err != nil {
		return nil, err
	}
	if err := checkIsUnique(ctx, customer); err != nil {
		return nil, err
	}
	return customer, InsertCustomer(ctx, customer)
}

// UpdateCustomer changes a customer's details.
func UpdateCustomer(ctx context.Context, id string, changes CustomerChanges) (*models.Customer, error) {
	before, err := RequireCustomer(ctx, "id", id)()
	if err != nil {
		return nil, err
	}
	customer := new(*before)
	changes.Email.ApplyOptional(&customer.Email)
	changes.Phone.ApplyOptional(&customer.Phone)
	changes.ExternalID.ApplyOptional(&customer.ExternalID)
	changes.Address.ApplyOptional(&customer.Address)
	changes.Metadata.ApplyOptional(&customer.Metadata)
	if err := changes.Name.Apply("name", &customer.Name); err != nil {
		return nil, err
	}
	if err := CleanCustomer(customer, models.CallerFrom(ctx).Tenant.Currency); err != nil {
		return nil, err
	}
	if err := cmp.Or(checkIsUnique(ctx, customer), YieldToTwin(ctx, customer)); err != nil {
		return nil, err
	}
	return customer, events.Update(ctx, models.EventCustomerUpdated, id, before, customer)
}

// NewCustomer checks a customer, and stores nothing.
func NewCustomer(ctx context.Context, in CustomerInput) (*models.Customer, error) {
	customer := &models.Customer{
		ID: models.NewID("cus"), Name: in.Name, Email: in.Email, Phone: in.Phone, CreatedAt: store.Now(ctx),
		ExternalID: in.ExternalID, Address: in.Address, Metadata: in.Metadata,
	}
	return customer, CleanCustomer(customer, models.CallerFrom(ctx).Tenant.Currency)
}

// InsertCustomer stores one that NewCustomer made and that matches no other.
func InsertCustomer(ctx context.Context, customer *models.Customer) error {
	return events.Create(ctx, models.EventCustomerCreated, customer.ID, customer)
}

// CleanCustomer cleans and checks the typed fields, and then does as DeriveKeys does.
func CleanCustomer(customer *models.Customer, currency string) (err error) {
	if customer.Name, err = input.Line("name", customer.Name, input.MaxName); err != nil {
		return err
	}
	if customer.Email, err = input.OptionalLine("email", customer.Email, input.MaxName); err != nil {
		return err
	}
	if customer.Phone, err = input.OptionalLine("phone", customer.Phone, maxPhone); err != nil {
		return err
	}
	if customer.ExternalID, err = input.OptionalLine("externalId", customer.ExternalID, input.MaxName); err != nil {
		return err
	}
	if customer.Address, err = input.Address("address", customer.Address); err != nil {
		return err
	}
	if customer.Email != nil {
		if _, err := input.Email("email", *customer.Email); err != nil {
			return err
		}
	}
	if customer.Phone != nil && input.Digits(*customer.Phone) == "" {
		return models.Invalid("phone", "has no digits").Because("NO_DIGITS", nil)
	}
	DeriveKeys(customer, currency)
	return input.Metadata("metadata", customer.Metadata)
}

func checkIsUnique(ctx context.Context, customer *models.Customer) error {
	holder, err := customerWith(ctx, "external_id", customer.ExternalID)()
	if holder != nil && holder.ID != customer.ID {
		return models.AlreadyExists("externalId", holder.ID, "customer %s already has this externalId", holder.ID).
			Because("EXTERNAL_ID_TAKEN", models.Details{"name": holder.Name})
	}
	return cmp.Or(err, checkEmailIsFree(ctx, customer))
}

func checkEmailIsFree(ctx context.Context, customer *models.Customer) error {
	if customer.Email == nil {
		return nil
	}
	holder, err := CustomerByEmail(ctx, *customer.Email)
	if holder != nil && holder.ID != customer.ID {
		return models.AlreadyExists("email", holder.ID, "customer %s already has this e-mail address", holder.ID).
			Because("EMAIL_TAKEN", models.Details{"name": holder.Name})
	}
	return err
}

// Customer returns nil for an unknown id.
func Customer(ctx context.Context, id string) (*models.Customer, error) {
	return store.ByID[models.Customer](ctx, id)
}

// CustomerByExternalID returns nil for an unknown one.
func CustomerByExternalID(ctx context.Context, externalID string) (*models.Customer, error) {
	return store.By[models.Customer](ctx, "external_id", strings.TrimSpace(externalID))
}

// Customers lists customers, oldest first.
func Customers(ctx context.Context, search *string, updatedSince *models.Time, page models.PageRequest) (*models.Page[models.Customer], error) {
	query, err := store.CustomerText.Search(ctx, store.Scoped(ctx), "search", search)
	if err != nil {
		return nil, err
	}
	return store.ByCreation[models.Customer]("customers").PageSince(ctx, query, updatedSince, page)
}
