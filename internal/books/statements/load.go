package statements

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/books/reports"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

const (
	maxFetchedDays = 366
	// maxFees keeps a file's fees far from what would overflow the cash report.
	maxFees = models.MaxMoney / 1000
)

// LoadInput is a statement as a file.
type LoadInput struct {
	Gateway, Bank, Name *string
	UploadIDs           []string
	CSV                 string
	From, To            *models.Date
	DecimalMark         *spreadsheets.DecimalMark
	DateOrder           *spreadsheets.DateOrder
	Year                *int
}

// File is a statement that has been read and checked, before the write.
type File struct {
	statement Statement
	end       string
	// gone means that a piece is missing. Only the write refuses that, because the repeat of a load that succeeded has no pieces either.
	gone bool
}

// Read refuses a file with any problem.
func Read(ctx context.Context, gateways *payments.Service, in LoadInput) (file *File, err error) {
	kept := &keptFile{in.UploadIDs, models.CallerFrom(ctx).Tenant.TimeZone, in.DecimalMark, in.DateOrder, in.Year}
	file = &File{statement: Statement{Progress: Progress{File: kept}}, end: in.CSV}
	if file.statement.Bank, err = input.OptionalLine("bank", in.Bank, input.MaxName); err != nil {
		return nil, err
	}
	if in.Gateway != nil && file.statement.Bank != nil {
		return nil, models.Invalid("bank", "give gateway or bank, not both")
	}
	if in.Gateway != nil {
		source, err := gateways.Source(ctx, *in.Gateway)
		if err != nil {
			return nil, err
		}
		file.statement.Gateway = &source.Gateway
	}
	if file.statement.Name, err = input.OptionalLine("name", in.Name, input.MaxName); err != nil {
		return nil, err
	}
	if len(in.UploadIDs) > maxWaiting {
		return nil, input.TooMany("uploadIds", len(in.UploadIDs), maxWaiting)
	}
	text, err := textOf(ctx, in.UploadIDs, in.CSV)
	if errors.Is(err, errUnknownUpload) {
		return &File{gone: true}, nil
	}
	if err != nil {
		return nil, err
	}
	rows, err := kept.read(ctx, text, in.Gateway == nil)
	if err != nil {
		return nil, err
	}
	return file, file.statement.describe(rows, in, store.Now(ctx))
}

// describe sets what follows from a file's rows.
func (s *Statement) describe(rows []fileRow, in LoadInput, now models.Time) error {
	if len(rows) == 0 {
		return models.Invalid("csv", "has no line in which money moved").Because("NO_MOVEMENTS", nil)
	}
	if s.Gateway == nil && namesRequests(rows) {
		return models.Invalid("gateway", "is needed, because most lines name a gateway's payment request").Because("GATEWAYS_STATEMENT", nil)
	}
	last := rows[len(rows)-1]
	// A bank dates a weekend's lines on the next working day.
	if models.TimeOf(last.At) > now.Add(7*day) {
		return models.Invalid("csv", "has the date %s on line %d, which has not come", last.day, last.Line).Because("DATE_TO_COME", models.Details{"line": last.Line})
	}
	s.From, s.To, s.LineCount = rows[0].day.String(), last.day.String(), new(len(rows))
	if in.From != nil {
		s.From = min(s.From, in.From.String())
	}
	if in.To != nil {
		s.To = max(s.To, in.To.String())
	}
	digest, fees := sha256.New(), models.Money(0)
	digest.Write([]byte(s.From + s.To))
	for _, row := range rows {
		digest.Write(fmt.Append(nil, s.fingerprint(row), row.References, row.Description, row.Fee, row.Transfer))
		if fees += max(row.Fee, -row.Fee); fees > maxFees {
			return models.Invalid("csv", "has fees of over %d minor units by line %d", maxFees, row.Line).Because("AMOUNT_LIMIT", models.Details{"mostAmount": maxFees})
		}
	}
	s.Digest = new(fmt.Sprintf("%x", digest.Sum(nil)))
	return nil
}

// namesRequests tells a gateway's file from a bank's, where only the odd payer types such an id.
func namesRequests(rows []fileRow) bool {
	count := 0
	for _, row := range rows {
		if slices.ContainsFunc(row.References, func(reference string) bool { return strings.HasPrefix(reference, "prq_") }) {
			count++
		}
	}
	return 2*count >= len(rows)
}

// Load queues the file, unless it has been loaded before.
func (f *File) Load(ctx context.Context) (*Statement, error) {
	if f.gone {
		return nil, errUnknownUpload
	}
	statement, kept := new(f.statement), new(*f.statement.File)
	end, err := keep(ctx, f.end)
	if err != nil {
		return nil, err
	}
	kept.UploadIDs, statement.File = append(slices.Clone(kept.UploadIDs), end.ID), kept
	unclaimed := store.OneOf(store.Scoped(ctx).Where("NOT claimed"), "id", kept.UploadIDs)
	claimed, err := store.UpdateAll[StatementUpload](unclaimed, "claimed", true)()
	if err != nil {
		return nil, err
	}
	if int(claimed) != len(kept.UploadIDs) {
		return nil, errUnknownUpload
	}
	statement, isNew, err := add(ctx, statement, fileStage)
	if !isNew {
		kept.drop(ctx)
	}
	return statement, err
}

// Fetch queues a gateway's list of some days.
func Fetch(ctx context.Context, gateways *payments.Service, name string, from, to models.Date) (*Statement, error) {
	source, err := gateways.Source(ctx, name)
	if err != nil {
		return nil, err
	}
	zone, period, err := reports.Days(ctx, from, to)
	switch {
	case err != nil:
		return nil, err
	case !source.Fetchable():
		return nil, models.Invalid("gateway", "has no list to fetch; download its statement, and use statementLoad")
	case !to.Before(from.Plus(0, maxFetchedDays).Time):
		return nil, models.Invalid("to", "a statement has at most %d days", maxFetchedDays).Because("PERIOD_TOO_LONG", nil)
	}
	statement := &Statement{Gateway: &source.Gateway, From: from.String(), To: to.String()}
	// A gateway may list a line days after its date, so tomorrow's fetch is a new statement.
	if now := store.Now(ctx); *period.To < now {
		statement.Digest = new(fmt.Sprintln(source.Gateway, from, to, now.UTC().In(zone).Format(time.DateOnly)))
	}
	statement, _, err = add(ctx, statement, fetchStage)
	return statement, err
}
