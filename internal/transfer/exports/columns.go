package exports

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// optionalColumn leaves the cell empty for nil.
func optionalColumn[T, V any](title string, get func(*T) *V, write func(V, shop) string) column[T] {
	return column[T]{title, func(row *T, tenant shop) string {
		if value := get(row); value != nil {
			return write(*value, tenant)
		}
		return ""
	}}
}

func text[T any, V ~string](title string, get func(*T) *V) column[T] {
	return optionalColumn(title, get, func(value V, _ shop) string { return spreadsheets.Guard(string(value)) })
}

func money[T any](title string, get func(*T) *models.Money) column[T] {
	return optionalColumn(title, get, func(value models.Money, tenant shop) string { return spreadsheets.Amount(value, tenant.currency) })
}

func number[T any, V int | int64](title string, get func(*T) *V) column[T] {
	return optionalColumn(title, get, func(value V, _ shop) string { return strconv.FormatInt(int64(value), 10) })
}

func percent[T any](title string, get func(*T) *int) column[T] {
	return optionalColumn(title, get, func(basisPoints int, _ shop) string { return fmt.Sprintf("%d.%02d", basisPoints/100, basisPoints%100) })
}

// instant is in the tenant's zone, so that its date is the one that reports use.
func instant[T any](title string, get func(*T) *models.Time) column[T] {
	return optionalColumn(title, get, func(value models.Time, tenant shop) string { return value.UTC().In(tenant.zone).Format(time.RFC3339) })
}

func flag[T any](title string, get func(*T) bool) column[T] {
	return column[T]{title, func(row *T, _ shop) string { return strconv.FormatBool(get(row)) }}
}

// address is a column for each part.
func address[T any](prefix string, get func(*T) *models.Address) []column[T] {
	of := func(row *T) *models.Address { return cmp.Or(get(row), &models.Address{}) }
	return []column[T]{
		text(prefix+"name", func(row *T) *string { return &of(row).Name }),
		text(prefix+"phone", func(row *T) *string { return of(row).Phone }),
		text(prefix+"line1", func(row *T) *string { return &of(row).Line1 }),
		text(prefix+"line2", func(row *T) *string { return of(row).Line2 }),
		text(prefix+"district", func(row *T) *string { return of(row).District }),
		text(prefix+"city", func(row *T) *string { return &of(row).City }),
		text(prefix+"province", func(row *T) *string { return of(row).Province }),
		text(prefix+"postal_code", func(row *T) *string { return of(row).PostalCode }),
		text(prefix+"country", func(row *T) *string { return &of(row).Country }),
	}
}
