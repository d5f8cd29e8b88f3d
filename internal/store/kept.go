package store

import (
	"context"
	"reflect"
)

// Relate gives Parent a relation that its struct cannot hold, because it is in models and the other type is not.
// Attach loads it like a field with that name and join tag. Call Relate for a package-level variable.
func Relate[Parent, Field any](name, join string) func(context.Context, *Parent) (Field, error) {
	parent := reflect.TypeFor[Parent]()
	l := newLink(parent, reflect.StructField{Name: name, Type: reflect.TypeFor[Field](), Tag: reflect.StructTag(`join:"` + join + `"`)})
	links.Store(parent, append(linksOf(parent), l))
	return func(ctx context.Context, row *Parent) (Field, error) {
		err := Attach(ctx, row, With(name))
		return l.in(ctx, reflect.ValueOf(row)).Interface().(Field), err
	}
}

// Remember loads a value once in a read. A write may change it, and so loads it each time.
func Remember[T any](ctx context.Context, name string, load func(context.Context) (T, error)) (T, error) {
	if handleFrom(ctx).writing {
		return load(ctx)
	}
	place, known := keep(ctx, name, reflect.TypeFor[Later[T]]())
	if !known {
		place.Set(reflect.ValueOf(Ready(load(ctx))))
	}
	return place.Interface().(Later[T])()
}

// keep returns a variable that lasts as long as the unit of work, and whether it was there before.
func keep(ctx context.Context, key any, holds reflect.Type) (place reflect.Value, known bool) {
	h := handleFrom(ctx)
	if h.kept == nil {
		h.kept = map[any]reflect.Value{}
	}
	if place, known = h.kept[key]; !known {
		place = reflect.New(holds).Elem()
		h.kept[key] = place
	}
	return place, known
}
