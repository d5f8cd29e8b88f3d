package store

import (
	"context"
	"errors"

	"github.com/niaga-api/niaga/internal/store/postgres"
	"github.com/niaga-api/niaga/internal/store/sqlite"
	"github.com/niaga-api/niaga/internal/store/turns"
	"github.com/niaga-api/niaga/models"
)

// Explain gives a code to the failures that are no fault of Niaga's: time running out, and
// a database that cannot serve now. Other errors come back unchanged.
func Explain(err error) error {
	if _, coded := errors.AsType[*models.Error](err); coded || err == nil {
		return err
	}
	switch {
	case errors.Is(err, turns.ErrBusy):
		return models.Unavailable(turns.ErrBusy.Error(), nil)
	case sqlite.Unavailable(err), postgres.Unavailable(err):
		return databaseUnavailable(err)
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return models.Errorf(models.CodeTimeout, "the operation ran out of time and changed nothing")
	}
	return err
}

func databaseUnavailable(cause error) error {
	return models.Unavailable("the database is unavailable", cause)
}
