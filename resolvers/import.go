package resolvers

import (
	"context"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/exchange"
	"github.com/niaga-api/niaga/internal/sheets"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

func (query) ProductsImportPreview(ctx context.Context, csv string, decimalMark *sheets.DecimalMark, part *sheets.ImportPartInput) (*sheets.ImportPreview, error) {
	return sheets.Products.Preview(ctx, csv, decimalMark, part)
}

func (query) CustomersImportPreview(ctx context.Context, csv string, part *sheets.ImportPartInput) (*sheets.ImportPreview, error) {
	return sheets.Customers.Preview(ctx, csv, nil, part)
}

func (mutation) ProductsImport(ctx context.Context, _ string, _ *sheets.DecimalMark) (*sheets.ImportResult, error) {
	return importFile(ctx)
}

func (mutation) CustomersImport(ctx context.Context, _ string) (*sheets.ImportResult, error) {
	return importFile(ctx)
}

// fileKey finds the file that ImportReader has read for the field with this alias.
type fileKey string

func importFile(ctx context.Context) (*sheets.ImportResult, error) {
	return ctx.Value(fileKey(graphql.GetFieldContext(ctx).Field.Alias)).(*sheets.File).Import(ctx)
}

var importKinds = map[string]sheets.Kind{"productsImport": sheets.Products, "customersImport": sheets.Customers}

// ImportReader reads and checks an import's file before the write begins. It does so in a read of
// the database, of which only a few run at once.
func ImportReader(database *store.Store) func(context.Context, graphql.CollectedField) (context.Context, error) {
	return func(ctx context.Context, field graphql.CollectedField) (context.Context, error) {
		kind, isImport := importKinds[field.Name]
		if !isImport {
			return ctx, nil
		}
		if err := models.CallerFrom(ctx).Require(graph.RoleOf(field.Definition)); err != nil {
			return nil, err
		}
		arguments := field.ArgumentMap(graphql.GetOperationContext(ctx).Variables)
		text, err := graph.UnmarshalText(arguments["csv"])
		if err != nil {
			return nil, models.Invalid("csv", "%s", err)
		}
		var mark *sheets.DecimalMark
		if given, ok := arguments["decimalMark"].(string); ok {
			mark = new(sheets.DecimalMark(given))
		}
		var file *sheets.File
		err = database.ReadAsCaller(ctx, func(ctx context.Context) (err error) {
			defer exchange.From(ctx).Bill.AddTime(time.Now())
			file, err = kind.ReadBatch(ctx, text, mark)
			return err
		})
		return context.WithValue(ctx, fileKey(field.Alias), file), err
	}
}
