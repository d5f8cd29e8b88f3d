package statementfiles

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
)

// dated puts a date before each of the rows, which are separated by "/".
func dated(titles, rows string) string {
	return "date;" + titles + "\n2026-01-05;" + strings.ReplaceAll(rows, "/", "\n2026-01-05;")
}

func TestTheFormsOfAnAmount(t *testing.T) {
	t.Parallel()
	for want, cells := range map[string][]string{
		"1500.00 fee 0.00":           {"1500", "1.500", "1,500", "1 500", "+1.500,00", "Rp 1.500,-", "IDR 1,500.00", "1,500.00 CR", "1500 IDR"},
		"-1500.00 fee 0.00":          {"-1500", "'-1500", "−1.500", "(1,500.00)", "Rp (1.500)", "-Rp 1.500", "Rp -1.500", "1.500,00-", "1,500.00DB", "-Rp1.500,-"},
		"2 amount NOT_A_NUMBER":      {"0.001", "1500.005", "$15", "1.5E+06", "55K", "15-00", "--5", "(5", "-5 CR"},
		"2 amount TOO_MANY_DECIMALS": {"15.0051"},
		"2 amount NUMBER_TOO_LARGE":  {"99999999999999999"},
	} {
		for _, cell := range cells {
			require.Equal(t, want, outcome(t, dated("amount", cell), rupiah, moneyOf), cell)
		}
	}
}

func TestWhatSettlesTheDecimalMark(t *testing.T) {
	t.Parallel()
	withComma := dollars
	withComma.DecimalMark = new(spreadsheets.Comma)
	for _, test := range []struct {
		rows   string
		format Format
		want   string
	}{
		{"55.000/55,000", rupiah, "55000.00; 55000.00"},
		{"55.000/15.00/18.500", rupiah, "3 amount MIXED_DECIMAL_MARKS"},
		{"1,850", dollars, "2 amount AMBIGUOUS_NUMBER"},
		{"1,850/-2.50", dollars, "1850.00; -2.50"},
		{"1.855/2.50", dollars, "2 amount TOO_MANY_DECIMALS"},
		{"1.850", withComma, "1850.00"},
		{"2.50", withComma, "2 amount OTHER_DECIMAL_MARK"},
	} {
		amount := func(row Row) string { return row.Amount.Major(row.Currency) }
		require.Equal(t, test.want, outcome(t, dated("amount", test.rows), test.format, amount), test.rows)
	}
}

func TestAFileNamesItsCurrency(t *testing.T) {
	t.Parallel()
	for _, text := range []string{dated("Amount (SGD)", "1"), "Mata Uang : SGD\n" + dated("amount", "1"), dated("amount;currency", "1;sgd")} {
		require.Equal(t, "SGD", mustRead(t, text, rupiah)[0].Currency, text)
	}
}

func TestGrossFeeAndSign(t *testing.T) {
	t.Parallel()
	for _, test := range [][3]string{
		{"gross;net", "100;97", "100 fee 3"},
		{"net;fee", "97;3", "100 fee 3"},
		{"net", "97", "97 fee 0"},
		{"gross;fee;net", "100;-3;97/-100;3;-97", "100 fee 3; -100 fee -3"},
		{"gross;fee;net", "100;3;100", "100 fee 0"},
		{"gross;fee;net", "100;3;90", "2 net NET_DISAGREES"},
		{"gross;fee;withholding tax;net", "100;3;7;90", "100 fee 10"},
		{"amount;mdr;transaction fee;total fee;vat", "100;2;1;3;1", "100 fee 4"},
		{"amount;vat", "100;11", "100 fee 0"},
		{"amount;fee", "-100;-3/100;¥ -/0;5", "-100 fee -3; 100 fee 0; 0 fee 5"},
		{"amount;fee", ";5", "2 amount EMPTY"},
		{"amount;fee", "100;-3", "2 fee FEE_SIGN_UNCLEAR"},
		{"debit;credit", "5;-/;7/-5;", "-5 fee 0; 7 fee 0; 5 fee 0"},
		{"debit;credit", "-5;/;7", "-5 fee 0; 7 fee 0"},
		{"debit;credit", "0;0/0;", "3 amount EMPTY"},
		{"amount;D/K", "5;D/-5;D/5;K", "-5 fee 0; -5 fee 0; 5 fee 0"},
		{"amount;D/K", "5;/5;X/-5;K", "2 direction DIRECTION_UNCLEAR; 3 direction DIRECTION_UNCLEAR; 4 direction DIRECTION_UNCLEAR"},
		{"type;amount", "Refund;5/refund;-5/Chargeback;5/refund_failure;5/Credit card;5", "-5 fee 0; -5 fee 0; -5 fee 0; 5 fee 0; 5 fee 0"},
		{"type;gross;net", "refund;100;102", "-100 fee 2"},
		{"type;amount", "Withdrawal;5/Top-up;5", "-5 fee 0 transfer; 5 fee 0 transfer"},
		{"type;amount", "payout;-5/payout;5", "-5 fee 0 transfer; 5 fee 0 transfer"},
		{"type;amount;fee", "Fee;5;/Fee;;5/Fee;5;5/Refund fee;5;/Fee refund;5;", "0 fee 5; 0 fee 5; 0 fee 5; 0 fee 5; 0 fee -5"},
		{"type;amount", "stripe_fee;-5/stripe_fee;2", "0 fee 5; 0 fee -2"},
		{"status;amount", "Pending;1/FAILED;1/expired;/Cancelled;1/denied;1/Gagal;1/Berhasil;2/refunded;3", "2 fee 0; 3 fee 0"},
	} {
		require.Equal(t, test[2], outcome(t, dated(test[0], test[1]), Format{Currency: "JPY", Zone: jakarta}, moneyOf), test)
	}
}
