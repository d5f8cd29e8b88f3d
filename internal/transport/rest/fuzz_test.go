package rest

import (
	"encoding/json"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzMajorUnits compares the amount in a body with what exact arithmetic makes of it, and writes it back.
func FuzzMajorUnits(f *testing.F) {
	for _, amount := range []string{"150000", "0.05", "-0.5", "10.000", "1e3", `"1"`, "90071992547409.91", "90071992547409.92", "9223372036854775808"} {
		f.Add(amount)
	}
	f.Fuzz(func(t *testing.T, amount string) {
		body := []byte(`{"amount":` + amount + `}`)
		if !json.Valid(body) {
			return
		}
		fields, _ := readFields(body)
		number, isNumber := fields["amount"].(json.Number)
		for code, digits := range map[string]int64{"JPY": 0, "IDR": 2, "KWD": 3, "CLF": 4} {
			minor, err := minorUnits(fields["amount"], code)
			_, fraction, _ := strings.Cut(string(number), ".")
			if !isNumber || strings.ContainsAny(string(number), "eE") || int64(len(fraction)) > digits {
				require.Error(t, err)
				continue
			}
			exact, _ := new(big.Rat).SetString(string(number))
			exact.Mul(exact, new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(digits), nil)))
			require.Equal(t, exact.Num().BitLen() <= 53, err == nil, code)
			if err == nil {
				require.EqualValues(t, exact.Num().Int64(), minor, code)
				again, err := minorUnits(majorUnits(minor, code), code)
				require.NoError(t, err)
				require.Equal(t, minor, again, code)
			}
		}
	})
}
