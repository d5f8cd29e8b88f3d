package resolvers

import (
	"cmp"
	"context"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"golang.org/x/sync/semaphore"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/books/statements"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

type statement struct{}

func (root) Statement() graph.StatementResolver { return statement{} }

func (query) Statement(ctx context.Context, id string) (*statements.Statement, error) {
	return statements.ByID(ctx, id)
}

func (query) Statements(ctx context.Context, first *int, after *string, last *int, before *string) (*graph.StatementConnection, error) {
	return statements.List(ctx, pageRequest(ctx, first, after, last, before))
}

func (q query) StatementSources(ctx context.Context) ([]*payments.Source, error) {
	return q.payments.Sources(ctx)
}

func (statement) Lines(
	ctx context.Context, of *statements.Statement, first *int, after *string, last *int, before *string, outcome *statements.StatementOutcome,
) (*graph.StatementLineConnection, error) {
	return statements.Lines(ctx, of.ID, store.Choice(outcome), pageRequest(ctx, first, after, last, before))
}

func (mutation) StatementUpload(ctx context.Context, text string) (*statements.StatementUpload, error) {
	return statements.Upload(ctx, text)
}

func (mutation) StatementLoad(ctx context.Context, _ statements.LoadInput) (*statements.Statement, error) {
	return preparedFile[*statements.File](ctx).Load(ctx)
}

func (m mutation) StatementFetch(ctx context.Context, gateway string, from, to models.Date) (*statements.Statement, error) {
	return statements.Fetch(ctx, m.payments, gateway, from, to)
}

func (mutation) StatementMatch(ctx context.Context, id string) (*statements.Statement, error) {
	return statements.MatchAgain(ctx, id)
}

func (mutation) StatementVoid(ctx context.Context, id string) (*statements.Statement, error) {
	return statements.TakeBack(ctx, id)
}

// longStatement has one file in pieces read at a time, since that may take over 100 MB.
var longStatement = semaphore.NewWeighted(1)

// readStatement reads and checks a file in a read of the database.
func readStatement(ctx context.Context, database *store.Store, gateways *payments.Service, alias string, arguments map[string]any) (context.Context, error) {
	fields, _ := arguments["input"].(map[string]any)
	in, err := loadInput(fields)
	if err != nil {
		return nil, err
	}
	if len(in.UploadIDs) > 0 {
		if err := longStatement.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer longStatement.Release(1)
	}
	var file *statements.File
	err = database.ReadAsCaller(ctx, func(ctx context.Context) (err error) {
		defer requests.From(ctx).Bill.AddTime(time.Now())
		file, err = statements.Read(ctx, gateways, in)
		return err
	})
	return context.WithValue(ctx, fileKey(alias), file), err
}

// loadInput does by hand what gqlgen does only once the write has begun.
func loadInput(fields map[string]any) (in statements.LoadInput, err error) {
	text := func(name string, value any) *string {
		if value == nil {
			return nil
		}
		read, refused := graph.UnmarshalText(value)
		if refused != nil {
			err = models.Invalid(name, "%s", refused)
		}
		return &read
	}
	field := func(name string) *string { return text(name, fields[name]) }
	date := func(name string) *models.Date {
		if fields[name] == nil {
			return nil
		}
		read, refused := models.ParseDate(name, *field(name))
		err = cmp.Or(err, refused)
		return &read
	}
	in = statements.LoadInput{
		Gateway: field("gateway"), Bank: field("bank"), Name: field("name"), CSV: input.OrZero(field("csv")), From: date("from"), To: date("to"),
		DecimalMark: (*spreadsheets.DecimalMark)(field("decimalMark")), DateOrder: (*spreadsheets.DateOrder)(field("dateOrder")),
	}
	if year, refused := graph.UnmarshalInt(fields["year"]); refused == nil { // gqlgen refuses a bad one later
		in.Year = &year
	}
	for _, id := range graphql.CoerceList(fields["uploadIds"]) {
		in.UploadIDs = append(in.UploadIDs, input.OrZero(text("uploadIds", id)))
	}
	return in, err
}
