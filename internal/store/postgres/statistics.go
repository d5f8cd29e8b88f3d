package postgres

import (
	"context"
	"database/sql"

	"github.com/niaga-api/niaga/internal/store/engine"
)

// steadyPlans is set in every transaction, in a round trip that it makes anyway. It covers foreign-key checks too.
//
// A plan made for a value that the statistics have not seen, such as a new tenant, expects no rows, and then any
// index that starts with tenant_id looks as good as the right one. A generic plan never sees the value.
// Reading a whole table, or collecting every match and sorting it, is cheapest while there are few rows, but
// the plan would be kept as they grow. The high cost given to such a step, where there is no other way, would
// set off compiling, which never pays here. Without statistics a shop seems to have so few rows that reading
// them all in some index ties with a look-up by key, so an index's entries cost ten times the usual.
const steadyPlans = `set_config('plan_cache_mode', 'force_generic_plan', true), set_config('enable_seqscan', 'off', true),
	set_config('enable_bitmapscan', 'off', true), set_config('jit', 'off', true), set_config('cpu_index_tuple_cost', '0.05', true)`

// relpages and reltuples are from when a table was last measured. A small table is quick under any plan.
// Rows count as well as pages, because a table that was emptied fills its old pages first.
const selectOutgrownTables = `
	SELECT oid::regclass::text FROM pg_class
	WHERE relnamespace = current_schema()::text::regnamespace AND relkind = 'r' AND pg_has_role(relowner, 'USAGE')
		AND (pg_relation_size(oid) / current_setting('block_size')::int > 2 * greatest(relpages, 4)
			OR pg_stat_get_mod_since_analyze(oid) > greatest(reltuples, 200) AND pg_stat_get_live_tuples(oid) > 2 * reltuples)`

// RefreshStatistics analyses the tables that have doubled in size, which makes every connection plan
// its statements on them again. Autovacuum does the same, but a minute or more later.
func (e *Engine) RefreshStatistics(ctx context.Context) error {
	var outgrown []string
	err := engine.EachRow(ctx, e.readers, selectOutgrownTables, func(rows *sql.Rows) error {
		outgrown = append(outgrown, "")
		return rows.Scan(&outgrown[len(outgrown)-1])
	})
	if err != nil {
		return err
	}
	for _, table := range outgrown {
		if _, err := e.writers.ExecContext(ctx, "ANALYZE (SKIP_LOCKED) "+table); err != nil {
			return err
		}
	}
	return nil
}
