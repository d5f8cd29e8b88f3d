package journal

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/models"
)

// Check reports each account whose balance is not what the reports make it.
func Check(ctx context.Context, report func(difference string)) error {
	postings, err := postingsBetween(ctx, 0, math.MaxInt64)
	if err != nil {
		return err
	}
	expected, err := balancesByReports(ctx)
	if err != nil {
		return err
	}
	balances := map[string]models.Money{}
	for _, posted := range postings {
		switch { // the reports do not tell these apart
		case posted.account == otherReceipts, posted.account == chargebacksOwed:
			posted.account = receivables
		case strings.HasPrefix(posted.account, gatewaySent):
			posted.account = banked
		}
		balances[posted.account] += posted.debit
		expected[posted.account] += 0
	}
	for _, account := range slices.Sorted(maps.Keys(expected)) {
		if balances[account] != expected[account] {
			report(fmt.Sprintf("the journal: %s is %d, and by the reports it should be %d", account, balances[account], expected[account]))
		}
	}
	return nil
}

func balancesByReports(ctx context.Context) (map[string]models.Money, error) {
	figures, err := totals.Figures(ctx, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	sold := func(measure string) models.Money { return models.Money(figures["sales_totals."+measure]) }
	taxed := func(measure string) models.Money { return models.Money(figures["tax_totals."+measure]) }
	moved := func(measure string) models.Money { return models.Money(figures["cash_totals."+measure]) }
	billed := sold("revenue") - sold("discounts") + sold("shipping") + sold("tax") - sold("refunds")
	balances := map[string]models.Money{
		sales: -sold("revenue"), discounts: sold("discounts"), shipping: -sold("shipping"), refunds: sold("refunds") - taxed("refunded"),
		tax: taxed("refunded") - taxed("collected"), taxInPrices: taxed("collected") - sold("tax"),
		surcharges: -moved("surcharges"), chargebacks: moved("reversed"), gatewayFees: moved("gateway_fees"),
		receivables: billed - moved("received") + moved("surcharges") + moved("refunded"),
	}
	channels, err := totals.Cash.All(ctx, totals.Scope{})
	for _, channel := range channels {
		received, refunded, reversed, kept := channel.Values[0], channel.Values[2], channel.Values[3], channel.Values[4]
		balances[cashOf(channel.Subject)] = models.Money(received - refunded - reversed - kept)
		if channel.Subject == "" {
			balances[chargebacks] -= models.Money(reversed)
			balances[receivables] += models.Money(reversed)
		}
	}
	return balances, err
}
