package customerfiles

import (
	"cmp"
	"context"
	"reflect"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// customerPlan goes through a batch's rows in order.
type customerPlan struct {
	*spreadsheets.Table
	tenant *models.Tenant
	known  *knownCustomers
	// seen are those whom an earlier row meant. A later row only adds what they lack, so that two rows never undo each other.
	seen map[*models.Customer]bool
}

func planCustomers(ctx context.Context, t *table) (steps []spreadsheets.Step, err error) {
	p := customerPlan{Table: t, tenant: models.CallerFrom(ctx).Tenant, seen: map[*models.Customer]bool{}}
	typed := make([]*models.Customer, len(t.Rows))
	for i, read := range t.Rows {
		if typed[i], err = customerIn(read, p.tenant.Currency); err != nil {
			return nil, err
		}
	}
	if p.known, err = findCustomers(ctx, t.Rows, typed); err != nil {
		return nil, err
	}
	for i, read := range t.Rows {
		switch customer := p.known.match(read, typed[i]); {
		case customer == nil:
			steps = append(steps, p.create(read, typed[i])...)
		case customer.ErasedAt != nil:
			t.Note(read.Line, models.Invalid("", "this customer was erased, and is left so").Because("CUSTOMER_LEFT_ERASED", nil))
		default:
			steps = append(steps, p.update(read, typed[i], customer)...)
		}
	}
	return steps, nil
}

// leaveOutTakenID drops an externalId that belongs to someone other than the customer, who may be nil.
func (p customerPlan) leaveOutTakenID(read row, typed, customer *models.Customer) {
	if holder := p.known.withExternalID(typed); holder != nil && holder != customer {
		p.LeaveOut(read, "external_id", models.Invalid("", "the customer %q already has this externalId", holder.Name).
			Because("EXTERNAL_ID_TAKEN", models.Details{"name": holder.Name}))
		typed.ExternalID = nil
	}
}

func (p customerPlan) create(read row, customer *models.Customer) []spreadsheets.Step {
	if cmp.Or(read.Cells["name"], read.Cells["name_if_new"]) == "" {
		p.Problem(read.Line, models.Invalid("name", "a new customer needs a name").Because("EMPTY", nil))
		return nil
	}
	p.leaveOutTakenID(read, customer, nil)
	customer.Address = addressFor(p.Table, read, customer, p.tenant)
	in := catalog.CustomerInput{Name: customer.Name, Email: customer.Email, Phone: customer.Phone, ExternalID: customer.ExternalID, Address: customer.Address}
	p.known.add(customer)
	p.seen[customer] = true
	return []spreadsheets.Step{{Creates: true, Apply: func(ctx context.Context) error {
		created, err := catalog.CreateCustomer(ctx, in)
		if err == nil {
			customer.ID = created.ID // for a later row's step
		}
		return err
	}}}
}

func (p customerPlan) update(read row, typed, customer *models.Customer) []spreadsheets.Step {
	if holder := p.known.withEmail(typed); holder != nil && holder != customer {
		p.Problem(read.Line, models.Invalid("email", "the customer %q already has this e-mail address", holder.Name).
			Because("EMAIL_TAKEN", models.Details{"name": holder.Name}))
		return nil
	}
	byID := read.Cells["id"] != "" && read.Cells["id"] == customer.ID
	if customer.ExternalID != nil && spreadsheets.DamagedInto(*customer.ExternalID, read.Cells["external_id"]) {
		typed.ExternalID = nil
	}
	p.leaveOutTakenID(read, typed, customer)
	mayReplace := !p.seen[customer]
	var changes catalog.CustomerChanges
	// A name by which the row was found differs at most in its case.
	foundByName := !byID && typed.Email == nil && typed.ExternalID == nil
	if name := spreadsheets.NewText(read.Cells["name"], &customer.Name); name.Set && mayReplace && !foundByName {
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
	if address := addressFor(p.Table, read, customer, p.tenant); address != nil && !reflect.DeepEqual(address, customer.Address) && (customer.Address == nil || mayReplace) {
		changes.Address, customer.Address = input.To(*address), address
	}
	p.known.add(customer)
	if p.seen[customer] = true; changes == (catalog.CustomerChanges{}) {
		return nil
	}
	return []spreadsheets.Step{{Apply: func(ctx context.Context) error {
		_, err := catalog.UpdateCustomer(ctx, customer.ID, changes)
		return err
	}}}
}
