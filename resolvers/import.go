package resolvers

import (
	"context"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transfer/conversions"
	"github.com/niaga-api/niaga/internal/transfer/customerfiles"
	"github.com/niaga-api/niaga/internal/transfer/productfiles"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

func (query) ProductsImportPreview(ctx context.Context, csv string, decimalMark *spreadsheets.DecimalMark, part *spreadsheets.ImportPartInput) (*spreadsheets.ImportPreview, error) {
	return productfiles.Kind.Preview(ctx, csv, decimalMark, part)
}

func (query) CustomersImportPreview(ctx context.Context, csv string, part *spreadsheets.ImportPartInput) (*spreadsheets.ImportPreview, error) {
	return customerfiles.Kind.Preview(ctx, csv, nil, part)
}

func (mutation) ProductsImport(ctx context.Context, _ string, _ *spreadsheets.DecimalMark) (*spreadsheets.ImportResult, error) {
	return preparedFile[*spreadsheets.File](ctx).Import(ctx)
}

func (mutation) CustomersImport(ctx context.Context, _ string) (*spreadsheets.ImportResult, error) {
	return preparedFile[*spreadsheets.File](ctx).Import(ctx)
}

// fileKey finds the file that was read before the write, for the field with this alias.
type fileKey string

func preparedFile[T any](ctx context.Context) T {
	return ctx.Value(fileKey(graphql.GetFieldContext(ctx).Field.Alias)).(T)
}

// importKind finds what a mutation such as productsImport reads.
func importKind(field string) (spreadsheets.Kind, bool) {
	name, isImport := strings.CutSuffix(field, "Import")
	kind, known := conversions.KindNamed(name)
	return kind, isImport && known
}

// readImport reads and checks a file in a read of the database, of which only a few run at once.
func readImport(ctx context.Context, database *store.Store, kind spreadsheets.Kind, alias string, arguments map[string]any) (context.Context, error) {
	text, err := graph.UnmarshalText(arguments["csv"])
	if err != nil {
		return nil, models.Invalid("csv", "%s", err)
	}
	var mark *spreadsheets.DecimalMark
	if given, ok := arguments["decimalMark"].(string); ok {
		mark = new(spreadsheets.DecimalMark(given))
	}
	var file *spreadsheets.File
	err = database.ReadAsCaller(ctx, func(ctx context.Context) (err error) {
		defer requests.From(ctx).Bill.AddTime(time.Now())
		file, err = kind.ReadBatch(ctx, text, mark)
		return err
	})
	return context.WithValue(ctx, fileKey(alias), file), err
}
