package catalog

import (
	"context"
	"strings"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const maxPhone = 50

// CustomerInput describes a customer.
type CustomerInput struct {
	Name         string
	Email, Phone *string
}

// CustomerChanges is an update of a customer.
type CustomerChanges struct {
	Name, Email, Phone input.Change[string]
}

// CreateCustomer refuses an e-mail address that another customer has.
func CreateCustomer(ctx context.Context, in CustomerInput) (*models.Customer, error) {
	customer, err := newCustomer(ctx, in)
	if err != nil {
		return nil, err
	}
	if err := checkEmailIsFree(ctx, customer); err != nil {
		return nil, err
	}
	return customer, insertCustomer(ctx, customer)
}

// FindOrCreateCustomer matches by e-mail, or by phone when no e-mail is given. A match is left unchanged.
// Nothing is made until the result is called for.
func FindOrCreateCustomer(ctx context.Context, in CustomerInput) store.Later[*models.Customer] {
	customer, err := newCustomer(ctx, in)
	match := store.Ready[*models.Customer](nil, err)
	switch {
	case err != nil:
	case customer.EmailKey != nil:
		match = store.First(store.Fetch[models.Customer](ctx, "email_key", []string{*customer.EmailKey}, nil))
	case customer.PhoneKey != nil:
		match = store.FindLater[models.Customer](store.Scoped(ctx).Where("phone_key = ?", *customer.PhoneKey).Order("id"))
	}
	return func() (*models.Customer, error) {
		if found, err := match(); found != nil || err != nil {
			return found, err
		}
		return customer, insertCustomer(ctx, customer)
	}
}

// UpdateCustomer changes a customer's details.
func UpdateCustomer(ctx context.Context, id string, changes CustomerChanges) (*models.Customer, error) {
	before, err := store.Require[models.Customer](ctx, "id", "customer", id)
	if err != nil {
		return nil, err
	}
	customer := new(*before)
	changes.Email.ApplyOptional(&customer.Email)
	changes.Phone.ApplyOptional(&customer.Phone)
	if err := changes.Name.Apply("name", &customer.Name); err != nil {
		return nil, err
	}
	if err := CleanCustomer(customer); err != nil {
		return nil, err
	}
	if err := checkEmailIsFree(ctx, customer); err != nil {
		return nil, err
	}
	return customer, audit.Update(ctx, "customer.updated", id, before, customer)
}

func newCustomer(ctx context.Context, in CustomerInput) (*models.Customer, error) {
	customer := &models.Customer{ID: models.NewID("cus"), Name: in.Name, Email: in.Email, Phone: in.Phone, CreatedAt: store.Now(ctx)}
	return customer, CleanCustomer(customer)
}

func insertCustomer(ctx context.Context, customer *models.Customer) error {
	return audit.Create(ctx, "customer.created", customer.ID, customer)
}

// CleanCustomer cleans and checks the typed fields, and derives the ones that look-ups use.
func CleanCustomer(customer *models.Customer) (err error) {
	if customer.Name, err = input.Line("name", customer.Name, input.MaxName); err != nil {
		return err
	}
	if customer.Email, err = input.OptionalLine("email", customer.Email, input.MaxName); err != nil {
		return err
	}
	if customer.Phone, err = input.OptionalLine("phone", customer.Phone, maxPhone); err != nil {
		return err
	}
	customer.EmailKey, customer.PhoneKey = nil, nil
	if customer.Email != nil {
		if _, err := input.Email("email", *customer.Email); err != nil {
			return err
		}
		customer.EmailKey = new(input.Fold(*customer.Email))
	}
	if customer.Phone != nil {
		if customer.PhoneKey = new(digitsOf(*customer.Phone)); *customer.PhoneKey == "" {
			return models.Invalid("phone", "has no digits").Because("NO_DIGITS", nil)
		}
	}
	customer.SearchText = input.SearchText(&customer.Name, customer.Email, customer.Phone, customer.PhoneKey)
	return nil
}

// digitsOf makes "0812-3456" and "0812 3456" the same number.
func digitsOf(phone string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, phone)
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

// CustomerByEmail ignores case and surrounding spaces, and returns nil for an unknown address.
func CustomerByEmail(ctx context.Context, email string) (*models.Customer, error) {
	return store.By[models.Customer](ctx, "email_key", input.Fold(email))
}

// Customers lists customers, oldest first.
func Customers(ctx context.Context, search *string, page models.PageRequest) (*models.Page[models.Customer], error) {
	query, err := store.CustomerText.Search(ctx, store.Scoped(ctx), "search", search)
	if err != nil {
		return nil, err
	}
	return store.ByCreation[models.Customer]("customers").Page(ctx, query, page)
}
