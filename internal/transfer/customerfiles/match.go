package customerfiles

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// knownCustomers are those whom a batch may mean, as they will be once its earlier rows are applied.
type knownCustomers struct {
	byID, byExternalID, byEmail map[string]*models.Customer
	// byNameAndPhone has the oldest first.
	byNameAndPhone map[string][]*models.Customer
}

func nameAndPhone(customer *models.Customer) string {
	return spreadsheets.Appearance(input.Fold(customer.Name)) + "\n" + *cmp.Or(customer.PhoneKey, new(""))
}

func findCustomers(ctx context.Context, rows []row, typed []*models.Customer) (*knownCustomers, error) {
	var ids, externalIDs, emails, phones, names, typedNames []string
	for i, customer := range typed {
		if id := rows[i].Cells["id"]; id != "" {
			ids = append(ids, id)
		}
		if customer.ExternalID != nil {
			externalIDs = append(externalIDs, *customer.ExternalID)
		}
		if customer.Email != nil {
			emails = append(emails, slices.Compact([]string{*customer.EmailKey, input.Fold(*customer.Email)})...)
		}
		if customer.PhoneKey != nil {
			phones = append(phones, *customer.PhoneKey)
		} else if customer.Email == nil { // the search text of such a customer is only their name
			text := input.SearchText(&customer.Name)
			names, typedNames = append(names, text, spreadsheets.Appearance(text)), append(typedNames, customer.Name)
		}
	}
	var all []*models.Customer
	for _, search := range []struct {
		among  *gorm.DB
		column string
		values []string
	}{
		{store.Scoped(ctx), "id", ids}, {store.Scoped(ctx), "external_id", externalIDs}, {store.Scoped(ctx), "email_key", emails}, {store.Scoped(ctx), "phone_key", phones},
		// These ask about email, because the index on email_key would lead through every customer who has none.
		{store.Scoped(ctx).Where("email IS NULL AND phone IS NULL"), "search_text", names},
		// An externalId is in the search text too, so those who have one are found only by their name as it is written.
		{store.Scoped(ctx).Where("email IS NULL AND phone IS NULL AND external_id IS NOT NULL"), "name", typedNames},
	} {
		found, err := store.In[models.Customer](search.among, search.column, search.values)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	slices.SortFunc(all, func(a, b *models.Customer) int { return strings.Compare(a.ID, b.ID) })
	known := &knownCustomers{map[string]*models.Customer{}, map[string]*models.Customer{}, map[string]*models.Customer{}, map[string][]*models.Customer{}}
	for _, customer := range all {
		if known.byID[customer.ID] == nil {
			known.add(new(*customer)) // a copy, which the plan changes
		}
	}
	return known, nil
}

// add may be called again for a customer who has changed.
func (k *knownCustomers) add(customer *models.Customer) {
	if customer.ID != "" { // a new one has none yet
		k.byID[customer.ID] = customer
	}
	if customer.ExternalID != nil {
		k.byExternalID[*customer.ExternalID] = customer
	}
	if customer.Email != nil {
		k.byEmail[*customer.EmailKey] = customer
	}
	if key := nameAndPhone(customer); !slices.Contains(k.byNameAndPhone[key], customer) {
		k.byNameAndPhone[key] = append(k.byNameAndPhone[key], customer)
	}
}

// withEmail prefers the twin who has that very spelling, as catalog.CustomerByEmail does.
func (k *knownCustomers) withEmail(typed *models.Customer) *models.Customer {
	if typed.Email == nil {
		return nil
	}
	return cmp.Or(k.byEmail[input.Fold(*typed.Email)], k.byEmail[*typed.EmailKey])
}

func (k *knownCustomers) withExternalID(typed *models.Customer) *models.Customer {
	if typed.ExternalID == nil {
		return nil
	}
	return k.byExternalID[*typed.ExternalID]
}

// match returns nil for a new customer. An id counts unless the row is plainly someone else's,
// as when a row of an export was copied, or two systems number their customers alike.
func (k *knownCustomers) match(read row, typed *models.Customer) *models.Customer {
	for _, customer := range []*models.Customer{k.byID[read.Cells["id"]], k.withExternalID(typed)} {
		if customer != nil && (customer.ErasedAt != nil || !isSomeoneElse(read, typed, customer)) {
			return customer
		}
	}
	if customer := k.withEmail(typed); customer != nil {
		return customer
	}
	var namesake *models.Customer
	for _, customer := range k.byNameAndPhone[nameAndPhone(typed)] {
		// With no phone number, a name is enough only between two who have nothing else.
		hasAnother := differ(typed.EmailKey, customer.EmailKey) || differ(typed.ExternalID, customer.ExternalID) ||
			(typed.Phone == nil && (typed.Email != nil || customer.Email != nil))
		if !hasAnother && customer.ErasedAt == nil && (namesake == nil || (namesake.Email != nil && customer.Email == nil)) {
			namesake = customer
		}
	}
	return namesake
}

func differ(a, b *string) bool { return a != nil && b != nil && *a != *b }

func agree(a, b *string) bool { return a != nil && b != nil && *a == *b }

// isSomeoneElse holds if the name is another, and the row has an e-mail address or a phone number, none of which is the customer's.
func isSomeoneElse(read row, typed, customer *models.Customer) bool {
	name := read.Cells["name"]
	return name != "" && spreadsheets.Appearance(input.Fold(name)) != spreadsheets.Appearance(input.Fold(customer.Name)) && (typed.Email != nil || typed.Phone != nil) &&
		!agree(typed.EmailKey, customer.EmailKey) && !samePhone(typed, customer)
}

// samePhone also holds for a number that has lost its first 0, or its plus sign, in a spreadsheet.
func samePhone(typed, customer *models.Customer) bool {
	return agree(typed.PhoneKey, customer.PhoneKey) || (typed.Phone != nil && customer.Phone != nil && spreadsheets.DamagedInto(input.Digits(*customer.Phone), *typed.Phone))
}
