package spreadsheets

import (
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/models"
)

// MaxStatementRows is the most rows of one statement.
const MaxStatementRows = 200_000

// DateOrder says whether 03/04/2026 is in April or in March.
type DateOrder string

// With DAY_FIRST, 03/04/2026 is in April.
const (
	DayFirst   DateOrder = "DAY_FIRST"
	MonthFirst DateOrder = "MONTH_FIRST"
)

// StatementFormat is what a statement's file may leave unsaid.
type StatementFormat struct {
	Currency    string
	Zone        *time.Location
	DecimalMark *DecimalMark
	DateOrder   *DateOrder
	Year        *int
}

// StatementRow is a movement, with the line of the file on which it starts.
type StatementRow struct {
	Line int
	gateway.Movement
}

// ReadStatement reads a statement in the plain form. Any problem refuses the whole file.
func ReadStatement(text string, format StatementFormat) (rows []StatementRow, err error) {
	columns := []column{{name: "date"}, {name: "reference"}, {name: "description"}, {name: "amount"}, {name: "fee"}}
	t := readTable(text, columns, nil, &sizeLimit{MaxStatementRows, "the statement is too long"})
	numbers := newNumbers(format.Currency, format.DecimalMark, t, "amount", "fee")
	for _, read := range t.rows {
		money := func(column string) models.Money {
			cell, negative := strings.CutPrefix(read.cells[column], "-")
			if cell == "" {
				return 0
			}
			value, err := numbers.scaled(cell, numbers.digits, int64(models.MaxMoney))
			if t.setNumber(read, column, value, cell, err); negative {
				value = -value
			}
			return models.Money(value)
		}
		at, err := time.ParseInLocation(time.DateOnly, read.cells["date"], format.Zone)
		if err != nil {
			t.problem(read.line, models.Invalid("date", "is not a date"))
		}
		rows = append(rows, StatementRow{read.line, gateway.Movement{
			At: at, References: strings.Fields(read.cells["reference"]), Description: read.cells["description"],
			Amount: money("amount"), Fee: money("fee"), Currency: format.Currency,
		}})
	}
	if err := (&File{table: t}).refusal(); err != nil {
		return nil, err
	}
	return rows, nil
}
