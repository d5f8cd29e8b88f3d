package engine

import (
	"slices"
	"strings"
)

// ExtensionPrefix starts the name of every extension's table, and never that of one of Niaga's.
const ExtensionPrefix = "ext_"

// Schema is read from the database's own catalog, so a table that a later migration or an extension adds needs no code.
type Schema struct {
	// Format is the number of Niaga's last migration.
	Format int64
	// Extensions has the text of the migrations that have run, by extension.
	Extensions map[string][]string
	// Tables has each table after those that it refers to. Those that record migrations are left out.
	Tables []Table
}

// Table returns false for an unknown name.
func (s *Schema) Table(name string) (Table, bool) {
	place := slices.IndexFunc(s.Tables, func(table Table) bool { return table.Name == name })
	if place < 0 {
		return Table{}, false
	}
	return s.Tables[place], true
}

// Table describes one table.
type Table struct {
	Name string
	// Columns are in the order of their names, which is the same on both databases.
	Columns []Column
	// Key is the primary key's columns, and Unique those of each unique key, the primary one included.
	Key    []string
	Unique [][]string
	// Parents are the tables that its foreign keys refer to.
	Parents []string
}

// Column describes one column.
type Column struct {
	Name string
	// Type is in capitals, as the database names it.
	Type string
	// Sealed means that its values are sealed under the master key, for the row's id. Niaga names such a column sealed_*.
	Sealed bool
}

// IsOwned reports whether each row belongs to a tenant.
func (t Table) IsOwned() bool { return t.Place("tenant_id") >= 0 }

// Extension returns the name of the extension that made the table, or nothing.
func (t Table) Extension() string {
	rest, found := strings.CutPrefix(t.Name, ExtensionPrefix)
	if !found {
		return ""
	}
	name, _, _ := strings.Cut(rest, "_")
	return name
}

// Place returns a column's index, or -1.
func (t Table) Place(name string) int {
	return slices.IndexFunc(t.Columns, func(column Column) bool { return column.Name == name })
}

// ColumnNames is in the order of Columns.
func (t Table) ColumnNames() []string {
	names := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		names[i] = column.Name
	}
	return names
}

// Quoted makes names into a list of identifiers for either database.
func Quoted(names ...string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return strings.Join(quoted, ", ")
}
