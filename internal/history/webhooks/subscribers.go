package webhooks

import (
	"context"
	"strconv"
	"strings"

	"github.com/niaga-api/niaga/internal/store"
)

// IsCatalogEvent reports whether a type goes only to those who name it. The first release had
// no such events, and a program written for it must not be sent one for each row of an import.
func IsCatalogEvent(eventType string) bool {
	entity, _, _ := strings.Cut(eventType, ".")
	return entity == "product" || entity == "listing" || entity == "stock" || entity == "customer"
}

// Subscribers returns the ids of the active endpoints that want a type of event.
func Subscribers(ctx context.Context, eventType string) (ids []string, _ error) {
	heads, err := store.TenantHeads(ctx)
	if err != nil {
		return nil, err
	}
	for subscriber := range strings.Lines(heads.Subscribers) {
		id, types, _ := strings.Cut(strings.TrimSpace(subscriber), " ")
		if (types == "[]" && !IsCatalogEvent(eventType)) || strings.Contains(types, strconv.Quote(eventType)) {
			ids = append(ids, id)
		}
	}
	return ids, nil
}
