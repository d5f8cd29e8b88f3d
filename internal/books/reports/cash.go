package reports

import (
	"context"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/models"
)

// ChannelCashFlow is the money that moved through one channel, or by hand if that is nil.
type ChannelCashFlow struct {
	Channel                                               *string
	Received, Surcharges, Refunded, Reversed, GatewayFees models.Money
}

// Net is what stayed.
func (c *ChannelCashFlow) Net() models.Money { return c.Received - c.Refunded - c.Reversed }

// CashFlow is the money that moved in a period.
type CashFlow struct {
	ChannelCashFlow
	ByChannel []*ChannelCashFlow
}

// Cash dates money by when it moved, so a later refund leaves an earlier period as it was.
func Cash(ctx context.Context, from, to models.Date) (*CashFlow, error) {
	_, period, err := Days(ctx, from, to)
	if err != nil || *period.From > *period.To { // a day that the zone skipped
		return &CashFlow{}, err
	}
	totals, err := totals.Cash.All(ctx, Scope{Period: period})
	all := &CashFlow{}
	for _, total := range totals {
		money := func(i int) models.Money { return models.Money(total.Values[i]) }
		channel := &ChannelCashFlow{Received: money(0), Surcharges: money(1), Refunded: money(2), Reversed: money(3), GatewayFees: money(4)}
		if total.Subject != "" {
			channel.Channel = &total.Subject
		}
		all.ByChannel = append(all.ByChannel, channel)
		all.Received += channel.Received
		all.Surcharges += channel.Surcharges
		all.Refunded += channel.Refunded
		all.Reversed += channel.Reversed
		all.GatewayFees += channel.GatewayFees
	}
	return all, err
}
