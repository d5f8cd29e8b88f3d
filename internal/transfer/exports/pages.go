package exports

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"time"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

type (
	list[T any] func(context.Context, url.Values, models.PageRequest) (*models.Page[T], error)

	// column turns a row into a cell.
	column[T any] struct {
		title string
		cell  func(*T, shop) string
	}
)

// shop is how a tenant's money and times are written.
type shop struct {
	currency string
	zone     *time.Location
}

func (read list[T]) page(ctx context.Context, parameters url.Values, after *string) (rows []*T, next *string, err error) {
	page, err := read(ctx, parameters, models.PageRequest{First: new(models.MaxPageSize), After: after})
	if err != nil {
		return nil, nil, err
	}
	if page.HasNext {
		next = page.PageInfo().EndCursor
	}
	return page.Nodes, next, nil
}

func asCSV[T any](query string, parameters []string, read list[T], columns ...column[T]) export {
	return export{query, "text/csv; charset=utf-8", parameters, func(ctx context.Context, to io.Writer, parameters url.Values, after *string) (*string, error) {
		rows, next, err := read.page(ctx, parameters, after)
		if err != nil {
			return nil, err
		}
		zone, err := zoneOf(ctx)
		if err != nil {
			return nil, err
		}
		cells, tenant := make([]string, len(columns)), shop{models.CallerFrom(ctx).Tenant.Currency, zone}
		if after == nil {
			for i, column := range columns {
				cells[i] = column.title
			}
			err = spreadsheets.WriteHeader(to, cells)
		}
		for _, row := range rows {
			for i, column := range columns {
				cells[i] = column.cell(row, tenant)
			}
			if err == nil {
				err = spreadsheets.WriteRow(to, cells)
			}
		}
		return next, err
	}}
}

func asJSONLines[T any](query string, read list[T]) export {
	return export{query, "application/jsonl; charset=utf-8", nil, func(ctx context.Context, to io.Writer, parameters url.Values, after *string) (*string, error) {
		rows, next, err := read.page(ctx, parameters, after)
		for _, row := range rows {
			line, err := models.EncodeJSON(row)
			if err == nil {
				_, err = io.WriteString(to, string(line)+"\n")
			}
			if err != nil {
				return nil, err
			}
		}
		return next, err
	}}
}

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
