package extensions

import (
	"context"
	"slices"

	"github.com/99designs/gqlgen/graphql"

	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// OnEvent is part of store.Hooks. A handler waits until the change is whole, so that it reads no half of one,
// and so that the rest of the change cannot overwrite what it does.
func (s *Set) OnEvent(ctx context.Context, event *models.Event, entityID string) {
	for _, e := range s.all {
		if handler := e.BeforeCommit[event.Type]; handler != nil {
			store.Defer(ctx, func() error {
				tenant, err := tenantOf(ctx)
				if err != nil {
					return err
				}
				return s.handle(asItself(ctx, e.Name, tenant), e.Name, handler, extension.Event{Event: *event, EntityID: entityID})
			})
		}
		if e.AfterCommit[event.Type] != nil {
			queueTask(ctx, handlerName(e.Name, event.Type), event, entityID)
		}
	}
}

// Handles is part of store.Hooks.
func (s *Set) Handles(eventType string) bool {
	return slices.ContainsFunc(s.all, func(e extension.Extension) bool {
		return e.BeforeCommit[eventType] != nil || e.AfterCommit[eventType] != nil
	})
}

func handlerName(name, eventType string) string { return name + " " + eventType }

func (s *Set) handle(ctx context.Context, name string, handler extension.Handler, event extension.Event) error {
	return run(ctx, name, s.hostOf(handlerName(name, event.Type), nil), func(ctx context.Context) error { return handler(ctx, event) })
}

// tenantOf also serves a chore, which has no caller.
func tenantOf(ctx context.Context) (*models.Tenant, error) {
	if caller := models.CallerFrom(ctx); caller != nil && caller.TenantID() == store.TenantID(ctx) {
		return caller.Tenant, nil
	}
	return store.ByID[models.Tenant](ctx, store.TenantID(ctx))
}

// HandleAfterEachChange runs the handlers at the end of each root field of a mutation, so that the next one sees their work.
func (s *Set) HandleAfterEachChange(around graphql.FieldMiddleware) graphql.FieldMiddleware {
	if len(s.all) == 0 {
		return around
	}
	return func(ctx context.Context, resolve graphql.Resolver) (any, error) {
		if graphql.GetFieldContext(ctx).Object != mutationType {
			return around(ctx, resolve)
		}
		return around(ctx, func(ctx context.Context) (any, error) {
			result, err := resolve(ctx)
			if err != nil {
				return nil, err
			}
			return result, store.RunDeferred(ctx)
		})
	}
}
