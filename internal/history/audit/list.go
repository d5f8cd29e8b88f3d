package audit

import (
	"context"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Filter narrows the log. Nil fields match every entry.
type Filter struct {
	EntityType, EntityID, Action, ActorID *string
	models.Period
}

var (
	bySequence = store.Keyset[Entry]{Name: "audit", NumberColumn: "sequence"}
	byAction   = store.Category{Column: "action", Common: []string{"order.created", "order.status_changed", "payment.received"}}
)

// Entries lists the log, oldest first.
func Entries(ctx context.Context, filter Filter, page models.PageRequest) (*models.Page[Entry], error) {
	if err := filter.Check(); err != nil {
		return nil, models.Within("filter", err)
	}
	// Adding zero keeps the database from the index by time, after which it would have to sort the whole period.
	query := store.During(store.Scoped(ctx), "occurred_at + 0", filter.Period)
	query = store.Equal(query, "entity_type", filter.EntityType)
	if filter.EntityID != nil {
		// An entity has fewer entries than an actor, so the empty text keeps the database from the index by actor.
		query = store.Equal(query.Where("entity_id = ?", *filter.EntityID), "actor_id || ''", filter.ActorID)
		return bySequence.Page(ctx, store.Equal(query, "action", filter.Action), page)
	}
	query = store.Equal(query, "actor_id", filter.ActorID)
	actions, err := filter.actions(ctx)
	if err != nil {
		return nil, err
	}
	read := func(query *gorm.DB) (*models.Page[Entry], error) {
		return bySequence.PageAmong(ctx, query, byAction, actions, page)
	}
	if filter.From == nil && filter.To == nil {
		return read(query)
	}
	return readPeriod(ctx, query, filter.Period, page, read)
}

func (f Filter) actions(ctx context.Context) ([]string, error) {
	if f.Action == nil && f.EntityType != nil {
		return actionsOn(ctx, *f.EntityType)
	}
	return store.Choice(f.Action), nil
}

// actionsOn returns the actions that the log may hold for a type of entity, by stepping through their index.
// The result is never empty, which would mean every action.
func actionsOn(ctx context.Context, entityType string) (actions []string, _ error) {
	prefix := entityType + "."
	isOfType := func(action string) bool { return strings.HasPrefix(action, prefix) }
	for last := prefix; ; last = actions[len(actions)-1] {
		next, err := store.Values[string](byAction.Indexed(store.Scoped(ctx).Model(&models.AuditEntry{})).Select("action").Where("action > ?", last).Order("action").Limit(1))
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(next, isOfType) {
			break
		}
		actions = append(actions, next[0])
	}
	for _, action := range byAction.Common {
		if isOfType(action) {
			actions = append(actions, action)
		}
	}
	if actions == nil {
		return []string{prefix}, nil
	}
	return actions, nil
}
