package store

import (
	"cmp"
	"context"
	"database/sql/driver"
	"iter"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Selection says which relations are wanted, and which of theirs in turn.
type Selection interface {
	// Field is given the name of a Go field, and matches it in any case.
	Field(name string) (inner Selection, asked bool)
}

// With asks for relations by name, and for none of theirs.
func With(names ...string) Selection { return namedFields(names) }

type namedFields []string

func (n namedFields) Field(name string) (Selection, bool) {
	return nil, slices.ContainsFunc(n, func(asked string) bool { return strings.EqualFold(asked, name) })
}

// link is a field that holds a struct, or a list of them. With a tag such as `join:"CustomerID=ID"` it is a
// relation, which the store can load. Any other link only leads to structs that may have relations.
type link struct {
	reflect.StructField
	child reflect.Type
	many  bool
	// from is a field of the parent, and to the child's field that equals it.
	from, to  string
	fromIndex []int
}

var links sync.Map

func linksOf(parent reflect.Type) []*link {
	if known, ok := links.Load(parent); ok {
		return known.([]*link)
	}
	var found []*link
	for field := range parent.Fields() {
		if l := newLink(parent, field); l != nil {
			found = append(found, l)
		}
	}
	known, _ := links.LoadOrStore(parent, found)
	return known.([]*link)
}

// newLink returns nil for a field that is no link.
func newLink(parent reflect.Type, field reflect.StructField) *link {
	l := &link{StructField: field, child: field.Type, many: field.Type.Kind() == reflect.Slice}
	if l.many {
		l.child = l.child.Elem()
	}
	isColumn := strings.Contains(field.Tag.Get("gorm"), "serializer")
	if !field.IsExported() || isColumn || l.child.Kind() != reflect.Pointer || l.child.Elem().Kind() != reflect.Struct {
		return nil
	}
	l.child = l.child.Elem()
	l.from, l.to, _ = strings.Cut(field.Tag.Get("join"), "=")
	from, _ := parent.FieldByName(l.from)
	l.fromIndex = from.Index
	return l
}

func askedLinks(parent reflect.Type, asked Selection) iter.Seq2[*link, Selection] {
	return func(yield func(*link, Selection) bool) {
		if asked == nil {
			return
		}
		links := linksOf(parent)
		if len(links) == 0 {
			return
		}
		// A field that is worked out may read any of a relation. A page's own fields read none.
		_, onlyStored := storedFields(parent, asked)
		for _, l := range links {
			inner, wanted := asked.Field(l.Name)
			if !wanted {
				continue
			}
			if inner != nil && !onlyStored && l.Name != "Nodes" {
				inner = wholeRows{inner}
			}
			if !yield(l, inner) {
				return
			}
		}
	}
}

// Attach loads the relations that are asked for, with one statement for each, however many rows there are.
// The value is a pointer to a struct, or a list of them; any other is left alone. So is a relation that is filled already.
func Attach(ctx context.Context, value any, asked Selection) error {
	return attach(ctx, appendStructs(nil, reflect.ValueOf(value)), asked)
}

func appendStructs(rows []reflect.Value, value reflect.Value) []reflect.Value {
	switch {
	case value.Kind() == reflect.Pointer && value.Elem().Kind() == reflect.Struct:
		return append(rows, value)
	case value.Kind() == reflect.Slice && value.Type().Elem().Kind() == reflect.Pointer:
		for i := range value.Len() {
			rows = appendStructs(rows, value.Index(i))
		}
	}
	return rows
}

func attach(ctx context.Context, rows []reflect.Value, asked Selection) error {
	if len(rows) == 0 {
		return nil
	}
	// Every relation is queued before the first is waited for, so that they share a round trip.
	var steps []func() error
	for relation, inner := range askedLinks(rows[0].Type().Elem(), asked) {
		wait := relation.fetchLacking(ctx, rows, inner)
		steps = append(steps, func() error {
			if err := wait(); err != nil {
				return err
			}
			return attach(ctx, relation.parentsBelow(ctx, rows), inner)
		})
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (l *link) fetchLacking(ctx context.Context, rows []reflect.Value, inner Selection) (wait func() error) {
	var lacking []reflect.Value
	var texts []string
	var numbers []int64
	for _, row := range rows {
		if l.to == "" || !l.in(ctx, row).IsNil() {
			continue
		}
		switch key := l.keyOf(row).(type) {
		case string:
			lacking, texts = append(lacking, row), append(texts, key)
		case int64:
			lacking, numbers = append(lacking, row), append(numbers, key)
		}
	}
	if lacking == nil {
		return func() error { return nil }
	}
	child := tableOf(l.child)
	var by keys
	if texts != nil {
		by = newKeys(ctx, child.columnOf(l.to), texts)
	} else {
		by = newKeys(ctx, child.columnOf(l.to), numbers)
	}
	fetched := fetch(ctx, child, by, inner)
	return func() error {
		children, err := fetched()
		l.fill(ctx, lacking, children)
		return err
	}
}

// in returns the place that holds a row's children.
func (l *link) in(ctx context.Context, row reflect.Value) reflect.Value {
	if l.Index == nil {
		place, _ := keep(ctx, [2]any{l, row.Interface()}, l.Type)
		return place
	}
	return row.Elem().FieldByIndex(l.Index)
}

func (l *link) keyOf(row reflect.Value) driver.Value {
	return plain(row.Elem().FieldByIndex(l.fromIndex))
}

// fill gives each parent its children, oldest first. A parent with none gets an empty list, which counts as filled.
func (l *link) fill(ctx context.Context, parents, children []reflect.Value) {
	if id := tableOf(l.child).id; l.many && id != nil {
		slices.SortFunc(children, func(a, b reflect.Value) int { return cmp.Compare(id.text(a.Elem()), id.text(b.Elem())) })
	}
	to, _ := l.child.FieldByName(l.to)
	byKey := make(map[driver.Value][]reflect.Value, len(parents))
	for _, child := range children {
		key := plain(child.Elem().FieldByIndex(to.Index))
		byKey[key] = append(byKey[key], child)
	}
	for _, parent := range parents {
		own := byKey[l.keyOf(parent)]
		if l.many {
			l.in(ctx, parent).Set(reflect.Append(reflect.MakeSlice(l.Type, 0, len(own)), own...))
		} else if len(own) > 0 {
			l.in(ctx, parent).Set(own[0])
		}
	}
}

// parentsBelow returns what the link leads to, once each, unless that can have no relations.
func (l *link) parentsBelow(ctx context.Context, rows []reflect.Value) (below []reflect.Value) {
	if len(linksOf(l.child)) == 0 {
		return nil
	}
	for _, row := range rows {
		below = appendStructs(below, l.in(ctx, row))
	}
	seen := make(map[uintptr]bool, len(below))
	return slices.DeleteFunc(below, func(row reflect.Value) bool {
		repeated := seen[row.Pointer()]
		seen[row.Pointer()] = true
		return repeated
	})
}
