package extension

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/niaga-api/niaga/internal/extensions/host"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Row is embedded in the struct of each of an extension's tables, which also needs the method TableName.
// A field's column has its name in snake case, and the struct's JSON is what the audit log shows.
type Row struct {
	// TenantID is Niaga's to set.
	TenantID string `json:"-"`
	// ID is made by Save if it is empty. Those that it makes sort by age.
	ID string `json:"id"`
}

func (r *Row) row() *Row { return r } //nolint:unused // generic code calls it, through rowOf

type rowOf[T any] interface {
	*T
	TableName() string
	row() *Row
}

// Condition narrows a list of rows.
type Condition struct {
	column, operator string
	value            any
}

// Where compares a column with a value, by one of =, <>, <, <=, > and >=. Only = and <> take nil.
func Where(column, operator string, value any) Condition { return Condition{column, operator, value} }

func (c Condition) expression() (clause.Expression, error) {
	compared := clause.Eq{Column: clause.Column{Table: clause.CurrentTable, Name: c.column}, Value: c.value}
	expression := map[string]clause.Expression{
		"=": compared, "<>": clause.Neq(compared), "<": clause.Lt(compared), "<=": clause.Lte(compared), ">": clause.Gt(compared), ">=": clause.Gte(compared),
	}[c.operator]
	if expression == nil {
		return nil, fmt.Errorf("extension.Where: %q is none of =, <>, <, <=, > and >=", c.operator)
	}
	return expression, nil
}

// Get returns the tenant's row with that id, or nil.
func Get[T any, P rowOf[T]](ctx context.Context, id string) (*T, error) {
	found, err := Find[T, P](ctx, Where("id", "=", id))
	if len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

// Find returns all of the tenant's rows that meet the conditions, in the order of their ids.
func Find[T any, P rowOf[T]](ctx context.Context, conditions ...Condition) (found []*T, err error) {
	err = query[T, P](ctx, conditions, func(_ context.Context, rows *gorm.DB) (err error) {
		found, err = store.All[T](rows)
		return err
	})
	// With ORDER BY, a database may walk the whole table by its ids instead of using the conditions' index.
	slices.SortFunc(found, func(a, b *T) int { return cmp.Compare(P(a).row().ID, P(b).row().ID) })
	return found, err
}

// Page is Find for a list that may be long.
func Page[T any, P rowOf[T]](ctx context.Context, request models.PageRequest, conditions ...Condition) (page *models.Page[T], err error) {
	err = query[T, P](ctx, conditions, func(ctx context.Context, rows *gorm.DB) (err error) {
		page, err = store.ByCreation[T](P(new(T)).TableName()).Page(ctx, rows, request)
		return err
	})
	return page, err
}

func query[T any, P rowOf[T]](ctx context.Context, conditions []Condition, run func(context.Context, *gorm.DB) error) error {
	return host.Use(ctx, func(ctx context.Context) error {
		table := P(new(T)).TableName()
		if err := store.CheckModel[T](ctx, table); err != nil {
			return err
		}
		rows := store.Scoped(ctx)
		for _, condition := range conditions {
			expression, err := condition.expression()
			if err := cmp.Or(err, store.CheckComparison(ctx, table, condition.column, condition.value)); err != nil {
				return err
			}
			rows = rows.Where(expression)
		}
		return run(ctx, rows)
	})
}

// Save inserts the row, or updates the one with its ID, and records that in the audit log.
func Save[T any, P rowOf[T]](ctx context.Context, row P) error {
	keys := row.row()
	if keys.ID == "" {
		keys.ID = models.NewID("row")
	}
	return change[T, P](ctx, keys.ID, func(ctx context.Context, before *T) error {
		switch err := store.CheckRow[T](row); {
		case err != nil:
			return err
		case before == nil:
			return audit.Create[T](ctx, row.TableName()+".created", keys.ID, row)
		case store.Update(ctx, before, row):
			return audit.Insist(ctx, row.TableName()+".updated", keys.ID, before, row)
		}
		return nil
	})
}

// Delete removes the row with that id, if there is one, and records that in the audit log.
func Delete[T any, P rowOf[T]](ctx context.Context, id string) error {
	return change[T, P](ctx, id, func(ctx context.Context, row *T) error {
		if row == nil {
			return nil
		}
		return audit.Delete(ctx, P(row).TableName()+".deleted", id, row)
	})
}

// change gives write the stored row, or nil. A failure ends the transaction, in case the extension ignores it.
func change[T any, P rowOf[T]](ctx context.Context, id string, write func(context.Context, *T) error) error {
	return query[T, P](ctx, []Condition{Where("id", "=", id)}, func(ctx context.Context, rows *gorm.DB) error {
		if err := host.MayWrite(ctx); err != nil {
			return err
		}
		stored, err := store.Find[T](rows)
		if err == nil {
			err = write(ctx, stored)
		}
		store.Fail(ctx, err)
		return store.Flush(ctx)
	})
}
