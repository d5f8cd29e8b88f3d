package test

import (
	"database/sql"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// smallTables hold a shop's settings, its staff or a single row, and do not grow with its trade.
var smallTables = []string{
	"turnovers", "memberships", "invitations", "api_keys", "projects", "gateway_accounts", "payment_channels", "webhook_endpoints", "tax_rates", "shipping_methods",
	"closings", "journal_accounts", "statement_uploads", "statements",
}

// mayScan lists the statements that may read through a shop's rows once, if they are given no key.
// The patterns match what plainSQL returns.
var mayScan = []struct{ pattern, reason string }{
	{`^SELECT COUNT\(\*\) FROM \w+ WHERE tenant_id = \?$`, "totalCount reads what it counts"},
	{`^SELECT COUNT\(\*\) FROM events WHERE \(NOT catalog\) AND tenant_id = \?$`, "totalCount reads what it counts, and the catalog events between"},
	{`FROM \w+ WHERE tenant_id = \? ORDER BY [\w, ]+ LIMIT `, "an end of an unfiltered list stops at its limit, unless it sorts"},
	{`WHERE \(NOT (archived|published|\(resolved_at IS NULL\)|needs_attention|ready_to_ship|\(cash_on_delivery AND amount_due > 0\))\) AND tenant_id`, "nearly every row matches"},
	{`FROM webhook_deliveries WHERE \(status IN \(\?\)\) AND tenant_id`, "this is SUCCEEDED, which nearly every row matches"},
	{`FROM pending_(upgrades|indexes) ORDER BY tenant_id LIMIT `, "it stops at the first row, and there is none once an upgrade is done"},
	{`search_text(, ' ', '')?\)? LIKE`, "the words are too short or too common for the search index"},
	{`sealed_response IS NOT NULL$|FROM statement_lines WHERE .*order_id IS NULL`, "an erasure looks for a name in what is tied to no customer"},
	{`FROM products WHERE \(stock <= \? AND NOT archived\)`, "lowStockProducts reads the catalog, since an index on stock would slow every order"},
}

// groupColumns split a shop into a few large parts, so a condition on one is no look-up.
var groupColumns = []string{"tenant_id", "status", "type", "action", "project_id", "unit", "kind", "actor_id", "endpoint_id", "reinstated"}

// index has its columns without a leading tenant_id.
type index struct {
	table   string
	columns []string
	// few means that it has a condition that few rows meet.
	few bool
}

// access is a step of a plan that reads a table.
type access struct {
	index
	// bound are the leading columns of the index that the step has a condition on.
	bound []string
	// repeated means once for each row of another step.
	repeated bool
}

type plan struct {
	accesses []access
	sorts    bool
	text     string
}

// planner is what differs between the databases.
type planner interface {
	// indexes returns those of the tables with a tenant_id, by name.
	indexes() map[string]index
	// hiddenStatements are those that the database runs by itself.
	hiddenStatements() []string
	// underEachState grows the tables, and calls read once for each state of the statistics.
	underEachState(grow func(*sql.DB), read func(state string, explain func(statement string) plan))
}

func TestNoLookUpReadsThroughAShop(t *testing.T) {
	t.Parallel()
	installation := apitest.Install(t)
	served, checked := statementsIn(useEverything(t, installation)), statementsIn(useCheck(t, installation))
	var database planner = sqlitePlanner{t, installation}
	if apitest.OnPostgres() {
		database = postgresPlanner{t, installation}
	}
	statements := slices.Concat(served, checked, database.hiddenStatements())
	require.Greater(t, len(statements), 200, "the debug log should show every statement")

	faults, excused := map[string][]string{}, map[string]bool{}
	database.underEachState(func(db *sql.DB) { multiplyRows(t, db, database.indexes()) }, func(state string, explain func(string) plan) {
		for _, statement := range statements {
			found := explain(statement)
			checksBooks := slices.Contains(checked, statement) && !slices.Contains(served, statement)
			if fault := found.fault(plainSQL(statement), checksBooks, excused); fault != "" {
				key := fmt.Sprintf("%s\n%s\n%s", fault, plainSQL(statement), found.text)
				faults[key] = append(faults[key], state)
			}
		}
	})
	for _, fault := range slices.Sorted(maps.Keys(faults)) {
		t.Errorf("with statistics %s, this %s", strings.Join(slices.Compact(faults[fault]), " or "), fault)
	}
	for _, allowed := range mayScan {
		if !excused[allowed.pattern] {
			t.Errorf("no statement needs the entry %q in mayScan", allowed.reason)
		}
	}
	t.Logf("read the plans of %d statements", len(statements))
}

var (
	placeholder = regexp.MustCompile(`\+\?\d*|\$\d+`)
	decoration  = regexp.MustCompile("[`\"]\\w+[`\"]\\.|[`\"]")
	// isPage leaves out reports, which rank by numbered columns and must sort.
	isPage   = regexp.MustCompile(`ORDER BY [a-z][\w, ]+ LIMIT \S+$`)
	source   = regexp.MustCompile(`FROM \w+ WHERE`)
	keyGiven = regexp.MustCompile(`[( ](id|\w+_id|\w+_key) (?:= \?|IN \(\?|= ANY|IN \(SELECT value FROM json)`)
)

// plainSQL is the same text for both databases.
func plainSQL(statement string) string {
	return decoration.ReplaceAllString(placeholder.ReplaceAllString(statement, "?"), "")
}

func isKey(column string) bool { return !slices.Contains(groupColumns, column) }

// keysOf returns the columns that a statement looks rows up by, before its first subquery on a table.
func keysOf(statement string) (keys []string) {
	if sources := source.FindAllStringIndex(statement, 2); len(sources) == 2 {
		statement = statement[:sources[1][0]]
	}
	for _, match := range keyGiven.FindAllStringSubmatch(statement, -1) {
		key := match[1]
		if renamed := regexp.MustCompile(`(\w+) AS ` + key + `\b`).FindStringSubmatch(statement); renamed != nil {
			key = renamed[1] // a plan names the column, and not its alias
		}
		if isKey(key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// fault says what is wrong with a plan, if anything. It notes the entries of mayScan that it used.
func (p plan) fault(statement string, readsEverything bool, excused map[string]bool) string {
	keys := keysOf(statement)
	for _, step := range p.accesses {
		scans := len(step.bound) == 0 && !step.few
		byKey := slices.ContainsFunc(step.bound, func(column string) bool { return slices.Contains(keys, column) })
		switch {
		case step.table == "" || slices.Contains(smallTables, step.table):
		case scans && step.repeated:
			return "reads through " + step.table + " again and again:"
		case readsEverything:
		case scans && (len(keys) > 0 || !excuse(statement, p.sorts, excused)):
			return "reads through " + step.table + ":"
		case len(p.accesses) == 1 && len(keys) > 0 && !byKey:
			return "does not use its key to find rows of " + step.table + ":"
		case len(p.accesses) == 1 && !scans && !byKey && p.sorts && isPage.MatchString(statement):
			return "sorts all that matches in " + step.table + " to return the first few:"
		}
	}
	return ""
}

func excuse(statement string, sorts bool, excused map[string]bool) bool {
	for _, allowed := range mayScan {
		if regexp.MustCompile(allowed.pattern).MatchString(statement) && (!sorts || !strings.Contains(allowed.pattern, "ORDER BY")) {
			excused[allowed.pattern] = true
			return true
		}
	}
	return false
}

var manyRows = regexp.MustCompile(`(?i)length\(|NOT IN|<>|^[( ]*\w+ IS NOT NULL[) ]*$`)

func newIndex(table, columns, condition string) index {
	return index{table, strings.Split(strings.TrimPrefix(columns, "tenant_id,"), ","), condition != "" && !manyRows.MatchString(condition)}
}

// readIndexes runs a query for each index's name, table, columns and condition, with a bar between them.
func readIndexes(t *testing.T, db *sql.DB, query string) map[string]index {
	indexes := map[string]index{}
	for _, row := range column(t, db, query) {
		parts := strings.SplitN(row, "|", 4)
		indexes[parts[0]] = newIndex(parts[1], parts[2], parts[3])
	}
	return indexes
}

// reach returns the step that reads an index under a condition, as a plan writes it.
func (i index) reach(condition string, repeated bool) access {
	step := access{index: i, repeated: repeated}
	for _, column := range i.columns {
		if !regexp.MustCompile(`(^|[( ])` + regexp.QuoteMeta(column) + `\b`).MatchString(condition) {
			break
		}
		step.bound = append(step.bound, column)
	}
	return step
}
