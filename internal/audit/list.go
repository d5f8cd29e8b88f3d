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
	bySequence = store.Keyset[models.AuditEntry]{
		Name: "audit", NumberColumn: "sequence",
		Position: func(entry *models.AuditEntry) store.Position { return store.Position{Number: entry.Sequence} },
	}
	byAction = store.Category{Column: "action", Common: []string{"order.created", "order.status_changed", "payment.received"}}
)

// Entries lists the log, oldest first.
func Entries(ctx context.Context, filter Filter, page models.PageRequest) (*models.Page[models.AuditEntry], error) {
	if err := filter.Check(); err != nil {
		return nil, models.Within("filter", err)
	}
	// Adding zero keeps the database from the index by time, after which it would have to sort the whole period.
	query := store.During(store.Scoped(ctx), "occurred_at + 0", filter.Period)
	query = store.Equal(query, "entity_type", filter.EntityType)
	query = store.Equal(query, "actor_id", filter.ActorID)
	if filter.EntityID != nil {
		return bySequence.Page(ctx, store.Equal(query.Where("entity_id = ?", *filter.EntityID), "action", filter.Action), page)
	}
	query, err := withinSequencesOf(ctx, query, filter.Period)
	if err != nil {
		return nil, err
	}
	actions := store.Choice(filter.Action)
	if filter.Action == nil && filter.EntityType != nil {
		if actions, err = actionsOn(ctx, *filter.EntityType); err != nil {
			return nil, err
		}
	}
	return bySequence.PageAmong(ctx, query, byAction, actions, page)
}

// withinSequencesOf keeps a query to the stretch of the log that holds the period. A clock can go back,
// so that stretch is found from every entry of the period, and not from its earliest and latest.
func withinSequencesOf(ctx context.Context, query *gorm.DB, period models.Period) (*gorm.DB, error) {
	if period.From == nil && period.To == nil {
		return query, nil
	}
	var stretch struct{ Lowest, Highest int64 }
	// Adding zero keeps PostgreSQL from looking for each end by walking the log.
	err := store.During(store.Scoped(ctx).Model(&models.AuditEntry{}), "occurred_at", period).
		Select("COALESCE(MIN(sequence + 0), 0) AS lowest, COALESCE(MAX(sequence + 0), 0) AS highest").Scan(&stretch).Error
	return query.Where("sequence >= ? AND sequence <= ?", stretch.Lowest, stretch.Highest), err
}

// actionsOn returns the actions that the log may hold for a type of entity, by stepping through their index.
// The result is never empty, which would mean every action.
func actionsOn(ctx context.Context, entityType string) (actions []string, _ error) {
	prefix := entityType + "."
	isOfType := func(action string) bool { return strings.HasPrefix(action, prefix) }
	for last := prefix; ; last = actions[len(actions)-1] {
		var next []string
		err := byAction.Indexed(store.Scoped(ctx).Model(&models.AuditEntry{})).Where("action > ?", last).Order("action").Limit(1).Pluck("action", &next).Error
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
