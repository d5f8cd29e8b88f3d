package graph

import (
	"encoding/json"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/models"
)

func FuzzMoney(f *testing.F) {
	for _, seed := range []string{"0", "-1", "75000000", "9007199254740991", "9007199254740992", "-9223372036854775808", "1.0", "1e3", ""} {
		f.Add(seed, int32(3))
	}
	f.Fuzz(func(t *testing.T, text string, count int32) {
		inRange := func(number *big.Int) bool { return number.CmpAbs(big.NewInt(int64(models.MaxMoney))) <= 0 }
		exact, whole := new(big.Int).SetString(text, 10)
		amount, err := UnmarshalMoney(t.Context(), json.Number(text))
		require.Equal(t, whole && inRange(exact), err == nil)
		if err != nil {
			return
		}
		require.Equal(t, exact.Int64(), int64(amount))

		product, ok := amount.Times(int(count))
		exact.Mul(exact, big.NewInt(int64(count)))
		require.Equal(t, count >= 0 && inRange(exact), ok)
		require.True(t, !ok || exact.Int64() == int64(product))
	})
}
