package statementfiles

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

const requestID = "prq_01ke5v3c8m7t2x9d4h6b0n1qzr"

var (
	jakarta = time.FixedZone("WIB", 7*3600)
	rupiah  = Format{Currency: "IDR", Zone: jakarta}
	dollars = Format{Currency: "USD", Zone: jakarta}
)

func mustRead(t *testing.T, text string, format Format) []Row {
	t.Helper()
	rows, err := Read(text, format)
	require.NoError(t, err)
	return rows
}

func timeOf(row Row) string { return row.At.In(jakarta).Format("2006-01-02 15:04:05.999") }

func moneyOf(row Row) string {
	text := row.Amount.Major(row.Currency) + " fee " + row.Fee.Major(row.Currency)
	if row.Transfer {
		text += " transfer"
	}
	return text
}

func summaries(rows []Row) (lines []string) {
	for _, row := range rows {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%d: %s %s %s %v %s", row.Line, timeOf(row), row.Currency, moneyOf(row), row.References, row.Description)))
	}
	return lines
}

// problemsOf lists a refusal's problems as "line column REASON".
func problemsOf(t *testing.T, err error) (problems []string) {
	t.Helper()
	var refusal *models.Error
	require.ErrorAs(t, err, &refusal)
	require.Equal(t, models.CodeInvalidInput, refusal.Code)
	for _, problem := range refusal.Problems {
		require.NotNil(t, problem.Reason, problem.Message)
		column := "-"
		if problem.Column != nil {
			column = *problem.Column
		}
		problems = append(problems, fmt.Sprintf("%d %s %s", problem.Line, column, *problem.Reason))
	}
	return problems
}

// outcome shows one side of each row, or the problems.
func outcome(t *testing.T, text string, format Format, show func(Row) string) string {
	t.Helper()
	rows, err := Read(text, format)
	if err != nil {
		require.Empty(t, rows)
		return strings.Join(problemsOf(t, err), "; ")
	}
	shown := make([]string, len(rows))
	for i, row := range rows {
		shown[i] = show(row)
	}
	return strings.Join(shown, "; ")
}

func TestAStatementsShape(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"\ufeffdate,amount\r\n\r\n2026-01-05,1\r\n":                             "3",
		"Title\rdate|amount\r2026-01-05|1\r2026-01-06|2":                        "3; 4",
		"date,description,amount\n2026-01-05,\"a\nb\",1\n2026-01-05,24\" TV,1":  "2; 4",
		"date,amount\n2026-01-05,1\ndate,amount\n2026-01-06,1\nPrinted by Dewi": "2; 4",
		"date,amount\n2026-01-05,0\n2026-01-05,1\nTotal (1 row),1":              "3",
		"date,amount":                                  "",
		"":                                             "1 - NO_HEADER",
		"sku,price\nA,1":                               "1 - NO_HEADER",
		"Title\ndate,description\n":                    "2 amount COLUMN_MISSING",
		"reference,amount\n":                           "1 date COLUMN_MISSING",
		"date,amount (cents)\n":                        "1 amount COLUMN_MISSING",
		"date,amount,jumlah\n":                         "1 amount COLUMN_TWICE",
		"date,amount,debit,credit\n":                   "1 amount COLUMN_TWICE",
		"date,Date,amount\n":                           "1 date COLUMN_TWICE",
		"date,amount\n2026-01-05,1,50":                 "2 - TOO_MANY_CELLS",
		"date,amount\n2026-01-05,\"1":                  "2 - QUOTE_NOT_CLOSED",
		"date,amount\n2026-01-05,":                     "2 amount EMPTY",
		"date,amount\nsoon,much":                       "2 date NOT_A_DATE; 2 amount NOT_A_NUMBER",
		"description,date,amount\nTotal Buah Segar,,5": "2 date EMPTY",
		"date,amount,currency\n2026-01-05,1,rupees":    "2 currency NOT_A_CURRENCY",
	} {
		require.Equal(t, want, outcome(t, text, rupiah, func(row Row) string { return fmt.Sprint(row.Line) }), text)
	}
}

