package sqlite

import (
	"context"

	"github.com/niaga-api/niaga/internal/store/engine"
	"github.com/niaga-api/niaga/internal/store/migrations"
)

var catalog = migrations.Catalog{
	Lock:  `SELECT 1`, // the writer's transactions begin with the only lock that there is
	Parts: `SELECT tbl_name, COALESCE(sql, name) FROM sqlite_schema WHERE tbl_name NOT GLOB 'sqlite_*' ORDER BY name`,
	Keys: `SELECT t.name, CASE WHEN i.origin = 'pk' THEN 'primary:' ELSE '' END ||
			(SELECT group_concat(COALESCE(name, 'an expression'), ',' ORDER BY seqno) FROM pragma_index_info(i.name))
		FROM sqlite_schema t, pragma_index_list(t.name) i WHERE t.type = 'table' AND i."unique"`,
	Columns: `SELECT t.name, lower(c.name) || ' ' || upper(c.type) FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name GLOB 'ext_*'`,
	StoredColumns: `SELECT t.name, lower(c.name) || ' ' || upper(c.type) FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.name NOT GLOB 'sqlite_*'`,
	Parents: `SELECT t.name, k."table" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table'`,
	Adopt: `SELECT name, format('CREATE TRIGGER "%w" BEFORE UPDATE OF tenant_id ON "%w" BEGIN SELECT RAISE(ABORT, %Q); END',
			'keep_tenant_' || hex(randomblob(8)), name, 'tenant_id cannot change')
		FROM sqlite_schema t WHERE type = 'table' AND name GLOB 'ext_*'
			AND NOT EXISTS (SELECT 1 FROM sqlite_schema WHERE tbl_name = t.name AND name GLOB 'keep_tenant_*')`,
}

func (e *Engine) Schema(ctx context.Context) (*engine.Schema, error) {
	return catalog.Schema(ctx, e.readers)
}

func (e *Engine) Extend(ctx context.Context, extension string, steps []string) (map[string][]string, error) {
	columns, err := catalog.Extend(ctx, e.writer, extension, steps)
	if err != nil {
		return nil, err
	}
	return columns, pinStatistics(ctx, e.writer)
}
