package exports

import (
	"context"
	"io"
	"net/url"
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
		next = new(page.Cursor(lastOrNil(page.Nodes)))
	}
	return page.Nodes, next, nil
}

// lastOrNil is nil for a page of the journal's days with no entries, whose cursor needs no row.
func lastOrNil[T any](rows []*T) *T {
	if len(rows) == 0 {
		return nil
	}
	return rows[len(rows)-1]
}

// expand turns each node of a page into one row or more. Their cursor is the page's last, the only one that an export uses.
func expand[T, R any](page *models.Page[T], rowsOf func(*T) []*R) *models.Page[R] {
	rows := &models.Page[R]{HasNext: page.HasNext, Cursor: func(*R) string { return *page.PageInfo().EndCursor }}
	for _, node := range page.Nodes {
		rows.Nodes = append(rows.Nodes, rowsOf(node)...)
	}
	return rows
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