func TestAStatementsLimits(t *testing.T) {
	t.Parallel()
	longest := "date,amount\n" + strings.Repeat("2026-01-05,1\n", maxRows)
	require.Len(t, mustRead(t, longest+"Total,200000\n", rupiah), maxRows)
	require.Equal(t, "200002 - STATEMENT_TOO_LONG", outcome(t, longest+"2026-01-05,1\n", rupiah, moneyOf))
	require.Equal(t, "2 - ROW_TOO_LONG", outcome(t, "date,amount\n"+strings.Repeat(",", 2*spreadsheets.MaxRowBytes), rupiah, moneyOf))

	_, err := Read("date,amount\n"+strings.Repeat("soon,much\n", 500), rupiah)
	require.Len(t, problemsOf(t, err), spreadsheets.MaxProblems)
}

func TestReferencesAndDescriptionsAreCleaned(t *testing.T) {
	t.Parallel()
	payment := models.NewID("pay")
	show := func(row Row) string { return strings.Join(row.References, ",") + "|" + row.Description }
	for cells, want := range map[string]string{
		"'0012;=\"0034\";\" a \n\tb\u200b\x07\"": "0012,0034|a b",
		"A;A;":                                   "A|",
		"-;N/A;":                                 "|",
		"A;2.40592E+11;":                         "A|",
		";2.40592E+11;":                          "2 reference ROUNDED_BY_SPREADSHEET",
		requestID + ";;for " + requestID:         requestID + "|for " + requestID,
		";;TRF/" + strings.ToUpper(payment) + "/DEWI":      payment + "|TRF/" + strings.ToUpper(payment) + "/DEWI",
		";;" + requestID + "x":                             "|" + requestID + "x",
		";;" + strings.Repeat("é", 300) + " " + requestID:  requestID + "|" + strings.Repeat("é", 200),
		strings.Repeat("r", 199) + " and more than fit;;x": strings.Repeat("r", 199) + "|x",
	} {
		require.Equal(t, want, outcome(t, "date;amount;reference;order id;description\n2026-01-05;1;"+cells, rupiah, show), cells)
	}
	many := "date,amount,id,source,order id,charge id,payment id,invoice id,reference\n2026-01-05,1,g,c,b,d,e,f,a"
	require.Equal(t, "a,b,c,d,e,f|", outcome(t, many, rupiah, show))
}

func BenchmarkRead(b *testing.B) {
	const rows = 100_000
	for name, file := range map[string]struct{ header, row string }{
		"gateway": {
			"balance_transaction_id,created_utc,available_on_utc,currency,gross,fee,net,reporting_category,source_id,payment_intent_id,description,customer_email,address",
			"txn_%024[1]d,2026-01-05 20:00:00,2026-01-07 00:00:00,usd,%[1]d9.50,3.20,%[1]d6.30,charge,ch_%024[1]d,pi_%024[1]d,Order prq_%026[1]d," +
				`buyer%[1]d@example.com,"Jalan Contoh Raya Nomor 12, Kebayoran Baru, Jakarta Selatan 12110"`,
		},
		"bank": {"Tanggal,Keterangan,Cabang,Jumlah,Saldo", `'31/01/2026,TRSF E-BANKING CR 3101/FTSCY/%d DEWI,0000,"1,250,000.00 CR","9,250,000.00"`},
	} {
		var text strings.Builder
		text.WriteString(file.header)
		for i := range rows {
			fmt.Fprintf(&text, "\r\n"+file.row, i+1)
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(text.Len()))
			b.ReportAllocs()
			for b.Loop() {
				read, err := Read(text.String(), rupiah)
				require.NoError(b, err)
				require.Len(b, read, rows)
			}
		})
	}
}
