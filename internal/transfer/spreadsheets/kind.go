// Package spreadsheets reads CSV and XLSX as people and other systems save them, and writes CSV that is safe to open.
// What the rows mean is for a Kind to say, as in productfiles.
package spreadsheets

import (
	"context"
	"regexp"
)

// Kind is what a file holds. Every file passes the same steps, whether Convert streams it or a mutation gets it as text:
//
//  1. The header is found, and each column is given to one of the fields, by its title or by the person's map.
//  2. Every row is read once. That settles the file's decimal mark and order of dates, and Group says which rows belong together.
//  3. Clean gets each group, and returns it as rows in Niaga's own columns. A batch never parts a group.
//  4. Plan compares one batch with the database. It is the only step that has one.
//
// A batch is itself a file, which the mutation reads through steps 1 to 3 again. So Group must keep clean rows
// together as they were, and Clean must return them unchanged. FuzzRead checks that for each kind.
type Kind struct {
	// Name is plural, as in "products".
	Name string
	// Fields are in the order of a batch's columns. The first few are named to someone whose file has no header.
	Fields []FieldSpec
	// Aside matches the key of a title that resembles a field and is plainly something else. Such a column is only pointed out.
	Aside *regexp.Regexp
	// Settle is optional. It may correct what the titles alone gave, where one column changes the meaning of another.
	Settle func(Columns)
	// Group is optional. Rows that share a key are one group, wherever they are in the file.
	// A row that continues joins the row above it. Any other row is a group by itself.
	Group func(read Row) (keys []string, continues bool)
	// Rank is optional. The group with the highest row comes first, and the others stay in the file's order.
	Rank func(read Row) int
	// Clean checks a group's rows, which are in the file's order, and reshapes them: it may drop rows, or make several
	// of one with NewRow. It reads cells with r.Money, r.Count and r.Dates, and writes them back with SetMoney, SetCount
	// and SetDate. After r.Problem the group is left out and the file is refused. r.Note only tells the person.
	Clean func(r *Reading, rows []Row) []Row
	// Plan returns a step for each of t.Rows that would change something, and reports the rest with t.Problem or t.Note.
	Plan func(ctx context.Context, t *Table) ([]Step, error)
	// CountsGroups makes the result count t.Groups, and Plan then returns a step for each group that would change something.
	CountsGroups bool
}

// FieldSpec is something that a column can feed.
type FieldSpec struct {
	// Name is the title in Niaga's own files, and what a person maps a column to.
	Name string
	// Titles are the others that it goes by, as KeyOfTitle leaves them, with spaces between and the preferred first.
	// In one, # stands for a number, as in lineitem#, and * for any text.
	Titles string
	Form   CellForm
	// Several reads every column that has one of the titles. Row.Cells then has the preferred one that is filled, and Row.All has each.
	Several bool
	// Foreign marks a field that Clean turns into others. It is never in a batch.
	Foreign bool
	// Resembles matches the key of a title that may mean this field. Such a column is pointed out if it is not read,
	// and refuses the file if no other feeds the field, until the person maps or ignores it.
	Resembles *regexp.Regexp
	// Example must also match that column's first cell. Without one, the cell needs a digit.
	Example *regexp.Regexp
	// StandIn is a field that does as well as this one.
	StandIn string
}

// CellForm says what a field's cells hold.
type CellForm int

const (
	// asLine has its line breaks turned into spaces, and AsParagraphs keeps them.
	asLine CellForm = iota
	AsParagraphs
	// AsMoney and AsCount show the file's decimal mark, and AsDate whether the day or the month comes first.
	AsMoney
	AsCount
	AsDate
)

// Row is a record's cells by field. A field that no column feeds is absent.
type Row struct {
	Line  int
	Cells map[string]string
	// Numbers holds the values that SetMoney, SetCount and SetDate wrote. A date is in seconds since 1970.
	Numbers map[string]int64
	// All holds the cells of a field with several columns, in the file's order, empty ones too.
	All map[string][]string
}

func NewRow(line int) Row {
	return Row{Line: line, Cells: map[string]string{}, Numbers: map[string]int64{}}
}

// Step is one count in the result. Its Apply is nil if another step does its work.
type Step struct {
	Creates bool
	Apply   func(context.Context) error
}
