package spreadsheets

import (
	"cmp"
	"context"
	"reflect"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/models"
)

// customerPlan goes through a batch's rows in order.
type customerPlan struct {
	*table
	tenant *models.Tenant
	known  *knownCustomers
	// seen are those whom an earlier row meant. A later row only adds what they lack, so that two rows never undo each other.
	seen map[*models.Customer]bool
}

func planCustomers(ctx context.Context, t *table) (steps []step, err error) {
	p := customerPlan{table: t, tenant: models.CallerFrom(ctx).Tenant, seen: map[*models.Customer]bool{}}
	typed := make([]*models.Customer, len(t.rows))
	for i, read := range t.rows {
		if typed[i], err = customerIn(read, p.tenant.Currency); err != nil {
			return nil, err
		}
	}
	if p.known, err = findCustomers(ctx, t.rows, typed); err != nil {
		return nil, err
	}
	for i, read := range t.rows {
		switch customer := p.known.match(read, typed[i]); {
		case customer == nil:
			steps = append(steps, p.create(read, typed[i])...)
		case customer.ErasedAt != nil:
			t.note(read.line, models.Invalid("", "this customer was erased, and is left so").Because("CUSTOMER_LEFT_ERASED", nil))
		default:
			steps = append(steps, p.update(read, typed[i], customer)...)
		}
	}
	return steps, nil
}

// leaveOutTakenID drops an externalId that belongs to someone other than the customer, who may be nil.
func (p customerPlan) leaveOutTakenID(read row, typed, customer *models.Customer) {
	if holder := p.known.withExternalID(typed); holder != nil && holder != customer {
		p.leaveOut(read, "external_id", models.Invalid("", "the customer %q already has this externalId", holder.Name).
			Because("EXTERNAL_ID_TAKEN", models.Details{"name": holder.Name}))
		typed.ExternalID = nil
	}
}

func (p customerPlan) create(read row, customer *models.Customer) []step {
	if cmp.Or(read.cells["name"], read.cells["name_if_new"]) == "" {
		p.problem(read.line, models.Invalid("name", "a new customer needs a name").Because("EMPTY", nil))
		return nil
	}
	p.leaveOutTakenID(read, customer, nil)
	customer.Address = p.addressFor(read, customer, p.tenant)
	in := catalog.CustomerInput{Name: customer.Name, Email: customer.Email, Phone: customer.Phone, ExternalID: customer.ExternalID, Address: customer.Address}
	p.known.add(customer)
	p.seen[customer] = true
	return []step{{creates: true, apply: func(ctx context.Context) error {
		created, err := catalog.CreateCustomer(ctx, in)
		if err == nil {
			customer.ID = created.ID // for a later row's step
		}
		return err
	}}}
}

func (p customerPlan) update(read row, typed, customer *models.Customer) []step {
	if holder := p.known.withEmail(typed); holder != nil && holder != customer {
		p.problem(read.line, models.Invalid("email", "the customer %q already has this e-mail address", holder.Name).
			Because("EMAIL_TAKEN", models.Details{"name": holder.Name}))
		return nil
	}
	byID := read.cells["id"] != "" && read.cells["id"] == customer.ID
	if customer.ExternalID != nil && damagedInto(*customer.ExternalID, read.cells["external_id"]) {
		typed.ExternalID = nil
	}
	p.leaveOutTakenID(read, typed, customer)
	mayReplace := !p.seen[customer]
	var changes catalog.CustomerChanges
	// A name by which the row was found differs at most in its case.
	foundByName := !byID && typed.Email == nil && typed.ExternalID == nil
	if name := newText(read.cells["name"], &customer.Name); name.Set && mayReplace && !foundByName {
		changes.Name, customer.Name = name, typed.Name
	}
	if typed.Email != nil && p.known.withEmail(typed) == nil && (customer.Email == nil || mayReplace) {
		changes.Email, customer.Email, customer.EmailKey = input.To(*typed.Email), typed.Email, typed.EmailKey
	}
	if typed.Phone != nil && !samePhone(typed, customer) && (customer.Phone == nil || mayReplace) {
		changes.Phone, customer.Phone, customer.PhoneKey = input.To(*typed.Phone), typed.Phone, typed.PhoneKey
	}
	if typed.ExternalID != nil && (customer.ExternalID == nil || (byID && mayReplace && differ(typed.ExternalID, customer.ExternalID))) {
		changes.ExternalID, customer.ExternalID = input.To(*typed.ExternalID), typed.ExternalID
	}
	if address := p.addressFor(read, customer, p.tenant); address != nil && !reflect.DeepEqual(address, customer.Address) && (customer.Address == nil || mayReplace) {
		changes.Address, customer.Address = input.To(*address), address
	}
	p.known.add(customer)
	if p.seen[customer] = true; changes == (catalog.CustomerChanges{}) {
		return nil
	}
	return []step{{apply: func(ctx context.Context) error {
		_, err := catalog.UpdateCustomer(ctx, customer.ID, changes)
		return err
	}}}
}
