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
	return preview(ctx, productfiles.Kind, csv, decimalMark, part)
}

func (query) CustomersImportPreview(ctx context.Context, csv string, part *spreadsheets.ImportPartInput) (*spreadsheets.ImportPreview, error) {
	return preview(ctx, customerfiles.Kind, csv, nil, part)
}

func (mutation) ProductsImport(ctx context.Context, _ string, _ *spreadsheets.DecimalMark) (*spreadsheets.ImportResult, error) {
	return preparedFile[*spreadsheets.File](ctx).Import(ctx)
}

func (mutation) CustomersImport(ctx context.Context, _ string) (*spreadsheets.ImportResult, error) {
	return preparedFile[*spreadsheets.File](ctx).Import(ctx)
}

// heldByPreviewedLine counts a preview among the server's large requests, since a short line becomes far more than its text.
const heldByPreviewedLine = 800

func preview(ctx context.Context, kind spreadsheets.Kind, csv string, mark *spreadsheets.DecimalMark, part *spreadsheets.ImportPartInput) (*spreadsheets.ImportPreview, error) {
	lines := max(strings.Count(csv, "\n"), strings.Count(csv, "\r"))
	if err := requests.Hold(ctx, min(lines, spreadsheets.MaxPreviewRows)*heldByPreviewedLine); err != nil {
		return nil, err
	}
	return kind.Preview(ctx, csv, mark, part)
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
