package catalog

import (
	"context"
	"slices"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Format 1 compared e-mail addresses by input.Fold, so it may have stored twins: customers whose addresses have one input.EmailKey.
// One twin holds that key. The others keep their folded address as theirs, and so each is still found by its own spelling.

// DeriveKeys sets the fields by which a customer is matched and found.
// The currency is the shop's, which says how a national phone number is read.
func DeriveKeys(customer *models.Customer, currency string) {
	customer.EmailKey, customer.PhoneKey = nil, nil
	searched := []*string{&customer.Name, customer.Email, customer.Phone, customer.ExternalID}
	if customer.Email != nil {
		if customer.EmailKey = new(input.EmailKey(*customer.Email)); *customer.EmailKey != input.Fold(*customer.Email) {
			searched = append(searched, customer.EmailKey)
		}
	}
	if customer.Phone != nil {
		phone := input.ReadPhone(*customer.Phone, input.HomeCountry(currency))
		customer.PhoneKey = new(phone.Key())
		for _, form := range slices.Compact([]string{phone.National(), input.Digits(*customer.Phone), *customer.PhoneKey}) {
			searched = append(searched, &form)
		}
	}
	customer.SearchText = input.SearchText(searched...)
}

// YieldToTwin follows DeriveKeys or CleanCustomer for a stored customer, and leaves the e-mail key to a twin who holds it.
func YieldToTwin(ctx context.Context, customer *models.Customer) error {
	if customer.Email == nil || *customer.EmailKey == input.Fold(*customer.Email) {
		return nil
	}
	holder, err := customerWith(ctx, "email_key", customer.EmailKey)()
	if holder != nil && holder.ID != customer.ID {
		customer.EmailKey = new(input.Fold(*customer.Email))
	}
	return err
}

// MatchCustomer finds who a new customer already is: by externalId, then by e-mail, or by phone if there is neither.
func MatchCustomer(ctx context.Context, typed *models.Customer) store.Later[*models.Customer] {
	if typed.ExternalID == nil && typed.EmailKey == nil && typed.PhoneKey != nil {
		return oldestWithPhone(ctx, *typed.PhoneKey)
	}
	byExternalID, byEmail := customerWith(ctx, "external_id", typed.ExternalID), customerWithEmail(ctx, typed.Email)
	return func() (*models.Customer, error) {
		if found, err := byExternalID(); found != nil || err != nil {
			return found, err
		}
		return byEmail()
	}
}

func customerWith(ctx context.Context, column string, value *string) store.Later[*models.Customer] {
	if value == nil {
		return store.Ready[*models.Customer](nil, nil)
	}
	return store.First(store.Fetch[models.Customer](ctx, column, []string{*value}, nil))
}

// customerWithEmail prefers the twin who has that very spelling.
func customerWithEmail(ctx context.Context, email *string) store.Later[*models.Customer] {
	if email == nil {
		return store.Ready[*models.Customer](nil, nil)
	}
	spelling := input.Fold(*email)
	twins := store.Fetch[models.Customer](ctx, "email_key", []string{spelling, input.EmailKey(*email)}, nil)
	return store.First(func() ([]*models.Customer, error) {
		found, err := twins()
		if len(found) > 1 && *found[1].EmailKey == spelling {
			return found[1:], err
		}
		return found, err
	})
}

func oldestWithPhone(ctx context.Context, key string) store.Later[*models.Customer] {
	return store.FindLater[models.Customer](store.Scoped(ctx).Where("phone_key = ?", key).Order("id"))
}

// CustomerByEmail takes an address in any of its forms, and returns nil for an unknown one.
func CustomerByEmail(ctx context.Context, email string) (*models.Customer, error) {
	return customerWithEmail(ctx, &email)()
}

// CustomerByPhone takes a number in any of its forms, and returns the oldest customer who has it, or nil.
func CustomerByPhone(ctx context.Context, phone string) (*models.Customer, error) {
	return oldestWithPhone(ctx, input.ReadPhone(phone, input.HomeCountry(models.CallerFrom(ctx).Tenant.Currency)).Key())()
}
