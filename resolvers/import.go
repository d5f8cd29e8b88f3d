package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/internal/sheets"
)

func (query) ProductsImportPreview(ctx context.Context, csv string, decimalMark *sheets.DecimalMark, part *sheets.ImportPartInput) (*sheets.ImportPreview, error) {
	return sheets.Products.Preview(ctx, csv, decimalMark, part)
}

func (query) CustomersImportPreview(ctx context.Context, csv string, part *sheets.ImportPartInput) (*sheets.ImportPreview, error) {
	return sheets.Customers.Preview(ctx, csv, nil, part)
}

func (mutation) ProductsImport(ctx context.Context, csv string, decimalMark *sheets.DecimalMark) (*sheets.ImportResult, error) {
	return sheets.Products.Import(ctx, csv, decimalMark)
}

func (mutation) CustomersImport(ctx context.Context, csv string) (*sheets.ImportResult, error) {
	return sheets.Customers.Import(ctx, csv, nil)
}
