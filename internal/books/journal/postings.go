package journal

import (
	"slices"

	"github.com/niaga-api/niaga/internal/books/ledger"
	"github.com/niaga-api/niaga/models"
)

// posting is a debit to an account, or a credit if it is negative.
type posting struct {
	account string
	debit   models.Money
}

// postingsOf is the whole of the bookkeeping. The debits come first.
func postingsOf(row *ledger.Row) []posting {
	payer := receivables
	if row.OrderID == "" {
		payer = otherReceipts
	}
	moved := posting{cashOf(row.Channel), row.Cash}
	var postings []posting
	switch row.Kind {
	case ledger.Sale:
		postings = []posting{
			{receivables, row.Revenue - row.Discounts + row.Shipping + row.Tax}, {discounts, row.Discounts}, {taxInPrices, row.TaxCollected - row.Tax},
			{sales, -row.Revenue}, {shipping, -row.Shipping}, {tax, -row.TaxCollected},
			{refunds, row.Refunds - row.TaxRefunded}, {tax, row.TaxRefunded}, {receivables, -row.Refunds},
		}
	case ledger.Payment:
		postings = []posting{moved, {payer, row.Surcharge - row.Cash}, {surcharges, -row.Surcharge}}
	case ledger.Refund:
		postings = []posting{moved, {payer, -row.Cash}}
		if row.ByHand && row.Channel != "" { // it counts under its payment's channel, and left the bank
			postings = append(postings, toBank(row)...)
		}
	case ledger.Chargeback:
		postings = append(takenBack(row), moved)
	case ledger.Transfer:
		postings = toBank(row)
	case ledger.GatewayFee:
		postings = []posting{moved, {gatewayFees, -row.Cash}}
	}
	return tidy(postings)
}

func toBank(row *ledger.Row) []posting {
	return []posting{{banked, row.Cash}, {sentBy(row.Channel), -row.Cash}}
}

// takenBack is a loss, except for what an order is owed again. Reversing a payment by hand only corrects a mistake.
func takenBack(row *ledger.Row) []posting {
	switch owed := row.Surcharge - row.Cash; {
	case row.ByHand:
		return []posting{{receivables, owed}}
	case row.OrderID != "":
		return []posting{{chargebacks, -row.Cash}, {receivables, owed}, {chargebacksOwed, -owed}}
	}
	return []posting{{chargebacks, -row.Cash}}
}

// tidy leaves one posting for each side of an account that has any, debits first.
func tidy(postings []posting) []posting {
	var debits, credits []posting
	for _, next := range postings {
		side := &debits
		if next.debit < 0 {
			side = &credits
		}
		if i := slices.IndexFunc(*side, func(p posting) bool { return p.account == next.account }); i >= 0 {
			(*side)[i].debit += next.debit
		} else if next.debit != 0 {
			*side = append(*side, next)
		}
	}
	return append(debits, credits...)
}
