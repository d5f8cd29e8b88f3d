package store

import (
	"database/sql/driver"
	"fmt"
	"reflect"
)

// Row is one row of a result. It is valid only during the call that it is given to, which must run no statement.
type Row []driver.Value

// Scan fills its targets in order. A pointer to a model takes all the results of Columns. NULL leaves a target empty.
func (r Row) Scan(targets ...any) error {
	for _, target := range targets {
		field, width := reflect.ValueOf(target).Elem(), 1
		field.SetZero()
		var err error
		if field.Kind() == reflect.Struct {
			t := tableOf(field.Type())
			width = len(t.selected)
			_, err = t.scan(field, r)
		} else if r[0] != nil {
			err = assign(field, r[0])
		}
		if err != nil {
			return err
		}
		r = r[width:]
	}
	return nil
}

// Columns is the list to select for a model, in hand-written SQL that calls its table by its own name.
func Columns[T any]() string { return tableFor[T]().selectList }

func assign(field reflect.Value, value driver.Value) error {
	if field.Kind() == reflect.Pointer {
		field.Set(reflect.New(field.Type().Elem()))
		field = field.Elem()
	}
	text, isText := value.(string)
	number, isNumber := value.(int64)
	switch kind := field.Kind(); {
	case isText && kind == reflect.String:
		field.SetString(text)
	case isNumber && field.CanInt():
		field.SetInt(number)
	case isNumber && kind == reflect.Bool: // SQLite has no booleans
		field.SetBool(number != 0)
	case isNumber && field.CanFloat():
		field.SetFloat(float64(number))
	case reflect.TypeOf(value).AssignableTo(field.Type()):
		field.Set(reflect.ValueOf(value))
	default:
		return fmt.Errorf("a %T does not fit in a %s", value, field.Type())
	}
	return nil
}

// plain turns a field or an argument into one of the few types that engines take.
func plain(value reflect.Value) driver.Value {
	value = reflect.Indirect(value)
	switch kind := value.Kind(); {
	case kind == reflect.Invalid, kind == reflect.Slice && value.IsNil():
		return nil
	case kind == reflect.String:
		return value.String()
	case kind == reflect.Bool:
		return value.Bool()
	case value.CanInt():
		return value.Int()
	}
	return value.Interface()
}

// packedList is one argument that holds many values. As a driver.Valuer, GORM leaves it whole.
type packedList struct{ packed driver.Value }

func (l packedList) Value() (driver.Value, error) { return l.packed, nil }

func plainArgs(args []any) []driver.Value {
	values := make([]driver.Value, len(args))
	for i, arg := range args {
		if list, ok := arg.(packedList); ok {
			values[i] = list.packed
		} else {
			values[i] = plain(reflect.ValueOf(arg))
		}
	}
	return values
}
