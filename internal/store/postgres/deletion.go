package postgres

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/niaga-api/niaga/internal/store/engine"
)

// SelectGuards names the tenant to the function niaga_tenant_is_going. It takes no lock, as disabling a trigger would.
func (dialect) SelectGuards() string {
	return `SELECT format('SET LOCAL niaga.deleting = %L', current_setting('niaga.tenant')), 'SET CONSTRAINTS ALL IMMEDIATE'`
}

// For each row that is deleted, PostgreSQL looks for rows that refer to it. Where a foreign key has no index, that
// look reads all of the tenant's rows in the referring table, even those that the same transaction has deleted.
// Keeping such indexes would slow every order, so they are made for a deletion that needs them, and dropped after it.
const (
	// maxRowsWithoutIndex is about a second's reading.
	maxRowsWithoutIndex = 10_000_000
	spareIndexPrefix    = "deleting_"

	selectKeysWithoutIndex = `
		SELECT conrelid::regclass::text, confrelid::regclass::text,
			(SELECT string_agg(quote_ident(attname), ', ' ORDER BY attname <> 'tenant_id') FROM pg_attribute WHERE attrelid = conrelid AND attnum = ANY(conkey))
		FROM pg_constraint
		WHERE connamespace = current_schema()::text::regnamespace AND contype = 'f' AND cardinality(conkey) > 1 AND NOT EXISTS (
			SELECT FROM pg_index WHERE indrelid = conrelid AND indisvalid AND (indkey::smallint[])[0:cardinality(conkey) - 1] @> conkey
				AND (indpred IS NULL OR pg_get_expr(indpred, indrelid) IN (
					SELECT format('(%I IS NOT NULL)', attname) FROM pg_attribute WHERE attrelid = conrelid AND attnum = ANY(conkey))))`

	// Those of a deletion that was killed are among them, but not those of another that may be running.
	selectSpareIndexes = `
		SELECT oid::regclass::text FROM pg_class
		WHERE relnamespace = current_schema()::text::regnamespace AND relkind = 'i' AND starts_with(relname, $1)
			AND NOT EXISTS (SELECT FROM tenants WHERE id <> $2 AND starts_with(relname, $1 || id))`
)

type foreignKey struct{ child, parent, columns string }

// AroundDeletion builds and drops its indexes concurrently, which stops nobody's reads or writes.
func (e *Engine) AroundDeletion(ctx context.Context, tenantID string, deletion func() error) (err error) {
	if err := e.dropSpareIndexes(ctx, tenantID); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, e.dropSpareIndexes(context.WithoutCancel(ctx), tenantID)) }()
	keys, err := e.keysThatNeedAnIndex(ctx, tenantID)
	if err != nil {
		return err
	}
	for i, key := range keys {
		name := engine.Quoted(fmt.Sprint(spareIndexPrefix, tenantID, "_", i))
		if _, err := e.writers.ExecContext(ctx, fmt.Sprintf("CREATE INDEX CONCURRENTLY %s ON %s (%s)", name, key.child, key.columns)); err != nil {
			return err
		}
	}
	return deletion()
}

func (e *Engine) keysThatNeedAnIndex(ctx context.Context, tenantID string) (needy []foreignKey, _ error) {
	tx, err := e.readers.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = tx.Rollback() }() // it was only read from
	if _, err := tx.ExecContext(ctx, setScope, tenantID); err != nil {
		return nil, err
	}
	var keys []foreignKey
	err = engine.EachRow(ctx, tx, selectKeysWithoutIndex, func(rows *sql.Rows) error {
		var key foreignKey
		err := rows.Scan(&key.child, &key.parent, &key.columns)
		keys = append(keys, key)
		return err
	})
	for _, key := range keys {
		var toRead int64
		count := fmt.Sprintf("SELECT (SELECT COUNT(*) FROM %s WHERE tenant_id = $1) * (SELECT COUNT(*) FROM %s WHERE tenant_id = $1)", key.child, key.parent)
		if err := tx.QueryRowContext(ctx, count, tenantID).Scan(&toRead); err != nil {
			return nil, err
		}
		if toRead > maxRowsWithoutIndex {
			needy = append(needy, key)
		}
	}
	return needy, err
}

func (e *Engine) dropSpareIndexes(ctx context.Context, tenantID string) error {
	for {
		var name string
		err := e.readers.QueryRowContext(ctx, selectSpareIndexes, spareIndexPrefix, tenantID).Scan(&name)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		if err == nil {
			_, err = e.writers.ExecContext(ctx, "DROP INDEX CONCURRENTLY IF EXISTS "+name)
		}
		if err != nil {
			return fmt.Errorf("drop the indexes named %s*: %w", spareIndexPrefix, err)
		}
	}
}
