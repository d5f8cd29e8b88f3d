package pastorders

import (
	"context"
	"regexp"
	"strconv"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// plainNumberForm has up to nine digits, which leaves the shop over a billion numbers within GraphQL's Int.
// A spreadsheet may have grouped them, or added a fraction of zero.
var plainNumberForm = regexp.MustCompile(`^#? ?0*([1-9]\d{0,8}|[1-9]\d{0,2}(?:[., \x{a0}]\d{3}){1,2})(?:[.,]00?)?$`)

// PlainNumber is the number that an order would keep, or 0 if its text is none.
func PlainNumber(text string) int {
	parts := plainNumberForm.FindStringSubmatch(text)
	if parts == nil {
		return 0
	}
	number, _ := strconv.Atoi(input.Digits(parts[1])) // nine digits fit
	return number
}

// giveNumbers first lets orders keep their own, so that none loses it to another of the same file.
func giveNumbers(ctx context.Context, built []*Order) error {
	heads, err := store.TenantHeads(ctx)
	if err != nil {
		return err
	}
	wanted := make([]int64, len(built))
	for i, order := range built {
		wanted[i] = int64(PlainNumber(input.OrZero(order.ImportedNumber)))
	}
	used, err := store.Values[int64](store.OneOf(store.Scoped(ctx).Model(&models.Order{}).Select("number"), "number", wanted))
	taken := map[int64]bool{0: true}
	for _, number := range used {
		taken[number] = true
	}
	for i, order := range built {
		if !taken[wanted[i]] {
			order.Number, taken[wanted[i]] = int(wanted[i]), true
			heads.OrderNumber = max(heads.OrderNumber, order.Number)
		}
	}
	for _, order := range built {
		if order.Number == 0 {
			heads.OrderNumber++
			order.Number = heads.OrderNumber
		}
	}
	return err
}
