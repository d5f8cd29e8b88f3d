package spreadsheets

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

// Column is one of a file's columns, and what becomes of it.
type Column struct {
	// Number counts from 1.
	Number int    `json:"number"`
	Title  string `json:"title"`
	// Field is empty for a column that is not read.
	Field string `json:"field"`
	// Sample is the start of its first cell that is filled.
	Sample string `json:"sample"`
	// Resembles is the field that an unread column may be meant for.
	Resembles string `json:"resembles"`

	key  string
	rank int
	// chosen is set where the person decided.
	chosen bool
}

// columns are in the file's order.
type columns []*Column

// feeding returns the preferred column of a field, or nil.
func (c columns) feeding(name string) (best *Column) {
	for _, column := range c {
		if name != "" && column.Field == name && (best == nil || column.rank < best.rank) {
			best = column
		}
	}
	return best
}

func (c columns) has(name string) bool { return c.feeding(name) != nil }

// titled reports whether the preferred column of a field has one of these keys.
func (c columns) titled(name string, keys ...string) bool {
	column := c.feeding(name)
	return column != nil && slices.Contains(keys, column.key)
}

// reassign gives the columns with these keys to a field, or to none, unless the person chose for them.
func (c columns) reassign(name string, keys ...string) {
	for _, column := range c {
		if !column.chosen && slices.Contains(keys, column.key) {
			column.Field = name
		}
	}
}

// release leaves these fields only the columns that the person chose for them.
func (c columns) release(names ...string) {
	for _, column := range c {
		if !column.chosen && slices.Contains(names, column.Field) {
			column.Field = ""
		}
	}
}

// choice is one entry of the person's map. Its place counts from 1, and is 0 if it names a title.
type choice struct {
	title, field string
	place        int
}

func (k Kind) fieldNamed(name string) *field {
	if place := slices.IndexFunc(k.fields, func(f field) bool { return f.name == name }); place >= 0 {
		return &k.fields[place]
	}
	return nil
}

func (k Kind) fieldNames() (names []string) {
	for _, f := range k.fields {
		names = append(names, f.name)
	}
	return names
}

// basicNames are the first few fields, of which a file with no header is told. Nobody types an id.
func (k Kind) basicNames() []string {
	const few = 4
	return slices.DeleteFunc(k.fieldNames()[:min(len(k.fields), few)], func(name string) bool { return name == "id" })
}

// parseMap reads entries such as "Sisa=stock", "#4=price" and "Modal=", which ignores a column.
func (k Kind) parseMap(entries []string) (choices []choice, err error) {
	for _, entry := range entries {
		sign := strings.LastIndexByte(entry, '=')
		if sign < 0 {
			return nil, models.Invalid("map", "%.40q must be a column's title, then =, then a field or nothing", entry)
		}
		chosen := choice{title: strings.TrimSpace(entry[:sign]), field: strings.ToLower(strings.TrimSpace(entry[sign+1:]))}
		if chosen.field != "" && k.fieldNamed(chosen.field) == nil {
			return nil, models.Invalid("map", "%.40q is not a field; write TITLE=FIELD with one of %s", chosen.field, strings.Join(k.fieldNames(), ", "))
		}
		if number, ok := strings.CutPrefix(chosen.title, "#"); ok && isDigits(number) {
			chosen.place, _ = strconv.Atoi(number) // one that is too large names no column
		}
		choices = append(choices, chosen)
	}
	return choices, nil
}

// named finds the column of a choice: by number, by its title as it is written, or by one that is like it.
func (c columns) named(chosen choice) *Column {
	for _, matches := range []func(*Column) bool{
		func(column *Column) bool { return column.Number == chosen.place },
		func(column *Column) bool { return input.Fold(column.Title) == input.Fold(chosen.title) },
		func(column *Column) bool {
			return chosen.place == 0 && column.key != "" && column.key == keyOfTitle(chosen.title)
		},
	} {
		if place := slices.IndexFunc(c, matches); place >= 0 {
			return c[place]
		}
	}
	return nil
}

// assign gives each column of the header its field. A header may have separators after its last title.
func (r *reading) assign(titles []string) error {
	for i, title := range titles {
		title = joinLines(plainCell(title))
		column := &Column{Number: i + 1, Title: fmt.Sprintf("%.*s", maxTitleBytes, title), key: keyOfTitle(title)}
		if known := r.known.find(column.key); known.field != nil {
			column.Field, column.rank = known.field.name, known.rank
		}
		r.columns = append(r.columns, column)
	}
	for _, chosen := range r.choices {
		column := r.columns.named(chosen)
		if column == nil {
			return models.Invalid("map", "the header has no column %.40q", chosen.title)
		}
		column.Field, column.rank, column.chosen = chosen.field, -1, true
	}
	if r.kind.settle != nil {
		r.kind.settle(r.columns)
	}
	for _, f := range r.kind.fields {
		r.keepPreferred(f)
	}
	return nil
}

// keepPreferred leaves a field one column, unless it takes several. Between two that are alike, the person must choose.
func (r *reading) keepPreferred(f field) {
	best := r.columns.feeding(f.name)
	for _, column := range r.columns {
		if f.several || column.Field != f.name || column == best {
			continue
		}
		if column.chosen || (!best.chosen && column.key == best.key && f.resembles != nil) {
			r.problem(r.headerLine, columnTwice(f.name))
		} else {
			column.Field = ""
		}
	}
}

func columnTwice(name string) error {
	return models.Invalid(name, "two columns give the %s; keep one", name).Because("COLUMN_TWICE", nil)
}

var (
	// catalogAside matches a title that speaks of a price, stock or contact, and is plainly not the one that Niaga keeps.
	catalogAside = regexp.MustCompile(`^min|^max|^maks|minim|maxim|maksim|low|alert|reorder|safety|sold|terjual|cost|modal|beli|purchase|pokok|grosir|wholesale|` +
		`total|nilai|^unitprice.|date|tanggal|status|type|label|consent|marketing|verif|\?|^(size|ukuran|colou?r|warna)$|^variation.values`)
	anyDigit = regexp.MustCompile(`\d`)
)

// pointOutUnread marks the unread columns that look important, now that their samples are known.
func (r *reading) pointOutUnread() {
	for _, column := range r.columns {
		if column.Field != "" || column.chosen {
			continue
		}
		meant := r.known.find(column.key).field
		if place := slices.IndexFunc(r.kind.fields, func(f field) bool { return f.resembles != nil && f.resembles.MatchString(column.key) }); place >= 0 {
			meant = cmp.Or(meant, &r.kind.fields[place])
		}
		if meant == nil || (meant.resembles == nil && meant.form != asMoney) || !cmp.Or(meant.example, anyDigit).MatchString(column.Sample) {
			continue
		}
		if column.Resembles = meant.name; meant.resembles != nil && !r.columns.has(meant.name) && !r.columns.has(meant.standIn) && !r.kind.aside.MatchString(column.key) {
			r.problem(r.headerLine, models.Invalid(meant.name, "the column %.40q is not read, and may be the %s; say so with --map %[3]q, or ignore it with --map %[4]q",
				column.Title, meant.name, quoted(column.Title)+"="+meant.name, quoted(column.Title)+"=").
				Because("COLUMN_UNREAD", models.Details{"text": quoted(column.Title)}))
		}
	}
}
