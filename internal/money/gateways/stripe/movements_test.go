package stripe_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/stripe/stripetest"
	fake "github.com/niaga-api/niaga/internal/testing/fakeprovider"
	"github.com/niaga-api/niaga/models"
)

func (tr *trial) movements() []gateway.Movement {
	tr.t.Helper()
	return fake.RecentMovements(tr.t, tr.gateway, tr.account)
}

func dollars(description string, amount, fee models.Money, references ...string) gateway.Movement {
	return gateway.Movement{Description: description, Amount: amount, Fee: fee, Currency: "USD", References: references}
}

func TestEveryMovementOfAPaymentNamesIt(t *testing.T) {
	tr := newTrial(t)
	tr.open()
	payment := tr.read(tr.Pay("pay_1")).Payments[0].ID
	tr.Pay("pay_1")
	_, err := tr.gateway.Refund(t.Context(), tr.account, gateway.Refund{Reference: "ref_1", Charge: tr.charge, PaymentID: payment, Amount: 1000})
	require.NoError(t, err)
	tr.FailRefund("ref_1")
	tr.RefundInDashboard("pay_1", 200)
	tr.Inquire("pay_1", 3000)
	tr.Withdraw("pay_1")
	tr.Reinstate("pay_1")
	require.Equal(t, []gateway.Movement{
		dollars("adjustment", 3000, 0, "du_1", payment),
		dollars("adjustment", -3000, 1500, "du_1", payment),
		dollars("refund", -200, 0, "re_2", payment),
		dollars("refund_failure", 1000, 0, "ref_1", "re_1", payment),
		dollars("refund", -1000, 0, "ref_1", "re_1", payment),
		dollars("charge", 5000, 150, "pay_1", "ch_cs_test_1", payment),
	}, tr.movements())
}

func TestMovementsOfTheAccountItself(t *testing.T) {
	for _, c := range []struct {
		line        stripetest.Transaction
		amount, fee models.Money
		transfer    bool
	}{
		{stripetest.Transaction{Type: "payout", Amount: -900, Fee: 9}, -900, 9, true},
		{stripetest.Transaction{Type: "topup", Amount: 900}, 900, 0, true},
		{stripetest.Transaction{Type: "reserved_funds", Amount: -900}, -900, 0, true},
		{stripetest.Transaction{Type: "stripe_fee", Amount: -200, Fee: 18}, 0, 218, false},
		{stripetest.Transaction{Type: "stripe_fee", Amount: 200}, 0, -200, false},
		{stripetest.Transaction{Type: "tax_fee", Amount: -18}, 0, 18, false},
		{stripetest.Transaction{Type: "not_invented_yet", Amount: -7}, -7, 0, false},
	} {
		tr := newTrial(t)
		c.line.Currency, c.line.Description = "usd", "In Stripe's words"
		tr.AddTransaction(c.line)
		want := dollars(c.line.Description, c.amount, c.fee)
		want.Transfer = c.transfer
		require.Equal(t, []gateway.Movement{want}, tr.movements(), c.line.Type)
	}
}

func TestDebitIsAMovementOnlyOnceItSucceeds(t *testing.T) {
	paid, failed := newTrial(t), newTrial(t)
	for _, tr := range []*trial{paid, failed} {
		tr.open()
		tr.StartDebit("pay_1")
		require.Empty(t, tr.movements())
	}
	references := []string{"pay_1", "ch_cs_test_1", paid.read(paid.Pay("pay_1")).Payments[0].ID}
	require.Equal(t, []gateway.Movement{dollars("payment", 5000, 150, references...)}, paid.movements())
	failed.FailDebit("pay_1")
	require.Equal(t, []gateway.Movement{dollars("payment_failure_refund", 0, -150, references...), dollars("payment", 0, 150, references...)}, failed.movements())
}

func TestMovementsAreInMinorUnitsOfTheSettlementCurrency(t *testing.T) {
	for currency, want := range map[string]gateway.Movement{
		"jpy": {Currency: "JPY", Amount: 10_000, Fee: 300}, "kwd": {Currency: "KWD", Amount: 10_000, Fee: 300},
		"isk": {Currency: "ISK", Amount: 100, Fee: 3}, "mga": {Currency: "MGA", Amount: 1_000_000, Fee: 30_000},
	} {
		tr := newTrial(t)
		tr.SettleIn(currency, 200)
		tr.open()
		tr.Pay("pay_1")
		tr.RefundInDashboard("pay_1", 5000)
		listed := tr.movements()
		require.Equal(t, want, gateway.Movement{Currency: listed[1].Currency, Amount: listed[1].Amount, Fee: listed[1].Fee})
		require.Equal(t, -want.Amount, listed[0].Amount)
	}
}

func TestMovementsArePagedWithinTheirPeriod(t *testing.T) {
	tr, start := newTrial(t), time.Unix(1_780_000_000, 0)
	for second := range 300 {
		tr.AddTransaction(stripetest.Transaction{Type: "charge", PaymentIntent: "pi_other", Amount: int64(second), Currency: "usd", At: start.Add(time.Duration(second) * time.Second)})
	}
	for offset, first := range map[time.Duration]int{0: 10, time.Nanosecond: 11} {
		listed, pages := fake.ListMovements(t, tr.gateway, tr.account, start.Add(10*time.Second+offset), start.Add(210*time.Second+offset))
		require.Equal(t, 2, pages)
		require.Len(t, listed, 200)
		for i, movement := range listed {
			require.EqualValues(t, first+199-i, movement.Amount)
			require.Contains(t, movement.References, "pi_other")
		}
	}
}

func TestListingIsRefusedOnlyByADefiniteNo(t *testing.T) {
	tr := newTrial(t)
	list := func() error {
		_, _, err := tr.gateway.(gateway.Lister).ListMovements(t.Context(), tr.account, time.Now().Add(-time.Hour), time.Now().Add(time.Hour), "")
		require.Error(t, err)
		return err
	}
	tr.FailNext()
	require.NotErrorAs(t, list(), new(*gateway.Refusal))
	tr.AddTransaction(stripetest.Transaction{Type: "charge", Amount: 1, Currency: "xyz"})
	require.ErrorContains(t, list(), "not an amount of XYZ")
	tr.DenyTransactions()
	require.Equal(t, &gateway.Refusal{Reason: "stripe answered 403: the key [key] may not read balance transactions"}, list())
}
