package app

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/niaga-api/niaga/internal/books/statements"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// pieceSize leaves room in a request for JSON's escapes, which make up to six bytes of one.
const pieceSize = statements.MaxUpload / 4

type statementLoadCommand struct {
	File        string `arg:"" type:"path" help:"A CSV file."`
	Gateway     string `required:"" xor:"source" help:"The gateway whose statement it is."`
	Bank        string `required:"" xor:"source" help:"Or a name for the bank account whose statement it is, such as BCA."`
	From        string `placeholder:"DATE" help:"The first day that it covers, if that is before its first line."`
	To          string `placeholder:"DATE" help:"The last day that it covers, if that is after its last line."`
	Encoding    string `help:"For a file that is not UTF-8, such as windows-1252."`
	DecimalMark string `enum:",point,comma" default:"" placeholder:"point|comma" help:"Settles numbers such as 1.850."`
	DateOrder   string `enum:",day-first,month-first" default:"" placeholder:"day-first|month-first" help:"Settles dates such as 03/04/2026."`
	Year        *int   `help:"The year of dates that have none, if the file does not say."`
	clientSettings
}

const statementFields = "id status failureReason from to matched differing onlyInStatement onlyInLedger transfers feesBooked"

// Run waits until the statement has been matched.
func (c *statementLoadCommand) Run(ctx context.Context, p *program) error {
	content, err := os.ReadFile(c.File)
	if err != nil {
		return err
	}
	text, err := spreadsheets.Decode(content, c.Encoding)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if len(text) > statements.MaxFile {
		return fmt.Errorf("%s: has over %d MiB; load the statement in shorter periods", c.File, statements.MaxFile>>20)
	}
	in := c.input()
	if in["uploadIds"], in["csv"], err = c.upload(ctx, text); err != nil {
		return err
	}
	var statement statements.Statement
	err = c.ask(ctx, `mutation($input: StatementLoadInput!) { answer: statementLoad(input: $input) { `+statementFields+` } }`, map[string]any{"input": in}, &statement)
	for err == nil && statement.Status == statements.Matching {
		time.Sleep(250 * time.Millisecond)
		err = c.ask(ctx, `query($id: ID!) { answer: statement(id: $id) { `+statementFields+` } }`, map[string]any{"id": statement.ID}, &statement)
	}
	if err != nil {
		return err
	}
	var tenant models.Tenant
	if err := c.ask(ctx, `{ answer: tenant { currency } }`, nil, &tenant); err != nil {
		return err
	}
	p.printf("Statement %s, from %s to %s: %d matched, %d differ, %d only in the statement, %d only in the ledger, %d transfers. Fees booked: %s %s.\n",
		statement.ID, statement.From, statement.To, statement.Matched, statement.Differing, statement.OnlyInStatement, statement.OnlyInLedger, statement.Transfers,
		tenant.Currency, statement.FeesBooked.Major(tenant.Currency))
	return nil
}

func (c *statementLoadCommand) input() map[string]any {
	enum := func(flag string) string { return strings.ToUpper(strings.ReplaceAll(flag, "-", "_")) }
	in := map[string]any{"name": filepath.Base(c.File), "year": c.Year}
	for name, value := range map[string]string{"gateway": c.Gateway, "bank": c.Bank, "from": c.From, "to": c.To, "decimalMark": enum(c.DecimalMark), "dateOrder": enum(c.DateOrder)} {
		if value != "" {
			in[name] = value
		}
	}
	return in
}

// upload sends all but the last piece of the text.
func (c *statementLoadCommand) upload(ctx context.Context, text string) (ids []string, end string, _ error) {
	for len(text) > pieceSize {
		cut := pieceSize
		for !utf8.RuneStart(text[cut]) {
			cut--
		}
		var upload statements.StatementUpload
		if err := c.ask(ctx, `mutation($text: String!) { answer: statementUpload(text: $text) { id } }`, map[string]any{"text": text[:cut]}, &upload); err != nil {
			return nil, "", err
		}
		ids, text = append(ids, upload.ID), text[cut:]
	}
	return ids, text, nil
}
