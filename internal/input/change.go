package input

import "github.com/niaga-api/niaga/models"

// Change is one field of an update: left alone, cleared (Set with a nil Value) or given a value.
type Change[T any] struct {
	Set   bool
	Value *T
}

// To returns a change that gives a field a value.
func To[T any](value T) Change[T] { return Change[T]{Set: true, Value: &value} }

// Apply changes a field that cannot be empty.
func (c Change[T]) Apply(field string, target *T) error {
	if !c.Set {
		return nil
	}
	if c.Value == nil {
		return models.Invalid(field, "cannot be null; leave it out to keep its value")
	}
	*target = *c.Value
	return nil
}

// ApplyOptional changes a field that null clears.
func (c Change[T]) ApplyOptional(target **T) {
	if c.Set {
		*target = c.Value
	}
}

// Archived refuses the choice of something that is archived.
func Archived(field, name string) error {
	return models.Invalid(field, "%q is archived", name).Because("ARCHIVED", models.Details{"name": name})
}
