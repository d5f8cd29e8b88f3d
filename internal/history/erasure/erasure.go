// Package erasure forgets who a customer is, in live rows and in history. docs/privacy.md says what goes and what stays.
package erasure

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/access/idempotency"
	"github.com/niaga-api/niaga/internal/books/statements"
	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// erasure is one call of Customer.
type erasure struct {
	*person
	log audit.Erasure
}

// Customer erases one. Doing it again erases whatever has been added to their orders since.
func Customer(ctx context.Context, id string) (*models.Customer, error) {
	ctx = budget.With(ctx, nil) // the limit on a customer's orders bounds the work
	before, err := store.Require[models.Customer](ctx, "id", "customer", id)
	if err != nil {
		return nil, err
	}
	e := &erasure{person: newPerson(before)}
	own, ownErr := orders.IDsOfCustomer(ctx, id)
	former, formerErr := orders.FormerIDsOf(ctx, e.ids)
	if err := cmp.Or(ownErr, formerErr, e.meet(ctx, before, own)); err != nil {
		return nil, err
	}
	defer store.UnlockHistory(ctx)()
	all := slices.Compact(slices.Sorted(slices.Values(append(own, former...))))
	if err := orders.InBatches(ctx, all, e.eraseOrders, "items"); err != nil {
		return nil, err
	}
	customer, err := e.eraseCustomer(ctx, before)
	if err != nil {
		return nil, err
	}
	if err := statements.EraseUnmatchedPayer(ctx, e.isNamedIn); err != nil {
		return nil, err
	}
	if err := idempotency.Redact(ctx, e.redact); err != nil {
		return nil, err
	}
	return customer, e.log.Record(ctx, id)
}

// meet learns how the person has been called and reached, so that other text can be searched for that.
func (e *erasure) meet(ctx context.Context, current *models.Customer, orderIDs []string) error {
	earlier, err := catalog.DetailsOverTime(ctx, current)
	if err != nil {
		return err
	}
	for _, customer := range append(earlier, new(*current)) {
		e.blankCustomer(customer)
	}
	return orders.InBatches(ctx, orderIDs, func(_ context.Context, found []*models.Order) error {
		for _, order := range found {
			e.orders[order.ID] = true
			e.blankOrder(order)
		}
		return nil
	})
}

func (e *erasure) eraseCustomer(ctx context.Context, before *models.Customer) (*models.Customer, error) {
	customer := new(*before)
	e.blankCustomer(customer)
	customer.ErasedAt = cmp.Or(customer.ErasedAt, new(store.Now(ctx)))
	if err := events.Update(ctx, models.EventCustomerErased, customer.ID, before, customer); err != nil {
		return nil, err
	}
	if err := e.log.Drop(ctx, "customer", e.ids, holding(e.blankCustomer)); err != nil {
		return nil, err
	}
	return customer, e.eraseInExtensions(ctx)
}

// eraseInExtensions runs their handlers of the event. Each row that those change or delete loses its earlier snapshots.
func (e *erasure) eraseInExtensions(ctx context.Context) error {
	start, err := audit.Head(ctx)
	if err := cmp.Or(err, store.RunDeferred(ctx)); err != nil {
		return err
	}
	entries, err := store.All[models.AuditEntry](store.Scoped(ctx).Where("sequence > ?", start.Sequence).Order("sequence DESC"))
	done := map[[2]string]bool{}
	for _, last := range entries {
		row := [2]string{last.EntityType, last.EntityID}
		if done[row] || !strings.HasPrefix(last.EntityType, "ext_") {
			continue
		}
		done[row] = true
		kept := input.OrZero(last.After)
		isEarlier := func(text models.JSON) (bool, error) {
			e.learnMentions(text, kept)
			return text != kept, nil
		}
		if err := e.log.Drop(ctx, last.EntityType, []string{last.EntityID}, isEarlier); err != nil {
			return err
		}
	}
	return err
}

// holding tells the snapshots in which a function would blank something, so that history follows the same rules as live rows.
func holding[T any](blank func(*T)) audit.Holds {
	known := map[models.JSON]bool{}
	return func(text models.JSON) (bool, error) {
		if held, seen := known[text]; seen {
			return held, nil
		}
		state := new(T)
		if err := json.Unmarshal([]byte(text), state); err != nil {
			return false, err
		}
		was, err := models.EncodeJSON(state)
		blank(state)
		is, _ := models.EncodeJSON(state)
		known[text] = was != is
		return was != is, err
	}
}
