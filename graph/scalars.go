package graph

import (
	"context"
	"encoding/json"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/99designs/gqlgen/graphql"

	"github.com/niaga-api/niaga/models"
)

// invalid leaves the field empty, because gqlgen knows the path to the value.
func invalid(format string, args ...any) error { return models.Invalid("", format, args...) }

// MarshalText writes a String or an ID.
func MarshalText(text string) graphql.Marshaler { return graphql.MarshalString(text) }

// UnmarshalText refuses NUL in every String and ID, look-ups included: PostgreSQL cannot hold it.
func UnmarshalText(value any) (string, error) {
	text, err := graphql.UnmarshalID(value)
	if strings.ContainsRune(text, 0) {
		return "", invalid("must not contain the NUL character")
	}
	return text, err
}

// MarshalInt writes an Int.
func MarshalInt(number int) graphql.Marshaler { return graphql.MarshalInt(number) }

// UnmarshalInt keeps to GraphQL's 32 bits, which gqlgen's own Int does not.
func UnmarshalInt(value any) (int, error) {
	number, ok := wholeNumber(value)
	if !ok || number < math.MinInt32 || number > math.MaxInt32 {
		return 0, invalid("must be a whole number between %d and %d", math.MinInt32, math.MaxInt32)
	}
	return int(number), nil
}

// MarshalMoney fails on a sum that a JSON reader would round.
func MarshalMoney(amount models.Money) graphql.ContextMarshaler {
	return graphql.ContextWriterFunc(func(_ context.Context, w io.Writer) error {
		if !amount.InRange() {
			return invalid("the sum passes the limit of %d minor units; ask for a shorter period", models.MaxMoney)
		}
		_, err := io.WriteString(w, strconv.FormatInt(int64(amount), 10))
		return err
	})
}

// UnmarshalMoney takes an integer only. Even 100.00 is refused, as it is likely in major units.
func UnmarshalMoney(_ context.Context, value any) (models.Money, error) {
	number, ok := wholeNumber(value)
	if amount := models.Money(number); ok && amount.InRange() {
		return amount, nil
	}
	return 0, invalid("must be a whole number of minor units up to %d, without quotes or a decimal point", models.MaxMoney)
}

// wholeNumber reads a literal, which arrives as int64, or a variable, which arrives as json.Number.
func wholeNumber(value any) (int64, bool) {
	switch number := value.(type) {
	case int:
		return int64(number), true
	case int64:
		return number, true
	case json.Number:
		whole, err := number.Int64()
		return whole, err == nil
	}
	return 0, false
}

// MarshalDateTime writes RFC 3339 in UTC.
func MarshalDateTime(instant models.Time) graphql.Marshaler {
	return graphql.MarshalString(instant.String())
}

// UnmarshalDateTime reads RFC 3339 with any offset.
func UnmarshalDateTime(value any) (instant models.Time, _ error) {
	text, _ := value.(string)
	if err := instant.UnmarshalText([]byte(text)); err != nil {
		return 0, invalid("must be an RFC 3339 time with an offset, such as 2026-01-05T09:30:00Z")
	}
	return instant, nil
}

// MarshalDate writes the form 2026-01-31.
func MarshalDate(date models.Date) graphql.Marshaler { return graphql.MarshalString(date.String()) }

// UnmarshalDate reads the form 2026-01-31.
func UnmarshalDate(value any) (models.Date, error) {
	text, _ := value.(string)
	return models.ParseDate("", text)
}

// MarshalJSON writes the stored text as it is.
func MarshalJSON(value models.JSON) graphql.Marshaler {
	return graphql.WriterFunc(func(w io.Writer) { _, _ = io.WriteString(w, string(value)) })
}

// UnmarshalJSON takes any value.
func UnmarshalJSON(value any) (models.JSON, error) { return models.EncodeJSON(value) }
