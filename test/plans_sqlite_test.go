package test

import (
	"database/sql"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

type sqlitePlanner struct {
	t            *testing.T
	installation *apitest.Installation
}

// A plan names the primary key of a table without row ids by the table, so it is listed under that name too.
func (p sqlitePlanner) indexes() map[string]index {
	return readIndexes(p.t, p.installation.SQL(), `
		SELECT alias.value || '|' || t.name || '|' || (SELECT group_concat(name, ',' ORDER BY seqno) FROM pragma_index_info(i.name)) || '|' ||
			COALESCE((SELECT substr(sql, instr(sql, 'WHERE') + 6) FROM sqlite_schema WHERE name = i.name AND i.partial), '')
		FROM sqlite_schema t, pragma_index_list(t.name) i, json_each(json_array(i.name, iif(i.origin = 'pk', t.name, i.name))) alias
		WHERE t.type = 'table' AND EXISTS (SELECT 1 FROM pragma_table_info(t.name) WHERE name = 'tenant_id')`)
}

// SQLite checks a foreign key through the parent's unique index, with no plan.
func (sqlitePlanner) hiddenStatements() []string { return nil }

func (p sqlitePlanner) underEachState(grow func(*sql.DB), read func(string, func(string) plan)) {
	db, indexes := p.installation.SQL(), p.indexes()
	db.SetMaxOpenConns(1)
	exec := func(statement string) {
		_, err := db.Exec(statement)
		require.NoError(p.t, err)
	}
	readAfterOpening := func(state string) {
		_, err := p.installation.Run("", "migrate")
		require.NoError(p.t, err)
		fresh := p.installation.SQL() // a connection reads the statistics once
		fresh.SetMaxOpenConns(1)
		read(state, func(statement string) plan { return p.explain(fresh, indexes, statement) })
	}
	exec("PRAGMA foreign_keys = OFF; ANALYZE")
	grow(db)
	readAfterOpening("from tiny tables")
	exec("DROP TABLE sqlite_stat1")
	readAfterOpening("missing")
	exec("ANALYZE")
	readAfterOpening("fresh")
}

var sqliteStep = regexp.MustCompile(`^(?:SCAN|SEARCH) (\w+)(?: EXISTS)?(?: USING (?:PRIMARY KEY|(?:COVERING )?INDEX (\w+))(?: (\(.*\)))?)?`)

func (p sqlitePlanner) explain(db *sql.DB, indexes map[string]index, statement string) (found plan) {
	// The plan of an insert lists searches for rows that refer to the new one, which run only after a violation.
	_, err := db.Exec("PRAGMA foreign_keys = " + strconv.FormatBool(!strings.HasPrefix(statement, "INSERT")))
	require.NoError(p.t, err)
	rows, err := db.Query("EXPLAIN QUERY PLAN "+statement, make([]any, countPlaceholders(statement))...)
	require.NoError(p.t, err, statement)
	defer rows.Close()
	// inLoop holds the steps under which a further step runs for each row.
	inLoop := map[int]bool{}
	for rows.Next() {
		var id, parent int
		var detail string
		require.NoError(p.t, rows.Scan(&id, &parent, new(int), &detail))
		found.text += "    " + detail + "\n"
		found.sorts = found.sorts || detail == "USE TEMP B-TREE FOR ORDER BY"
		inLoop[id] = strings.HasPrefix(detail, "CORRELATED")
		step := sqliteStep.FindStringSubmatch(detail)
		if step == nil {
			continue
		}
		through, named := indexes[step[2]]
		if !named {
			through = indexes[tableBehind(step[1], statement, indexes)]
		}
		found.accesses = append(found.accesses, through.reach(step[3], inLoop[parent]))
		inLoop[parent] = true
	}
	require.NoError(p.t, rows.Err())
	return found
}

// tableBehind resolves an alias.
func tableBehind(name, statement string, indexes map[string]index) string {
	for _, match := range regexp.MustCompile(`(\w+) (?:AS )?`+name+`\b`).FindAllStringSubmatch(plainSQL(statement), -1) {
		if _, isTable := indexes[match[1]]; isTable {
			return match[1]
		}
	}
	return name
}

func countPlaceholders(statement string) (count int) {
	for _, found := range placeholder.FindAllString(statement, -1) {
		if number, err := strconv.Atoi(strings.TrimLeft(found, "+?$")); err == nil {
			count = max(count, number)
		} else {
			count++
		}
	}
	return count
}
