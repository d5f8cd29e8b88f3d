package sqlite

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"strings"

	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/niaga-api/niaga/internal/store/engine"
)

// placeholder hides a value from the planner behind a plus that does nothing. The planner peeks at
// a bare "?", and then compiles the statement again on every use, which defeats the statement cache.
const placeholder = "+?"

// dialect has a pool only because GORM asks for the version when it starts.
type dialect struct{ pool *sql.DB }

type dialector struct{ *sqlite.Dialector }

func (dialector) BindVarTo(writer clause.Writer, _ *gorm.Statement, _ any) {
	_, _ = writer.WriteString(placeholder) // it writes to memory
}

func (d dialect) Dialector() gorm.Dialector { return dialector{&sqlite.Dialector{Conn: d.pool}} }

func (dialect) Begin(_ string, writing bool) []engine.Statement {
	if writing {
		return []engine.Statement{{Text: "BEGIN IMMEDIATE"}}
	}
	return []engine.Statement{{Text: "BEGIN"}}
}

// Lock has nothing to do, as there is only one writer.
func (dialect) Lock(string) []engine.Statement { return nil }

// Rescope has nothing to do, as SQLite has no row-level security.
func (dialect) Rescope(string) []engine.Statement { return nil }

// Placeholders uses ?1, because SQLite numbers $1 by where it first appears.
func (dialect) Placeholders(statement string) string {
	return strings.ReplaceAll(statement, "$", placeholder)
}

func (dialect) InList() string     { return " IN (SELECT value FROM json_each(?))" }
func (dialect) InSubquery() string { return " IN (?)" }

// List is JSON, since SQLite has no arrays.
func (dialect) List(values any) driver.Value {
	text, _ := json.Marshal(values) // strings and numbers always encode
	return string(text)
}

func (dialect) DeferForeignKeys() string { return "PRAGMA defer_foreign_keys = ON" }
