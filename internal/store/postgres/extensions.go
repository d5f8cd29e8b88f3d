package postgres

import (
	"context"

	"github.com/niaga-api/niaga/internal/store/engine"
	"github.com/niaga-api/niaga/internal/store/migrations"
)

const ownTables = `(SELECT oid, relname FROM pg_class WHERE relnamespace = current_schema()::text::regnamespace AND relkind IN ('r', 'p', 'v', 'm')) t`

var catalog = migrations.Catalog{
	Lock: lockMigrations + `, set_config('niaga.tenant', '*', true)`,
	Parts: `SELECT relname, part FROM ` + ownTables + `, LATERAL (
			SELECT attname || ' ' || atttypid FROM pg_attribute WHERE attrelid = t.oid AND NOT attisdropped
			UNION ALL SELECT indexrelid::text FROM pg_index WHERE indrelid = t.oid
			UNION ALL SELECT conname FROM pg_constraint WHERE conrelid = t.oid
			UNION ALL SELECT tgname FROM pg_trigger WHERE tgrelid = t.oid AND NOT tgisinternal
		) parts (part) ORDER BY part`,
	Keys: `SELECT relname, CASE WHEN indisprimary THEN 'primary:' ELSE '' END ||
			(SELECT string_agg(pg_get_indexdef(indexrelid, place, true), ',' ORDER BY place) FROM generate_series(1, indnkeyatts) place)
		FROM ` + ownTables + ` JOIN pg_index ON indrelid = t.oid WHERE indisunique`,
	Columns: `SELECT relname, attname || ' ' || upper(format_type(atttypid, NULL)) FROM ` + ownTables + ` JOIN pg_attribute ON attrelid = t.oid
		WHERE attnum > 0 AND NOT attisdropped AND starts_with(relname, 'ext_')`,
	StoredColumns: `SELECT relname, attname || ' ' || upper(format_type(atttypid, NULL)) FROM pg_class t JOIN pg_attribute ON attrelid = t.oid
		WHERE relnamespace = current_schema()::text::regnamespace AND relkind = 'r' AND attnum > 0 AND NOT attisdropped AND attgenerated = ''`,
	Parents: `SELECT t.relname, p.relname FROM ` + ownTables + ` JOIN pg_constraint ON conrelid = t.oid JOIN pg_class p ON p.oid = confrelid`,
	// Text is collated "C", so that it sorts as on SQLite.
	Adopt: `SELECT relname, statement FROM ` + ownTables + `, LATERAL (
			SELECT format('ALTER TABLE %I ALTER %I TYPE TEXT COLLATE "C"', relname, attname) FROM pg_attribute
				WHERE attrelid = t.oid AND atttypid = 'text'::regtype AND attcollation <> '"C"'::regcollation
			UNION ALL SELECT format('CALL niaga_own_by_tenant(%L)', relname) WHERE NOT EXISTS (SELECT FROM pg_policy WHERE polrelid = t.oid)
			UNION ALL SELECT format('CALL niaga_defer_foreign_keys(%L)', relname) FROM pg_constraint WHERE conrelid = t.oid AND contype = 'f' AND NOT condeferrable
		) lacking (statement) WHERE starts_with(relname, 'ext_') ORDER BY statement COLLATE "C"`,
}

func (e *Engine) Schema(ctx context.Context) (*engine.Schema, error) {
	return catalog.Schema(ctx, e.readers)
}

func (e *Engine) Extend(ctx context.Context, extension string, steps []string) (map[string][]string, error) {
	return catalog.Extend(ctx, e.writers, extension, steps)
}
