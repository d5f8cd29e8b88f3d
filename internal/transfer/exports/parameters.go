package exports

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

// checkParameters refuses an unknown one, since a mistyped filter would export everything.
func checkParameters(rawQuery string, known []string) (url.Values, error) {
	parameters, err := url.ParseQuery(rawQuery)
	if err != nil {
		return nil, models.Errorf(models.CodeBadRequest, "the URL's query is not percent-encoded")
	}
	for name, values := range parameters {
		if name != "tenant" && !slices.Contains(known, name) {
			return nil, models.Invalid(name, "is not a parameter of this export, which takes %v", known)
		}
		if _, err := input.Line(name, strings.Join(values, ","), input.MaxName); err != nil {
			return nil, err
		}
	}
	return parameters, nil
}

func optional(parameters url.Values, name string) *string {
	if !parameters.Has(name) {
		return nil
	}
	return new(parameters.Get(name))
}

// oneOf reads an enum, in any case.
func oneOf[T ~string](name, text string, allowed ...T) (T, error) {
	if value := T(strings.ToUpper(text)); slices.Contains(allowed, value) {
		return value, nil
	}
	return "", models.Invalid(name, "must be one of %v", allowed)
}

func zoneOf(ctx context.Context) (*time.Location, error) {
	return time.LoadLocation(models.CallerFrom(ctx).Tenant.TimeZone)
}

// days reads "from" and "to" for a report, which needs both as dates.
func days(parameters url.Values) (from, to models.Date, _ error) {
	from, fromErr := models.ParseDate("from", parameters.Get("from"))
	to, toErr := models.ParseDate("to", parameters.Get("to"))
	return from, to, cmp.Or(fromErr, toErr)
}

// period reads "from" and "to" as instants, or as whole days in the tenant's zone.
func period(ctx context.Context, parameters url.Values) (read models.Period, err error) {
	zone, err := zoneOf(ctx)
	if err != nil {
		return read, err
	}
	for name, end := range map[string]**models.Time{"from": &read.From, "to": &read.To} {
		if !parameters.Has(name) {
			continue
		}
		instant := new(models.Time)
		switch date, err := models.ParseDate(name, parameters.Get(name)); {
		case err == nil && name == "to":
			*instant = date.Plus(0, 1).StartIn(zone) - 1
		case err == nil:
			*instant = date.StartIn(zone)
		case instant.UnmarshalText([]byte(parameters.Get(name))) != nil:
			return read, models.Invalid(name, "must be a date such as 2026-01-31, or an RFC 3339 time")
		}
		*end = instant
	}
	return read, read.Check()
}

func optionalFlag(parameters url.Values, name string) (*bool, error) {
	if !parameters.Has(name) {
		return nil, nil
	}
	answer, err := oneOf(name, parameters.Get(name), "TRUE", "FALSE")
	return new(answer == "TRUE"), err
}
