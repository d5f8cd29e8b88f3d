package payments

import (
	"slices"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/fulfilment"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/models"
)

func refundableUnits(item *models.OrderItem) int {
	return item.Quantity - item.QuantityRefunded - item.QuantityWaived
}

// valueOfLines prices units at what was charged for them, and notes in each line how many have not left.
func valueOfLines(order *models.Order, given []*models.RefundLine) (value models.Money, err error) {
	if order == nil {
		return 0, models.Invalid("lines", "the payment belongs to no order")
	}
	lines := orders.NewLines(order)
	for i, line := range given {
		item, err := lines.TakeUnits(line.ItemID, line.Quantity, "refunded", refundableUnits)
		if err != nil {
			return 0, models.Within(input.Element("lines", i), err)
		}
		value += pricing.ValueOfUnits(order, item, line.Quantity)
		line.Unsent = fulfilment.UnsentAmong(item, line.Quantity)
	}
	// Earlier refunds by amount may have paid part of these units back.
	if order.AmountDue == 0 {
		value = min(value, order.Refundable())
	}
	return min(value, pricing.Remaining(order)), nil
}

// checkUnsentArePaid refuses a refund that would stop units from being sent, and leave the buyer owing for them.
func checkUnsentArePaid(order *models.Order, lines []*models.RefundLine, value models.Money) error {
	dropsUnits := slices.ContainsFunc(lines, func(line *models.RefundLine) bool { return line.Unsent > 0 })
	if dropsUnits && value > order.Refundable() && (order.CashOnDelivery || orders.HasShipped(order)) {
		return models.Invalid("lines", "have not been paid for; remove them with orderEdit or, after a shipment, with returnCreate and unsent").Because("UNITS_UNPAID", nil)
	}
	return nil
}

// hold reserves a refund's money and units in its order, or with a sign of -1 lets them go.
func hold(order *models.Order, refund *models.Refund, sign int) {
	order.AmountRefundPending += models.Money(sign) * refund.Amount
	lines := orders.NewLines(order)
	for _, line := range refund.Lines {
		item := lines[line.ItemID]
		item.QuantityRefunded += sign * line.Quantity
		item.QuantityDropped += sign * line.Unsent
	}
}

// release turns what hold reserved into money that left, and returns the part that lowers what the order is owed.
// A refund by amount returns an overpayment first. One by lines leaves it due.
func release(order *models.Order, refund *models.Refund) (credit models.Money) {
	// Chargebacks are left out, so that it makes no difference whether one is heard of before the refund or after.
	undisputed := *order
	undisputed.AmountPaid += order.AmountChargedBack
	undisputed.Rebalance()
	credit = max(0, refund.Amount-undisputed.RefundDue)
	if len(refund.Lines) > 0 && order.Status != models.OrderCancelled {
		credit = max(credit, min(refund.Amount, pricing.Remaining(order)))
	}
	order.AmountRefundPending -= refund.Amount
	order.AmountRefunded += refund.Amount
	order.AmountCredited += credit
	return credit
}

// taxIn is the tax that a refund would give back. On a cancelled order that is none, because it counts as no sale.
func taxIn(before *models.Order, refund *models.Refund) models.Money {
	if before == nil {
		return 0
	}
	order := orders.Clone(before)
	hold(order, refund, +1)
	release(order, refund)
	pricing.SpreadCredit(order)
	return max(0, pricing.TaxCredited(order)-pricing.TaxCredited(before))
}
