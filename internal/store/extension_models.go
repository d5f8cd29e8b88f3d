package store

import (
	"context"
	"database/sql/driver"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/niaga-api/niaga/models"
)

// An extension's structs and conditions are checked before any SQL is sent. SQLite would store a value of the wrong type,
// and on PostgreSQL a statement that cannot be prepared fails every write of its group.

// CheckModel says why a struct does not fit the extension's table that it names, if it does not.
func CheckModel[T any](ctx context.Context, table string) error {
	types, model := handleFrom(ctx).store.extensionColumns[table], reflect.TypeFor[T]()
	if types == nil {
		return fmt.Errorf("no extension's migration has made the table %s", table)
	}
	for _, field := range reflect.VisibleFields(model) {
		tag := field.Tag.Get("gorm")
		if field.IsExported() && !field.Anonymous && tag != "-" && !strings.Contains(tag, "serializer:json") && sqlTypeOf(field.Type) == "" {
			return fmt.Errorf("%s.%s: no column holds a %s; use text, a whole number, a bool or models.Time, or the tag gorm:\"serializer:json\"", model, field.Name, field.Type)
		}
	}
	for _, c := range tableFor[T]().columns {
		wanted := "TEXT"
		if c.encoding != jsonEncoding {
			wanted = sqlTypeOf(model.FieldByIndex(c.index).Type)
		}
		if !slices.Contains(types, c.name+" "+wanted) {
			return fmt.Errorf("%s.%s needs the column %s %s in %s", model, c.field, c.name, wanted, table)
		}
	}
	return nil
}

// CheckComparison says why a column of an extension's table cannot be compared with a value, if it cannot.
func CheckComparison(ctx context.Context, table, column string, value any) error {
	columns := handleFrom(ctx).store.extensionColumns[table]
	place := slices.IndexFunc(columns, func(described string) bool { return strings.HasPrefix(described, column+" ") })
	switch {
	case place < 0:
		return fmt.Errorf("%s has no column %q", table, column)
	case value != nil && columns[place] != column+" "+sqlTypeOf(reflect.TypeOf(value)):
		return fmt.Errorf("%s.%s cannot be compared with a %T", table, columns[place], value)
	}
	return checkText(column, plain(reflect.ValueOf(value)))
}

// CheckRow refuses the text that PostgreSQL would.
func CheckRow[T any](row *T) error {
	for _, c := range tableFor[T]().columns {
		if err := checkText(c.name, c.value(reflect.ValueOf(row).Elem())); err != nil {
			return err
		}
	}
	return nil
}

func checkText(column string, value driver.Value) error {
	if text, isText := value.(string); isText && (!utf8.ValidString(text) || strings.ContainsRune(text, 0)) {
		return models.Invalid(column, "must be UTF-8 text without the NUL character")
	}
	return nil
}

func sqlTypeOf(goType reflect.Type) string {
	if goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	switch zero := reflect.Zero(goType); {
	case goType.Kind() == reflect.String:
		return "TEXT"
	case goType.Kind() == reflect.Bool:
		return "BOOLEAN"
	case zero.CanInt():
		return "BIGINT"
	case goType == reflect.TypeFor[[]byte]():
		return "BYTEA"
	}
	return ""
}
