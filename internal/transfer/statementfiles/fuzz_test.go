package statementfiles

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// FuzzRead checks that any text gives clean rows in the order of their lines, or problems that can be translated.
func FuzzRead(f *testing.F) {
	for _, provider := range providerFiles {
		f.Add(provider.text)
	}
	f.Add("date;amount;fee\r3/4/26 1.05 pm +7;(Rp 1.500,00);-\r31 Agu;\"open")
	f.Fuzz(func(t *testing.T, text string) {
		rows, err := Read(text, rupiah)
		if err != nil {
			require.Empty(t, rows)
			require.NotEmpty(t, problemsOf(t, err))
		}
		line := 1
		for _, row := range rows {
			require.Greater(t, row.Line, line)
			line = row.Line
			require.True(t, row.Amount.InRange() && row.Fee.InRange())
			require.Len(t, row.Currency, 3)
			require.False(t, row.At.IsZero())
			require.LessOrEqual(t, len(row.References), 2*maxReferences)
			for _, kept := range append(row.References, row.Description) {
				clean, err := input.Line("text", cmp.Or(kept, "none"), maxTextCharacters)
				require.NoError(t, err)
				require.Equal(t, cmp.Or(kept, "none"), clean)
			}
		}
		require.LessOrEqual(t, line, 1+strings.Count(text, "\n")+strings.Count(text, "\r"))
	})
}

func readAmount(cell, currency string) (int64, error) {
	numbers := spreadsheets.NewNumbers(currency, nil)
	return numbers.Scaled(cell, numbers.Digits, int64(models.MaxMoney))
}

// FuzzAmount checks that whatever is read as an amount is in range, and is read the same by the shortcut and once it is written.
func FuzzAmount(f *testing.F) {
	for _, cell := range []string{"Rp 1.850.000,00", "1,850,000.00", "1.850", "1850", "0.001", "$.50", "-1", "90071992547409.91", "1.850,00", "0,850.00", "1,850,00"} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		for _, currency := range []string{"IDR", "USD", "KWD", "JPY"} {
			value, err := readAmount(cell, currency)
			if quick, ok := plainAmount(spreadsheets.NewNumbers(currency, nil), cell); ok {
				require.NoError(t, err)
				require.EqualValues(t, value, quick)
			}
			if err == nil {
				require.True(t, value >= 0 && models.Money(value).InRange())
				again, err := readAmount(spreadsheets.Amount(models.Money(value), currency), currency)
				require.NoError(t, err)
				require.Equal(t, value, again)
			}
		}
	})
}

func TestAPointAfterASymbolIsDroppedOnlyForRupiah(t *testing.T) {
	t.Parallel()
	_, err := readAmount("$.50", "USD")
	require.ErrorContains(t, err, "not an amount")
	value, err := readAmount("Rp.500", "IDR")
	require.NoError(t, err)
	require.EqualValues(t, 50000, value)
}
