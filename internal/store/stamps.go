package store

import (
	"context"
	"reflect"
	"strings"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/models"
)

// stampedTables have a column updated_at, which Insert and Update keep, and an index on (tenant_id, updated_at, id).
//
// The tenant's last stamp is read from these rows, so a write that deletes one must stamp another.
// Deleting a listing does that, by releasing its products.
var stampedTables = []string{"products", "customers", "listings", "orders"}

func selectLastStamp() string {
	latest := make([]string, len(stampedTables))
	for i, name := range stampedTables {
		latest[i] = "SELECT (SELECT updated_at FROM " + name + " WHERE tenant_id = $1 ORDER BY updated_at DESC LIMIT 1) AS stamp"
	}
	return "SELECT MAX(stamp) FROM (" + strings.Join(latest, " UNION ALL ") + ") AS latest"
}

// restamp gives a row a time later than any that the tenant has, even if this replica's clock is behind.
// A tenant's writes are serial, so stamps are in the order of their commits, and no reader sees a later one first.
func (t *table) restamp(ctx context.Context, row reflect.Value) {
	heads, err := TenantHeads(ctx)
	if err != nil {
		handleFrom(ctx).fail(err)
		return
	}
	heads.lastStamp = max(heads.lastStamp+1, Now(ctx))
	row.FieldByIndex(t.stamp.index).SetInt(int64(heads.lastStamp))
}

// Touch stamps a row whose parts in another table have changed.
func Touch[T any](ctx context.Context, row *T) {
	Change(ctx, row, func() { tableFor[T]().restamp(ctx, reflect.ValueOf(row).Elem()) })
}

// PageSince is Page if there is no time. Otherwise it lists the rows that were stamped at or after it, in the order
// of their stamps. A row that changes moves to the end, so a reader who is under way still comes to it.
func (k Keyset[T]) PageSince(ctx context.Context, query *gorm.DB, since *models.Time, request models.PageRequest) (*models.Page[T], error) {
	if since == nil {
		return k.Page(ctx, query, request)
	}
	byStamp := Keyset[T]{Name: "updated " + k.Name, NumberColumn: "updated_at", IDColumn: "id", asked: k.asked}
	query = query.Session(&gorm.Session{})
	whole := query.Where("updated_at >= ?", *since)
	if request.After == nil {
		return byStamp.Page(ctx, whole, request)
	}
	// Adding zero makes the database enter the index at the cursor, and not at the start of the list.
	counted := request.Count
	request.Count = false
	page, err := byStamp.Page(ctx, query.Where("updated_at + 0 >= ?", *since), request)
	if err == nil && counted {
		page.TotalCount, err = Count[T](whole)
	}
	return page, err
}
