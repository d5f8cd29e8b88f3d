package statementfiles

import (
	"cmp"
	"slices"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// amounts works out what each row of one statement moved, and what the provider kept.
type amounts struct {
	*figures
	// signedKinds are the types of row that the file writes with a minus, so that one without it is money in.
	signedKinds meaning
	// These show whether a minus is how the file writes every debit or fee, or marks one that was given back.
	hasPositiveDebit, hasPositiveFee bool
}

func newAmounts(l *layout, preamble string, format Format) *amounts {
	return &amounts{figures: newFigures(l, preamble, format)}
}

func (a *amounts) note(cells record) {
	n, err := a.numbersFor(cells)
	if err != nil { // read reports it
		return
	}
	for _, place := range a.layout.money {
		a.figures.note(n, cells.at(place))
	}
	a.hasPositiveDebit = a.hasPositiveDebit || isPositive(cells, a.layout.debit)
	a.hasPositiveFee = a.hasPositiveFee || isPositive(cells, a.layout.fee)
	if _, sign := cutSign(cells.at(a.layout.money[0])); sign == moneyOut {
		a.signedKinds |= a.layout.meaningOf(cells)
	}
}

func isPositive(cells record, places []int) bool {
	return slices.ContainsFunc(places, func(place int) bool {
		unsigned, sign := cutSign(cells.at(place))
		return sign != moneyOut && slices.ContainsFunc([]byte(unsigned), func(c byte) bool { return spreadsheets.IsDigit(c) && c != '0' })
	})
}

// rowFigures are the amounts of a row as it states them.
type rowFigures struct{ gross, net, fee, feeTax figure }

func (a *amounts) figuresIn(n *spreadsheets.Numbers, cells record) (stated rowFigures, err error) {
	sum := func(places []int) figure {
		total, failure := a.sum(n, cells, places)
		err = cmp.Or(err, failure)
		return total
	}
	stated = rowFigures{sum(a.layout.amount), sum(a.layout.net), sum(a.layout.fee), sum(a.layout.feeTax)}
	debit, credit := sum(a.layout.debit), sum(a.layout.credit)
	// A 0 beside an empty cell is an amount that is missing.
	if debit.value != 0 || credit.value != 0 || (debit.filled && credit.filled) {
		if !a.hasPositiveDebit {
			debit.value = -debit.value
		}
		stated.gross = figure{credit.value - debit.value, moneyIn, true}
		if stated.gross.value < 0 {
			stated.gross.sign = moneyOut
		}
	}
	return stated, err
}

// statedDirection is what the row's CR or DB says, and 0 if it has none.
func (a *amounts) statedDirection(cells record, means meaning, amount figure) (meaning, error) {
	cell, _ := cells.first(a.layout.direction)
	if cell == "" {
		cell, _ = cells.first(a.layout.untitledDirection)
	}
	direction := directionOf(cell)
	unknown := direction == 0 && cell != ""
	direction |= means & (moneyIn | moneyOut)
	missing := direction|amount.sign == 0 && len(a.layout.direction) > 0
	if amount.value != 0 && (unknown || missing || direction|amount.sign == moneyIn|moneyOut) {
		return 0, models.Invalid("direction", "it is not clear whether this money came in or left; mark it CR or DB, in agreement with its sign").
			Because("DIRECTION_UNCLEAR", nil)
	}
	return direction, nil
}

// leaves reports whether a row of this type took money out although its amount has no sign.
func (a *amounts) leaves(means meaning) bool {
	if means.has(reversal) {
		return false
	}
	if means.has(onlyFee) {
		return !a.signedKinds.has(onlyFee)
	}
	return means.has(refund) || (means &^ a.signedKinds).has(withdrawal|outgoingPayment)
}

func (a *amounts) read(cells record) (movement gateway.Movement, err error) {
	n, err := a.numbersFor(cells)
	if err != nil {
		return movement, err
	}
	stated, err := a.figuresIn(n, cells)
	if err != nil {
		return movement, err
	}
	means, leading := a.layout.meaningOf(cells), stated.gross
	if !stated.gross.filled && !stated.net.filled && (!means.has(onlyFee) || !stated.fee.filled) {
		return movement, models.Invalid("amount", "a movement needs an amount; write 0 if it is only a fee").Because("EMPTY", nil)
	}
	if leading.value == 0 {
		leading = stated.net
	}
	direction, err := a.statedDirection(cells, means, leading)
	if err != nil {
		return movement, err
	}
	if direction == moneyOut || leading.sign == moneyOut || (direction|leading.sign == 0 && a.leaves(means)) {
		stated.gross.makeOutgoing()
		stated.net.makeOutgoing()
	}
	movement = gateway.Movement{Currency: n.Currency, Transfer: means.has(withdrawal|topUp) && !means.has(onlyFee)}
	if movement.Amount, movement.Fee, err = a.grossAndFee(stated); err != nil {
		return movement, err
	}
	if means.has(onlyFee) {
		if stated.net.filled || movement.Fee != -movement.Amount { // otherwise the row says its fee twice
			movement.Fee -= movement.Amount
		}
		movement.Amount = 0
	}
	if !movement.Amount.InRange() || !movement.Fee.InRange() {
		return movement, tooLarge()
	}
	return movement, nil
}

func (f *figure) makeOutgoing() {
	if f.sign == 0 {
		f.value = -f.value
	}
}

func magnitude(amount models.Money) models.Money { return max(amount, -amount) }

func (a *amounts) grossAndFee(stated rowFigures) (gross, fee models.Money, err error) {
	gross, fee = stated.gross.value, stated.fee.value+stated.feeTax.value
	if stated.gross.filled && stated.net.filled {
		kept := gross - stated.net.value
		// The fee may include its tax, and a provider that keeps nothing now bills the fee later.
		explained := []models.Money{magnitude(fee), magnitude(stated.fee.value), 0}
		if stated.fee.filled && !a.layout.hasOtherCharges && !slices.Contains(explained, magnitude(kept)) {
			return 0, 0, models.Invalid("net", "the amount less the fee is not the net amount; correct the row, or remove the column that is wrong").
				Because("NET_DISAGREES", nil)
		}
		return gross, kept, nil
	}
	if fee < 0 && gross+stated.net.value > 0 && !a.hasPositiveFee {
		return 0, 0, models.Invalid("fee", "a negative fee is one that was given back, yet this file has no other kind; write fees without a minus, or give both the gross and the net amount").
			Because("FEE_SIGN_UNCLEAR", nil)
	}
	if stated.net.filled {
		gross = stated.net.value + fee
	}
	return gross, fee, nil
}
