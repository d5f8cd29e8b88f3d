package reports

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/models"
)

// TaxTotal is the tax at one rate, or callers' own tax if that is nil.
type TaxTotal struct {
	BasisPoints               *int
	Collected, Base, Refunded models.Money
}

// Net is the tax that stayed.
func (t *TaxTotal) Net() models.Money { return t.Collected - t.Refunded }

// Tax adds up the tax on the sales placed on those days, lowest rate first.
func Tax(ctx context.Context, from, to models.Date) (rates []*TaxTotal, _ error) {
	_, period, err := Days(ctx, from, to)
	if err != nil || *period.From > *period.To { // a day that the zone skipped
		return nil, err
	}
	found, err := totals.Tax.All(ctx, Scope{Period: period})
	for _, total := range found {
		rate := &TaxTotal{Collected: models.Money(total.Values[0]), Base: models.Money(total.Values[1]), Refunded: models.Money(total.Values[2])}
		if basisPoints, err := strconv.Atoi(total.Subject); err == nil {
			rate.BasisPoints = &basisPoints
		}
		rates = append(rates, rate)
	}
	last := new(math.MaxInt)
	slices.SortFunc(rates, func(a, b *TaxTotal) int {
		return cmp.Compare(*cmp.Or(a.BasisPoints, last), *cmp.Or(b.BasisPoints, last))
	})
	return rates, err
}
