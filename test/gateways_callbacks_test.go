package test

import (
	"bytes"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway/gatewaytest"
	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func (s *gatewaySale) requirePaidOnce(t *testing.T) {
	t.Helper()
	require.Equal(t, orderBalance{status: "PAID", paid: gatewaySaleTotal}, s.balance())
	require.Equal(t, []string{"order.created", "payment_request.created", "order.paid", "payment_request.paid"}, s.shop.EventTypes())
}

func TestGatewayCallbacksAtOnceSettleOnce(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		callback := sale.provider.Pay(sale.charge())
		sale.shop.Server.Clock.Advance(time.Minute) // a poll is now due as well
		answers := apitest.Together(10, func(int) *apitest.Answer { return sale.deliver(callback) })
		require.Equal(t, map[string]int{"": 10}, apitest.CountCodes(answers))
		sale.requirePaidOnce(t)
	})
}

func TestGatewayCallbackMayComeBeforeTheAnswer(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		finish := sale.stall(t, sale.request())
		sale.deliver(sale.provider.Pay(sale.provider.References()[0])).OK()
		require.Equal(t, "PAID", finish().Data("paymentRequestCreate.status").Str)
		sale.requirePaidOnce(t)
	})
}

func TestGatewayCallbackThatNeverCameIsMadeUpForByAPoll(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		id := sale.charge()
		callback := sale.provider.Pay(id)
		sale.shop.Server.Clock.Advance(time.Minute)
		awaitRequestStatus(t, sale.shop, id, "PAID")
		sale.deliver(callback).OK()
		sale.requirePaidOnce(t)
	})
}

func TestGatewayCallbackNeedsItsTenantsCredentials(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		callback := sale.provider.Pay(sale.charge())
		other := sale.shop.Server.B
		for _, tenant := range []string{other.ID, "nobody"} {
			sale.deliverTo(tenant, callback).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
		}
		sale.configure(other)
		sale.deliverTo(other.ID, callback).OK()
		callback.Header.Set("X-Callback-Token", "wrong")
		callback.Body = bytes.Replace(callback.Body, []byte(`"signature_key":"`), []byte(`"signature_key":"00`), 1)
		sale.deliver(callback).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
		require.Zero(t, sale.shop.Count("payments")+other.Count("payments"))
	})
}

func TestGatewayReportOfAnotherAmountIsRecorded(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		sale.deliver(sale.provider.PayOther(sale.charge(), 550, "IDR")).OK()
		require.EqualValues(t, 55_000, sale.balance().paid)
	})
}

func TestGatewayChargebackAndDashboardRefundCountOnce(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		id := sale.charge()
		paid, refunded, disputed := sale.provider.Pay(id), sale.provider.RefundInDashboard(id, 5000), sale.provider.ChargeBack(id, 20_000)
		for _, callback := range []gatewaytest.Callback{disputed, refunded, paid, disputed, refunded} {
			sale.deliver(callback).OK()
			require.EqualValues(t, 3_500_000, sale.balance().paid)
			require.EqualValues(t, 500_000, sale.balance().refunded)
		}
	})
}

func TestGatewayCallbackIsRecordedForASuspendedTenant(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		id, operator, tenant := sale.charge(), sale.shop.Server.Operator(), apitest.Vars{"id": sale.shop.ID}
		operator.Do(`mutation($id: ID!) { tenantSuspend(id: $id) { id } }`, tenant).OK()
		sale.deliver(sale.provider.Pay(id)).OK()
		operator.Do(`mutation($id: ID!) { tenantResume(id: $id) { id } }`, tenant).OK()
		sale.requirePaidOnce(t)
	})
}

func TestGatewayReversalReopensTheOrderForGood(t *testing.T) {
	sale := newGatewaySale(t, "midtrans")
	id := sale.charge()
	paid := sale.provider.Pay(id)
	sale.deliver(paid).OK()
	sale.shop.Do(reversePayment, apitest.Vars{"id": orderPartIDs(sale.shop, sale.order, "payments")[0]}).Fails("INVALID_CHANNEL", "id")
	sale.deliver(sale.provider.Reverse(id)).OK()
	sale.deliver(paid).OK()
	require.Equal(t, orderBalance{status: "PENDING", due: gatewaySaleTotal}, sale.balance())
	require.Equal(t, "REVERSED", paymentRequestField(sale.shop, id, "status").Str)
	require.Len(t, eventsOfType(sale.shop, "payment_request.reversed"), 1)
}
