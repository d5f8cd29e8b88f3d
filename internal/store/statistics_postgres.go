package store

import (
	"context"
	"database/sql"
)

// steadyPlans is set in every transaction, in a round trip that it makes anyway. It covers foreign-key checks too.
//
// A plan made for a value that the statistics have not seen, such as a new tenant, expects no rows, and then any
// index that starts with tenant_id looks as good as the right one. A generic plan never sees the value. Reading
// a whole table is cheapest while it is small, but the plan would be kept as it grows. Compiling never pays here,
// and the high cost given to an unavoidable sequential scan would set it off.
const steadyPlans = `set_config('plan_cache_mode', 'force_generic_plan', true), set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`

// relpages is the size at which a table was last measured. A table of a few pages is quick under any plan.
const selectOutgrownTables = `
	SELECT oid::regclass::text FROM pg_class
	WHERE relnamespace = current_schema()::text::regnamespace AND relkind = 'r' AND pg_has_role(relowner, 'USAGE')
		AND pg_relation_size(oid) / current_setting('block_size')::int > 2 * greatest(relpages, 4)`

// RefreshStatistics analyses the PostgreSQL tables that have doubled in size, which makes every connection plan
// its statements on them again. Autovacuum does the same, but a minute or more later. SQLite's statistics are fixed.
func (s *Store) RefreshStatistics(ctx context.Context) error {
	postgres, ok := s.engine.(*postgresEngine)
	if !ok {
		return nil
	}
	var outgrown []string
	err := eachRow(ctx, postgres.readers, selectOutgrownTables, func(rows *sql.Rows) error {
		outgrown = append(outgrown, "")
		return rows.Scan(&outgrown[len(outgrown)-1])
	})
	if err != nil {
		return err
	}
	for _, table := range outgrown {
		if _, err := postgres.writers.ExecContext(ctx, "ANALYZE (SKIP_LOCKED) "+table); err != nil {
			return err
		}
	}
	return nil
}
