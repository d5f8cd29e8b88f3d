package store

import (
	"context"
	"iter"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// An order has some 60 columns, and a query mostly asks for a few. So a read for a caller loads only those.

// FieldList is a Selection that names all that will be read of a row. In a read, the row's other fields may be left empty.
type FieldList interface {
	Selection
	Names() iter.Seq[string]
}

// maxViews bounds the statements that callers can have the server prepare for one table. Further selections read whole rows.
const maxViews = 200

// views holds a table's narrower copies, by the set of their columns.
type views struct {
	mutex sync.RWMutex
	known map[uint64]*table
}

// storedFields returns the names of the fields that a selection reads of a struct, a relation's key in place of the relation.
// It reports false if any is worked out, since that may read anything.
func storedFields(model reflect.Type, asked Selection) (fields []string, onlyStored bool) {
	list, isList := asked.(FieldList)
	if !isList {
		return nil, false
	}
	byName := fieldsByName(model)
	for name := range list.Names() {
		field, stored := byName[name]
		if !stored {
			return nil, false
		}
		fields = append(fields, field)
	}
	return fields, true
}

var namedFieldsOf sync.Map

// fieldsByName has a struct's fields by their names in the API, as in "externalId" for ExternalID.
func fieldsByName(model reflect.Type) map[string]string {
	if known, ok := namedFieldsOf.Load(model); ok {
		return known.(map[string]string)
	}
	byName := map[string]string{}
	for field := range model.Fields() {
		key, _, isRelation := strings.Cut(field.Tag.Get("join"), "=")
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case isRelation:
			byName[strings.ToLower(field.Name[:1])+field.Name[1:]] = key
		case name != "" && name != "-" && field.Tag.Get("gorm") != "-" && strings.EqualFold(name, field.Name):
			byName[name] = field.Name
		}
	}
	namedFieldsOf.Store(model, byName)
	return byName
}

// viewFor returns the table with only its key, the columns that are named, and those that are asked for.
func (t *table) viewFor(ctx context.Context, asked Selection, columns ...string) *table {
	if handleFrom(ctx).writing { // a write hands its rows on, to snapshots and to extensions
		return t
	}
	fields, onlyStored := storedFields(t.model, asked)
	if !onlyStored {
		return t
	}
	var wanted uint64
	for i, c := range t.selected {
		if c.name == "tenant_id" || c.name == "id" || slices.Contains(columns, c.name) || slices.Contains(fields, c.field) {
			wanted |= 1 << i
		}
	}
	return t.view(wanted)
}

func (t *table) view(wanted uint64) *table {
	t.views.mutex.RLock()
	view, full := t.views.known[wanted], len(t.views.known) >= maxViews
	t.views.mutex.RUnlock()
	switch {
	case view != nil:
		return view
	case full:
		return t
	}
	view = &table{name: t.name, model: t.model, tenant: t.tenant}
	for i, c := range t.selected {
		if wanted&(1<<i) != 0 {
			view.selected = append(view.selected, c)
		}
	}
	view.selectList = selectListOf(view.selected)
	t.views.mutex.Lock()
	defer t.views.mutex.Unlock()
	if earlier := t.views.known[wanted]; earlier != nil {
		return earlier
	}
	t.views.known[wanted] = view
	return view
}

// wholeRows is a Selection that names no fields, at any depth.
type wholeRows struct{ Selection }

func (w wholeRows) Field(name string) (Selection, bool) {
	inner, asked := w.Selection.Field(name)
	if inner == nil {
		return nil, asked
	}
	return wholeRows{inner}, asked
}
