package spreadsheets

import (
	"cmp"
	"context"
	"slices"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Customers are matched by e-mail address. A row without one is matched, among the customers
// without one, by name and phone number together. An empty cell keeps an existing customer's value.
var Customers = Kind{Name: "customers", fields: customerFields, clean: cleanCustomers, plan: planCustomers}

var customerFields = []field{
	{name: "name", titles: "fullname customername nama namalengkap namapelanggan"},
	{name: "email", titles: "emailaddress alamatemail surel"},
	{name: "phone", titles: "phonenumber mobile telepon telp notelp notelepon nomortelepon hp nohp nomorhp"},
}

// customerIn returns the row as a clean customer, with a stand-in for an empty name.
func customerIn(read row, currency string) (*models.Customer, error) {
	customer := &models.Customer{Name: cmp.Or(read.cells["name"], "kept"), Email: new(read.cells["email"]), Phone: new(read.cells["phone"])}
	return customer, catalog.CleanCustomer(customer, currency)
}

func matchKey(customer *models.Customer) string {
	if customer.EmailKey != nil {
		return *customer.EmailKey
	}
	return "\n" + appearance(input.SearchText(&customer.Name, customer.PhoneKey))
}

func cleanCustomers(t *reading, rows []row) []row {
	currency := t.format.Currency
	for _, read := range rows {
		t.checkNotShortened(read, "phone")
		switch customer, err := customerIn(read, currency); {
		case err != nil:
			t.problem(read.line, err)
		case customer.Email != nil:
			t.checkUnique(read, "email", matchKey(customer))
		case read.cells["name"] == "":
			t.problem(read.line, models.Invalid("name", "a customer without an e-mail address needs a name").Because("EMPTY", nil))
		}
	}
	return rows
}

func planCustomers(ctx context.Context, t *table) (steps []step, err error) {
	wanted := make([]*models.Customer, len(t.rows))
	var emails, phones, names, typedNames []string
	for i, read := range t.rows {
		if wanted[i], err = customerIn(read, models.CallerFrom(ctx).Tenant.Currency); err != nil {
			return nil, err
		}
		switch customer := wanted[i]; {
		case customer.EmailKey != nil:
			emails = append(emails, *customer.EmailKey)
		case customer.PhoneKey != nil:
			phones = append(phones, *customer.PhoneKey)
		default: // the search text of such a customer is their folded name
			names = append(names, customer.SearchText, appearance(customer.SearchText))
			typedNames = append(typedNames, customer.Name)
		}
	}
	byEmail, err := store.In[models.Customer](store.Scoped(ctx), "email_key", emails)
	if err != nil {
		return nil, err
	}
	// These ask about email, because the index on email_key would lead through every customer who has none.
	byPhone, err := store.In[models.Customer](store.Scoped(ctx).Where("email IS NULL"), "phone_key", phones)
	if err != nil {
		return nil, err
	}
	byName, err := store.In[models.Customer](store.Scoped(ctx).Where("email IS NULL AND phone IS NULL"), "search_text", names)
	if err != nil {
		return nil, err
	}
	// An externalId is in the search text too, so those who have one are found only by their name as it is written.
	byTypedName, err := store.In[models.Customer](store.Scoped(ctx).Where("email IS NULL AND phone IS NULL AND external_id IS NOT NULL"), "name", typedNames)
	existing := map[string]*models.Customer{}
	for _, customer := range slices.Concat(byEmail, byPhone, byName, byTypedName) {
		existing[matchKey(customer)] = customer
	}
	for i, read := range t.rows {
		key := matchKey(wanted[i])
		if match := existing[key]; match == nil {
			existing[key] = wanted[i]
			steps = append(steps, t.planNewCustomer(read, wanted[i])...)
		} else if match.Email != nil {
			steps = append(steps, planCustomerUpdate(read, match)...)
		}
	}
	return steps, err
}

func (t *table) planNewCustomer(read row, customer *models.Customer) []step {
	if read.cells["name"] == "" {
		t.problem(read.line, models.Invalid("name", "a new customer needs a name").Because("EMPTY", nil))
		return nil
	}
	return []step{{creates: true, apply: func(ctx context.Context) error {
		_, err := catalog.CreateCustomer(ctx, catalog.CustomerInput{Name: customer.Name, Email: customer.Email, Phone: customer.Phone})
		return err
	}}}
}

func planCustomerUpdate(read row, customer *models.Customer) []step {
	var changes catalog.CustomerChanges
	if name := read.cells["name"]; name != "" && appearance(name) != appearance(customer.Name) {
		changes.Name = input.To(name)
	}
	if phone := read.cells["phone"]; phone != "" && (customer.Phone == nil || appearance(phone) != appearance(*customer.Phone)) {
		changes.Phone = input.To(phone)
	}
	if changes == (catalog.CustomerChanges{}) {
		return nil
	}
	return []step{{apply: func(ctx context.Context) error {
		_, err := catalog.UpdateCustomer(ctx, customer.ID, changes)
		return err
	}}}
}
