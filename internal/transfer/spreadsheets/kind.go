// Package spreadsheets reads products, customers, orders and statements as people and other systems save them, and writes CSV that is safe to open.
package spreadsheets

import (
	"context"
	"regexp"
	"slices"
)

// Kinds are what can be imported. The command, the conversion route and the resolvers find a kind here by its
// name, and expect the mutation <name>Import and the query <name>ImportPreview, each with the argument csv.
var Kinds = []Kind{
	Products,
	Customers,
	Orders,
}

// KindNamed finds one of Kinds.
func KindNamed(name string) (Kind, bool) {
	if place := slices.IndexFunc(Kinds, func(kind Kind) bool { return kind.Name == name }); place >= 0 {
		return Kinds[place], true
	}
	return Kind{}, false
}

// Kind is what a file holds. Every file passes the same steps, whether Convert streams it or a mutation gets it as text:
//
//  1. The header is found, and each column is given to one of the fields, by its title or by the person's map.
//  2. Every row is read once. That settles the file's decimal mark and order of dates, and group says which rows belong together.
//  3. clean gets each group, and returns it as rows in Niaga's own columns. A batch never parts a group.
//  4. plan compares one batch with the database. It is the only step that has one.
//
// A batch is itself a file, which the mutation reads through steps 1 to 3 again. So group must keep clean rows
// together as they were, and clean must return them unchanged. FuzzRead checks that for each of Kinds.
type Kind struct {
	// Name is plural, as in "products".
	Name string
	// fields are in the order of a batch's columns. The first few are named to someone whose file has no header.
	fields []field
	// aside matches the key of a title that resembles a field and is plainly something else. Such a column is only pointed out.
	aside *regexp.Regexp
	// settle is optional. It may correct what the titles alone gave, where one column changes the meaning of another.
	settle func(columns)
	// group is optional. Rows that share a key are one group, wherever they are in the file.
	// A row that continues joins the row above it. Any other row is a group by itself.
	group func(read row) (keys []string, continues bool)
	// rank is optional. The group with the highest row comes first, and the others stay in the file's order.
	rank func(read row) int
	// clean checks a group's rows, which are in the file's order, and reshapes them: it may drop rows, or make several
	// of one with newRow. It reads cells with r.money, r.count and r.dates, and writes them back with setMoney, setCount
	// and setDate. After r.problem the group is left out and the file is refused. r.note only tells the person.
	clean func(r *reading, rows []row) []row
	// plan returns a step for each of t.rows that would change something, and reports the rest with t.problem or t.note.
	plan func(ctx context.Context, t *table) ([]step, error)
	// countsGroups makes the result count t.groups, and plan then returns a step for each group that would change something.
	countsGroups bool
	// maxGroupRows lets one group be longer than BatchRows. It then has a batch to itself.
	maxGroupRows int
}

// field is something that a column can feed.
type field struct {
	// name is the title in Niaga's own files, and what a person maps a column to.
	name string
	// titles are the others that it goes by, as keyOfTitle leaves them, with spaces between and the preferred first.
	// In one, # stands for a number, as in lineitem#, and * for any text.
	titles string
	form   cellForm
	// several reads every column that has one of the titles. row.cells then has the preferred one that is filled, and row.all has each.
	several bool
	// foreign marks a field that clean turns into others. It is never in a batch.
	foreign bool
	// resembles matches the key of a title that may mean this field. Such a column is pointed out if it is not read,
	// and refuses the file if no other feeds the field, until the person maps or ignores it.
	resembles *regexp.Regexp
	// example must also match that column's first cell. Without one, the cell needs a digit.
	example *regexp.Regexp
	// standIn is a field that does as well as this one.
	standIn string
}

// cellForm says what a field's cells hold.
type cellForm int

const (
	// asLine has its line breaks turned into spaces, and asParagraphs keeps them.
	asLine cellForm = iota
	asParagraphs
	// asMoney and asCount show the file's decimal mark, and asDate whether the day or the month comes first.
	asMoney
	asCount
	asDate
)

// row is a record's cells by field. A field that no column feeds is absent.
type row struct {
	line  int
	cells map[string]string
	// numbers holds the values that setMoney, setCount and setDate wrote. A date is in seconds since 1970.
	numbers map[string]int64
	// all holds the cells of a field with several columns, in the file's order, empty ones too.
	all map[string][]string
}

func newRow(line int) row {
	return row{line: line, cells: map[string]string{}, numbers: map[string]int64{}}
}

// step is one count in the result. Its apply is nil if another step does its work.
type step struct {
	creates bool
	apply   func(context.Context) error
}
