package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/internal/transfer/orderfiles"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
)

func (query) OrdersImportPreview(ctx context.Context, csv string, decimalMark *spreadsheets.DecimalMark) (*spreadsheets.ImportPreview, error) {
	return preview(ctx, orderfiles.Kind, csv, decimalMark, nil)
}

func (mutation) OrdersImport(ctx context.Context, _ string, _ *spreadsheets.DecimalMark) (*spreadsheets.ImportResult, error) {
	return preparedFile[*spreadsheets.File](ctx).Import(ctx)
}
