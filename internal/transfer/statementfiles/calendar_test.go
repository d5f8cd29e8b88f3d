package statementfiles

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
)

func TestTheFormsOfADate(t *testing.T) {
	t.Parallel()
	for want, cells := range map[string][]string{
		"2026-08-31 00:00:00": {
			"2026-08-31", "2026/8/31", "20260831", "31/08/2026", "'31/08/26", "31.08.2026", "8/31/2026", "31-Aug-2026", "31 Agu 2026",
			"31Aug26", "August 31st, 2026", "Senin, 31 Agustus 2026", "31/08/2026 12:00 AM", "2026-08-30T17:00:00Z",
		},
		"2026-08-31 14:30:00": {
			"2026-08-31 14:30", "31/08/26 14.30.00", "Aug 31, 2026, 2:30\u202fPM", "31 Agustus 2026 pukul 16.30 WIT", "31.08.2026\u00a014:30",
			"2026-08-31T13:00:00+05:30", "2026-08-31 02:30:00 -0500", "2026-08-31 15:30 GMT+8",
		},
		"2 date NOT_A_DATE": {"30/02/2026", "2026-13-01", "13/13/2026", "46053", "31/08/202", "2026-08-31 25:00", "2026-08-31 10:00 PST", "#####"},
	} {
		for _, cell := range cells {
			require.Equal(t, want, outcome(t, "date;amount\n"+cell+";1", dollars, timeOf), cell)
		}
	}
}

func TestWhatSettlesADate(t *testing.T) {
	t.Parallel()
	monthFirst, withYear := rupiah, rupiah
	monthFirst.DateOrder, withYear.Year = new(spreadsheets.MonthFirst), new(2024)
	for _, test := range []struct {
		preamble, rows string
		format         Format
		want           string
	}{
		{"", "03/04/2026,1\n04/13/2026,1", rupiah, "2026-03-04; 2026-04-13"},
		{"", "03/04/2026,1\n13/04/2026,1", monthFirst, "2026-04-03; 2026-04-13"},
		{"", "03/04/2026,1", monthFirst, "2026-03-04"},
		{"", "03/04/2026,1", rupiah, "2026-04-03"},
		{"", "03/04/2026,1\n04/04/2026,1", dollars, "3 date AMBIGUOUS_DATE"},
		{"", "03/04/2026,1\n13/04/2026,1\n04/13/2026,1", rupiah, "3 date AMBIGUOUS_DATE"},
		{"Period: 03/01/2026 to 03/31/2026", "03/04,1", dollars, "2026-03-04"},
		{"Periode: 01 Jan 2026 s/d 31 Jan 2026", "31/12,1\n31/01,1", withYear, "2025-12-31; 2026-01-31"},
		{"Periode: 01/01/2026 - 31/12/2026", "01/01,1\n31/12,1", rupiah, "2026-01-01; 2026-12-31"},
		{"Periode: 01/01/2025 - 31/12/2026", "30/06,1", rupiah, "3 date YEAR_MISSING"},
		{"Dicetak 01/02/2026", "31/01,1", rupiah, "3 date YEAR_MISSING"},
		{"", "29/02,1", withYear, "2024-02-29"},
		{"", "31/12,1\n01/01,1", withYear, "4 date YEAR_CHANGES"},
	} {
		day := func(row Row) string { return row.At.In(jakarta).Format(time.DateOnly) }
		require.Equal(t, test.want, outcome(t, test.preamble+"\ndate,amount\n"+test.rows, test.format, day), test)
	}
}

func TestATitleNamesTheZone(t *testing.T) {
	t.Parallel()
	for title, want := range map[string]string{"Date (WITA)": "09", "Created (Asia/Tokyo)": "08", "created_utc": "17", "Date (dd/mm/yyyy)": "10"} {
		require.Equal(t, "2026-01-05 "+want+":00:00", outcome(t, title+",amount\n2026-01-05 10:00,1", rupiah, timeOf), title)
	}
}

func TestADayWithNoMidnightStartsWhenTheClocksChange(t *testing.T) {
	t.Parallel()
	santiago, err := time.LoadLocation("America/Santiago")
	require.NoError(t, err)
	rows := mustRead(t, "date,amount\n2024-09-08,1", Format{Currency: "CLP", Zone: santiago})
	require.Equal(t, "2024-09-08 01:00:00", rows[0].At.In(santiago).Format(time.DateTime))
}
