package models_test

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/models"
)

func TestMoneyArithmeticIsExactOrRefused(t *testing.T) {
	t.Parallel()
	limit := big.NewInt(1<<53 - 1)
	check := func(exact *big.Int, got models.Money, ok bool) {
		assert.Equal(t, exact.CmpAbs(limit) <= 0, ok, exact)
		if ok {
			assert.Equal(t, exact.Int64(), int64(got))
		}
	}
	for _, amount := range []models.Money{0, 1, -1, 1 << 32, models.MaxMoney / 2, models.MaxMoney/2 + 1, models.MaxMoney, -models.MaxMoney} {
		for _, count := range []int{0, 1, 2, 2048, math.MaxInt32} {
			left, right := big.NewInt(int64(amount)), big.NewInt(int64(count))
			sum, ok := amount.Plus(models.Money(count))
			check(new(big.Int).Add(left, right), sum, ok)
			product, ok := amount.Times(count)
			check(new(big.Int).Mul(left, right), product, ok)
		}
	}
}
