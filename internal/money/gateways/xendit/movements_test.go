package xendit_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/xendit/xendittest"
	fake "github.com/niaga-api/niaga/internal/testing/fakeprovider"
	"github.com/niaga-api/niaga/models"
)

func sen(kind string, amount, fee models.Money, references ...string) gateway.Movement {
	return gateway.Movement{Description: kind, Amount: amount, Fee: fee, Currency: "IDR", References: references}
}

func listError(t *testing.T, trial *fake.Trial) error {
	t.Helper()
	_, _, err := trial.Gateway.(gateway.Lister).ListMovements(t.Context(), trial.Account, time.Time{}, time.Now().Add(time.Hour), "")
	require.Error(t, err)
	return err
}

func TestEveryMovementOfAPaymentLeadsToIt(t *testing.T) {
	t.Parallel()
	trial := newTrial(t)
	trial.Open(t)
	payment := trial.Read(t, trial.Pay("pay_1")).Payments[0].ID
	for _, reference := range []string{"ref_paid", "ref_failed", "ref_pending"} {
		_, err := trial.Gateway.Refund(t.Context(), trial.Account, gateway.Refund{Reference: reference, Charge: trial.Charge, PaymentID: payment, Amount: 100_000})
		require.NoError(t, err)
	}
	trial.SettleRefund("ref_paid")
	trial.FailRefund("ref_failed")
	trial.RefundInDashboard("pay_1", 2000)
	trial.ChargeBack("pay_1", 3000)
	require.Equal(t, []gateway.Movement{
		sen("CHARGEBACK", -300_000, 0, "pay_1", "py-00000001"),
		sen("REFUND", -200_000, 0, "dashboard-4", "rfd-00000004", "00000004", payment),
		sen("REFUND", -100_000, 0, "ref_paid", "rfd-00000001", "00000001", payment),
		sen("PAYMENT", 15_000_000, 166_500, "pay_1", "py-00000001"),
	}, fake.RecentMovements(t, trial.Gateway, trial.Account))

	trial.Deny("GET /refunds/{id}", fake.Answer{Status: 403, Body: fake.Object{"error_code": "REQUEST_FORBIDDEN_ERROR"}})
	require.Equal(t, []string{"ref_paid", "00000001"}, fake.RecentMovements(t, trial.Gateway, trial.Account)[2].References)
	trial.Deny("GET /refunds/{id}", fake.Answer{Status: 503})
	require.ErrorContains(t, listError(t, trial), "503")
}

func TestEachKindOfTransactionIsTranslated(t *testing.T) {
	t.Parallel()
	transfer := func(movement gateway.Movement) gateway.Movement {
		movement.Transfer = true
		return movement
	}
	for line, want := range map[fake.Line]gateway.Movement{
		{Type: "PAYMENT", Rupiah: 90, Reference: "other", RequestID: "pr-other"}: sen("PAYMENT", 9000, 0, "other", "pr-other"),
		{Type: "PAYMENT", Rupiah: 90, Fee: 5, FeeStatus: "PENDING"}:              sen("PAYMENT", 9000, 500),
		{Type: "PAYMENT", Rupiah: 90, Fee: 5, FeeStatus: "REVERSED"}:             sen("PAYMENT", 9000, 0),
		{Type: "REFUND", Rupiah: -90, Fee: -5, ProductID: "unknown"}:             sen("REFUND", -9000, -500, "unknown"),
		{Type: "WITHDRAWAL", Rupiah: -90, Fee: 10, Tax: 1}:                       transfer(sen("WITHDRAWAL", -9000, 1100)),
		{Type: "TOPUP", Rupiah: 90}:                                              transfer(sen("TOPUP", 9000, 0)),
		{Type: "RESERVES_HOLD", Rupiah: -90}:                                     transfer(sen("RESERVES_HOLD", -9000, 0)),
		{Type: "OTHER", Fee: 10, Tax: 1}:                                         sen("OTHER", 0, 1100),
		{Type: "CASHBACK_FEE", Rupiah: 10}:                                       sen("CASHBACK_FEE", 0, -1000),
	} {
		trial := newTrial(t)
		trial.AddLine(line)
		require.Equal(t, []gateway.Movement{want}, fake.RecentMovements(t, trial.Gateway, trial.Account))
	}
}

func TestAPageThatMovedNoMoneyDoesNotEndTheList(t *testing.T) {
	t.Parallel()
	trial := newTrial(t)
	trial.AddLine(fake.Line{Type: "PAYMENT", Rupiah: 1})
	for i := range 60 {
		trial.AddLine(fake.Line{Type: "PAYMENT", Rupiah: 2, Status: []string{"PENDING", "FAILED", "VOIDED", "REVERSED"}[i%4]})
	}
	require.Equal(t, []gateway.Movement{sen("PAYMENT", 100, 0)}, fake.RecentMovements(t, trial.Gateway, trial.Account))
}

func TestTransactionsArePagedWithinTheirPeriod(t *testing.T) {
	t.Parallel()
	trial, start := newTrial(t), time.Date(2026, 6, 1, 0, 0, 0, 0, time.FixedZone("WIB", 7*3600))
	for i := range 200 {
		trial.AddLine(fake.Line{Type: "PAYMENT", Rupiah: int64(i), At: start.Add(time.Duration(i) * time.Millisecond)})
	}
	for offset, newest := range map[time.Duration]int{0: 129, time.Microsecond: 130} {
		from := start.Add(10*time.Millisecond + offset)
		listed, pages := fake.ListMovements(t, trial.Gateway, trial.Account, from, from.Add(120*time.Millisecond))
		require.Equal(t, 3, pages)
		require.Len(t, listed, 120)
		for i, movement := range listed {
			require.EqualValues(t, (newest-i)*100, movement.Amount)
		}
	}
}

func TestAKeyThatMayNotListTransactionsIsRefused(t *testing.T) {
	t.Parallel()
	trial := newTrial(t)
	xendittest.DenyTransactions(trial.Server)
	require.ErrorAs(t, listError(t, trial), new(*gateway.Refusal))

	trial = newTrial(t)
	trial.Account.Credentials["secretKey"] = "xnd_development_revoked"
	err := listError(t, trial)
	require.ErrorAs(t, err, new(*gateway.Refusal))
	require.NotContains(t, err.Error(), "revoked")
}

func TestAnUnclearListIsNotAnEmptyStatement(t *testing.T) {
	t.Parallel()
	listOf := func(cashflow string, amount, fee float64) fake.Object {
		return fake.Object{"data": []fake.Object{{
			"status": "SUCCESS", "created": time.Now(), "currency": "IDR", "cashflow": cashflow, "amount": amount, "fee": fake.Object{"xendit_fee": fee},
		}}}
	}
	for _, body := range []fake.Object{
		{}, {"data": []fake.Object{}, "has_more": true}, listOf("", 1, 0), listOf("MONEY_IN", 0.001, 0), listOf("MONEY_IN", 1, 0.001),
	} {
		trial := newTrial(t)
		trial.Deny("GET /transactions", fake.Answer{Status: 200, Body: body})
		require.NotErrorAs(t, listError(t, trial), new(*gateway.Refusal), body)
	}
}
