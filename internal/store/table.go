package store

import (
	"cmp"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"gorm.io/gorm/schema"
)

// maxColumns lets one number say which of them have changed.
const maxColumns = 64

// table is what the store derives from a model. GORM names the columns, and docs/entities.md lists the tags.
type table struct {
	name  string
	model reflect.Type
	// columns are those that a row is written to.
	columns, key []column
	// selected are the results of selectList. They include the fields that come from other tables.
	selected   []column
	selectList string
	// tenant is nil for a table that no tenant owns, and id for one that has no such column.
	tenant, id, searchText *column
	searchKind             SearchKind
	// stamp is nil unless this is one of stampedTables.
	stamp *column
	views views
}

type column struct {
	name, field string
	index       []int
	encoding    encoding
	// expression selects it.
	expression string
	// emptyIsNull is for a list that most rows lack.
	emptyIsNull bool
}

type encoding int

const (
	plainEncoding encoding = iota
	jsonEncoding
	snapshotEncoding
)

var tables, gormSchemas sync.Map

func tableFor[T any]() *table { return tableOf(reflect.TypeFor[T]()) }

// tableOf panics on a model that it cannot use, which any test of that model shows.
func tableOf(model reflect.Type) *table {
	if known, ok := tables.Load(model); ok {
		return known.(*table)
	}
	parsed, err := schema.Parse(reflect.New(model).Interface(), &gormSchemas, schema.NamingStrategy{})
	if err != nil {
		panic(fmt.Sprintf("store: %s is no model: %v", model, err))
	}
	t := &table{name: parsed.Table, model: model, views: views{known: map[uint64]*table{}}}
	for _, name := range parsed.DBNames {
		t.addField(parsed.FieldsByDBName[name])
	}
	if len(t.selected) > maxColumns {
		panic(fmt.Sprintf("store: %s has over %d columns", model, maxColumns))
	}
	t.selectList = selectListOf(t.selected)
	known, _ := tables.LoadOrStore(model, t)
	return known.(*table)
}

func selectListOf(columns []column) string {
	expressions := make([]string, len(columns))
	for i, c := range columns {
		expressions[i] = c.expression
	}
	return strings.Join(expressions, ", ")
}

func (t *table) addField(field *schema.Field) {
	c := column{name: field.DBName, field: field.Name, index: field.StructField.Index}
	c.expression = cmp.Or(field.Tag.Get("select"), field.Tag.Get("otherwise"), t.name+"."+c.name)
	if field.TagSettings["SERIALIZER"] == "json" {
		c.encoding, c.emptyIsNull = jsonEncoding, field.TagSettings["EMPTY"] == "null"
	}
	t.selected = append(t.selected, c)
	if field.Tag.Get("select") != "" {
		return
	}
	t.columns = append(t.columns, c)
	if field.PrimaryKey {
		t.key = append(t.key, c)
	}
	switch c.name {
	case "tenant_id":
		t.tenant = &c
	case "id":
		t.id = &c
	case "updated_at":
		if slices.Contains(stampedTables, t.name) {
			t.stamp = &c
		}
	}
	if kind, err := strconv.Atoi(field.Tag.Get("search")); err == nil {
		t.searchText, t.searchKind = &c, SearchKind(kind)
	}
	if digest := field.Tag.Get("snapshot"); digest != "" {
		t.selected = append(t.selected, column{field: c.field, index: c.index, encoding: snapshotEncoding, expression: selectSnapshot(t.name, digest)})
	}
}

func (t *table) columnOf(field string) string {
	for _, c := range t.columns {
		if c.field == field {
			return c.name
		}
	}
	panic("store: " + t.model.String() + " has no column for the field " + field)
}

// scan fills a struct from the results of selectList, and returns its size in bytes.
func (t *table) scan(row reflect.Value, values []driver.Value) (size int, _ error) {
	for i, c := range t.selected {
		value := values[i]
		size += 8
		if c.encoding == snapshotEncoding {
			value = expandSnapshot(value)
		}
		if value == nil {
			continue
		}
		text, isText := value.(string)
		size += len(text)
		var err error
		if field := row.FieldByIndex(c.index); c.encoding == jsonEncoding && isText {
			err = json.Unmarshal([]byte(text), field.Addr().Interface())
		} else {
			err = assign(field, value)
		}
		if err != nil {
			return 0, fmt.Errorf("%s.%s: %w", t.name, c.name, err)
		}
	}
	return size, nil
}

// value returns what the column holds for a struct.
func (c *column) value(row reflect.Value) driver.Value {
	field := row.FieldByIndex(c.index)
	if c.encoding != jsonEncoding {
		return plain(field)
	}
	if (field.Kind() == reflect.Pointer && field.IsNil()) || (c.emptyIsNull && field.Len() == 0) {
		return nil
	}
	text, err := json.Marshal(field.Interface())
	if err != nil {
		panic(err) // models are made of types that always encode
	}
	return string(text)
}

func (c *column) text(row reflect.Value) string { return row.FieldByIndex(c.index).String() }
