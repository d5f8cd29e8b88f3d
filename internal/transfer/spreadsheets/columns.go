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

	Key  string `json:"-"`
	Rank int    `json:"-"`
	// Chosen is set where the person decided.
	Chosen bool `json:"-"`
}

// Columns are in the file's order.
type Columns []*Column

// Feeding returns the preferred column of a field, or nil.
func (c Columns) Feeding(name string) (best *Column) {
	for _, column := range c {
		if name != "" && column.Field == name && (best == nil || column.Rank < best.Rank) {
			best = column
		}
	}
	return best
}

func (c Columns) Has(name string) bool { return c.Feeding(name) != nil }

// Titled reports whether the preferred column of a field has one of these keys.
func (c Columns) Titled(name string, keys ...string) bool {
	column := c.Feeding(name)
	return column != nil && slices.Contains(keys, column.Key)
}

// Reassign gives the columns with these keys to a field, or to none, unless the person chose for them.
func (c Columns) Reassign(name string, keys ...string) {
	for _, column := range c {
		if !column.Chosen && slices.Contains(keys, column.Key) {
			column.Field = name
		}
	}
}

// Release leaves these fields only the columns that the person chose for them.
func (c Columns) Release(names ...string) {
	for _, column := range c {
		if !column.Chosen && slices.Contains(names, column.Field) {
			column.Field = ""
		}
	}
}

// Choice is one entry of the person's map. Its place counts from 1, and is 0 if it names a title.
type Choice struct {
	title, field string
	place        int
}

func (k Kind) fieldNamed(name string) *FieldSpec {
	if place := slices.IndexFunc(k.Fields, func(f FieldSpec) bool { return f.Name == name }); place >= 0 {
		return &k.Fields[place]
	}
	return nil
}

func (k Kind) fieldNames() (names []string) {
	for _, f := range k.Fields {
		names = append(names, f.Name)
	}
	return names
}

// basicNames are the first few fields, of which a file with no header is told. Nobody types an id.
func (k Kind) basicNames() []string {
	const few = 4
	return slices.DeleteFunc(k.fieldNames()[:min(len(k.Fields), few)], func(name string) bool { return name == "id" })
}

// parseMap reads entries such as "Sisa=stock", "#4=price" and "Modal=", which ignores a column.
func (k Kind) parseMap(entries []string) (choices []Choice, err error) {
	for _, entry := range entries {
		sign := strings.LastIndexByte(entry, '=')
		if sign < 0 {
			return nil, models.Invalid("map", "%.40q must be a column's title, then =, then a field or nothing", entry)
		}
		chosen := Choice{title: strings.TrimSpace(entry[:sign]), field: strings.ToLower(strings.TrimSpace(entry[sign+1:]))}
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
func (c Columns) named(chosen Choice) *Column {
	for _, matches := range []func(*Column) bool{
		func(column *Column) bool { return column.Number == chosen.place },
		func(column *Column) bool { return input.Fold(column.Title) == input.Fold(chosen.title) },
		func(column *Column) bool {
			return chosen.place == 0 && column.Key != "" && column.Key == KeyOfTitle(chosen.title)
		},
	} {
		if place := slices.IndexFunc(c, matches); place >= 0 {
			return c[place]
		}
	}
	return nil
}

// assign gives each column of the header its field. A header may have separators after its last title.
func (r *Reading) assign(titles []string) error {
	for i, title := range titles {
		title = joinLines(plainCell(title))
		column := &Column{Number: i + 1, Title: fmt.Sprintf("%.*s", maxTitleBytes, title), Key: KeyOfTitle(title)}
		if known := r.known.Find(column.Key); known.Field != nil {
			column.Field, column.Rank = known.Field.Name, known.Rank
		}
		r.Columns = append(r.Columns, column)
	}
	for _, chosen := range r.choices {
		column := r.Columns.named(chosen)
		if column == nil {
			return models.Invalid("map", "the header has no column %.40q", chosen.title)
		}
		column.Field, column.Rank, column.Chosen = chosen.field, -1, true
	}
	if r.Kind.Settle != nil {
		r.Kind.Settle(r.Columns)
	}
	for _, f := range r.Kind.Fields {
		r.keepPreferred(f)
	}
	return nil
}

// keepPreferred leaves a field one column, unless it takes several. Between two that are alike, the person must choose.
func (r *Reading) keepPreferred(f FieldSpec) {
	best := r.Columns.Feeding(f.Name)
	for _, column := range r.Columns {
		if f.Several || column.Field != f.Name || column == best {
			continue
		}
		if column.Chosen || (!best.Chosen && column.Key == best.Key && f.Resembles != nil) {
			r.Problem(r.HeaderLine, ColumnTwice(f.Name))
		} else {
			column.Field = ""
		}
	}
}

func ColumnTwice(name string) error {
	return models.Invalid(name, "two columns give the %s; keep one", name).Because("COLUMN_TWICE", nil)
}

var (
	// CatalogAside matches a title that speaks of a price, stock or contact, and is plainly not the one that Niaga keeps.
	CatalogAside = regexp.MustCompile(`^min|^max|^maks|minim|maxim|maksim|low|alert|reorder|safety|sold|terjual|cost|modal|beli|purchase|pokok|grosir|wholesale|` +
		`total|nilai|^unitprice.|date|tanggal|status|type|label|consent|marketing|verif|\?|^(size|ukuran|colou?r|warna)$|^variation.values`)
	anyDigit = regexp.MustCompile(`\d`)
)

// pointOutUnread marks the unread columns that look important, now that their samples are known.
func (r *Reading) pointOutUnread() {
	for _, column := range r.Columns {
		if column.Field != "" || column.Chosen {
			continue
		}
		meant := r.known.Find(column.Key).Field
		if place := slices.IndexFunc(r.Kind.Fields, func(f FieldSpec) bool { return f.Resembles != nil && f.Resembles.MatchString(column.Key) }); place >= 0 {
			meant = cmp.Or(meant, &r.Kind.Fields[place])
		}
		if meant == nil || (meant.Resembles == nil && meant.Form != AsMoney) || !cmp.Or(meant.Example, anyDigit).MatchString(column.Sample) {
			continue
		}
		if column.Resembles = meant.Name; meant.Resembles != nil && !r.Columns.Has(meant.Name) && !r.Columns.Has(meant.StandIn) && !r.Kind.Aside.MatchString(column.Key) {
			r.Problem(r.HeaderLine, models.Invalid(meant.Name, "the column %.40q is not read, and may be the %s; say so with --map %[3]q, or ignore it with --map %[4]q",
				column.Title, meant.Name, Quoted(column.Title)+"="+meant.Name, Quoted(column.Title)+"=").
				Because("COLUMN_UNREAD", models.Details{"text": Quoted(column.Title)}))
		}
	}
}
