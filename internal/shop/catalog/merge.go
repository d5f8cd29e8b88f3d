package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// maxMerged bounds a customer's row, which each of their orders reads.
const maxMerged = 200

// Merge is two records of one person, of which one is to go.
type Merge struct{ goes, stays *models.Customer }

// NewMerge stores nothing. Call it through orders.MergeCustomers.
func NewMerge(ctx context.Context, id, intoID string) (m Merge, err error) {
	if m.goes, err = RequireCustomer(ctx, "id", id)(); err != nil {
		return m, err
	}
	if m.stays, err = RequireCustomer(ctx, "into", intoID)(); err != nil {
		return m, err
	}
	if id == intoID {
		return m, models.Invalid("into", "must be another customer").Because("SAME_CUSTOMER", nil)
	}
	if len(m.mergedIDs()) > maxMerged {
		return m, models.Invalid("into", "would be made of over %d customers", maxMerged).Because("TOO_MANY", models.Details{"most": maxMerged})
	}
	return m, nil
}

func (m Merge) mergedIDs() []string {
	return slices.Concat(m.stays.MergedIDs(), m.goes.MergedIDs(), []string{m.goes.ID})
}

// Finish removes the one that goes, who must have no orders left. The other takes the details that it lacks.
func (m Merge) Finish(ctx context.Context) (*models.Customer, error) {
	customer := new(*m.stays)
	customer.Email, customer.Phone = cmp.Or(customer.Email, m.goes.Email), cmp.Or(customer.Phone, m.goes.Phone)
	customer.ExternalID, customer.Address = cmp.Or(customer.ExternalID, m.goes.ExternalID), cmp.Or(customer.Address, m.goes.Address)
	customer.Metadata, customer.Merged = cmp.Or(customer.Metadata, m.goes.Metadata), new(m.mergedIDs())
	if err := audit.Delete(ctx, models.EventCustomerMerged, m.goes.ID, m.goes); err != nil {
		return nil, err
	}
	DeriveKeys(customer, models.CallerFrom(ctx).Tenant.Currency)
	if err := YieldToTwin(ctx, customer); err != nil {
		return nil, err
	}
	return customer, events.Update(ctx, models.EventCustomerMerged, customer.ID, m.stays, customer)
}

// RequireCustomer is for a customer who is to be changed or given an order, which an erased one cannot be.
func RequireCustomer(ctx context.Context, field, id string) store.Later[*models.Customer] {
	found := store.RequireLater[models.Customer](ctx, field, "customer", id)
	return func() (*models.Customer, error) {
		customer, err := found()
		if err == nil && customer.ErasedAt != nil {
			return nil, models.Invalid(field, "the customer has been erased; add them anew if they have come back").Because("CUSTOMER_ERASED", nil)
		}
		return customer, err
	}
}

// DetailsOverTime returns each state that a customer has had, oldest first, with those of the customers merged into them.
func DetailsOverTime(ctx context.Context, customer *models.Customer) ([]*models.Customer, error) {
	entries, err := store.In[models.AuditEntry](store.Scoped(ctx), "entity_id", append([]string{customer.ID}, customer.MergedIDs()...))
	slices.SortFunc(entries, func(a, b *models.AuditEntry) int { return cmp.Compare(a.Sequence, b.Sequence) })
	states := []*models.Customer{}
	for _, entry := range entries {
		state := &models.Customer{}
		if entry.EntityType == "customer" && entry.After != nil && json.Unmarshal([]byte(*entry.After), state) == nil && state.ID != "" {
			states = append(states, state)
		}
	}
	return states, err
}
