package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/niaga-api/niaga/internal/store/engine"
)

// A tenant is moved and deleted table by table, as the database's schema describes them, with no model.
// Rows then have the same form on both databases: a truth value is 0 or 1, and a sealed value is open.

// The tables without a tenant_id that hold something of a tenant.
const (
	TenantsTable  = "tenants"
	AccountsTable = "users"
)

// Schema describes the database as it is now.
func (s *Store) Schema(ctx context.Context) (*engine.Schema, error) { return s.engine.Schema(ctx) }

// TenantTables returns the table of tenants, that of accounts, and then all that tenants own, parents first.
func TenantTables(schema *engine.Schema) []engine.Table {
	tenants, _ := schema.Table(TenantsTable)
	accounts, _ := schema.Table(AccountsTable)
	owned := slices.DeleteFunc(slices.Clone(schema.Tables), func(table engine.Table) bool { return !table.IsOwned() })
	return append([]engine.Table{tenants, accounts}, owned...)
}

// fromTenantsRows takes the tenant as $1.
func fromTenantsRows(table engine.Table) string {
	condition := "tenant_id = $1"
	switch table.Name {
	case TenantsTable:
		condition = "id = $1"
	case AccountsTable:
		condition = "id IN (SELECT user_id FROM memberships WHERE tenant_id = $1)"
	}
	return " FROM " + engine.Quoted(table.Name) + " WHERE " + condition
}

// EachWholeRow visits the tenant's rows in one of TenantTables, in the order of their keys.
func EachWholeRow(ctx context.Context, table engine.Table, visit func(Row) error) error {
	statement := "SELECT " + engine.Quoted(table.ColumnNames()...) + fromTenantsRows(table)
	if table.Key != nil {
		statement += " ORDER BY " + engine.Quoted(table.Key...)
	}
	key := MasterKey(ctx)
	return MustSQL(statement).Each(ctx, func(row Row) error {
		for i, value := range row {
			switch value {
			case true:
				row[i] = int64(1)
			case false:
				row[i] = int64(0)
			}
		}
		if err := convertSealed(table, row, key.Open); err != nil {
			return err
		}
		return visit(row)
	})
}

// convertSealed leaves a NULL or empty value as it is, as Reseal does.
func convertSealed(table engine.Table, row Row, convert func(owner string, value []byte) ([]byte, error)) (err error) {
	for i, column := range table.Columns {
		if value, _ := row[i].([]byte); column.Sealed && len(value) > 0 {
			owner, _ := row[table.Place("id")].(string)
			if row[i], err = convert(owner, value); err != nil {
				return fmt.Errorf("%s: %w", column.Name, err)
			}
		}
	}
	return nil
}

// DeleteTenant removes every row of a tenant, its history included, in one write.
// before may refuse, and after removes what is left in tables that no tenant owns.
func (s *Store) DeleteTenant(ctx context.Context, tenantID string, before, after func(context.Context) error) error {
	schema, err := s.Schema(ctx)
	if err != nil {
		return err
	}
	return s.engine.AroundDeletion(ctx, tenantID, func() error {
		return s.Write(ctx, tenantID, func(ctx context.Context) error {
			if err := before(ctx); err != nil {
				return err
			}
			if err := withoutGuards(ctx, func() error { return deleteRows(ctx, schema) }); err != nil {
				return err
			}
			return after(ctx)
		})
	})
}

func deleteRows(ctx context.Context, schema *engine.Schema) error {
	var ofExtensions, own []engine.Table
	for _, table := range slices.Backward(schema.Tables) {
		switch {
		case table.Extension() != "":
			ofExtensions = append(ofExtensions, table)
		case table.IsOwned():
			own = append(own, table)
		}
	}
	// The tenant's row goes before its history, which PostgreSQL guards until then. An extension's key may restrict that.
	tenants, _ := schema.Table(TenantsTable)
	for _, table := range slices.Concat(ofExtensions, []engine.Table{tenants}, own) {
		if _, err := MustSQL("DELETE" + fromTenantsRows(table)).Exec(ctx); err != nil {
			return fmt.Errorf("%s: %w", table.Name, err)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// withoutGuards needs no care for a failure, which undoes the whole write.
func withoutGuards(ctx context.Context, work func() error) error {
	dialect := handleFrom(ctx).store.engine
	lift, restore := []string{dialect.DeferForeignKeys()}, []string{}
	err := handWritten(ctx, TenantID(ctx), dialect.SelectGuards()).each(func(row Row) error {
		var first, second string
		err := row.Scan(&first, &second)
		lift, restore = append(lift, first), append(restore, second)
		return err
	})()
	if err != nil {
		return err
	}
	queueVerbatim(ctx, lift...)
	if err := work(); err != nil {
		return err
	}
	queueVerbatim(ctx, restore...)
	return handleFrom(ctx).flush()
}

// queueVerbatim takes no dollar sign for a placeholder.
func queueVerbatim(ctx context.Context, statements ...string) {
	for _, text := range statements {
		request{ctx, TenantID(ctx), engine.Statement{Text: text}}.run()
	}
}
