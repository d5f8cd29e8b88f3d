package midtrans_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/gateway/gatewaytest"
	"github.com/niaga-api/niaga/internal/money/gateways/midtrans"
	"github.com/niaga-api/niaga/internal/money/gateways/midtrans/midtranstest"
	fake "github.com/niaga-api/niaga/internal/testing/fakeprovider"
)

func newTrial(t testing.TB, bank string) *fake.Trial {
	server := midtranstest.New(t)
	return fake.NewTrial(server, midtrans.New(midtrans.Hosts{API: server.URL(), Snap: server.URL()}, midtrans.Hosts{}), bank)
}

// The suite's account is in test mode and the other tests' are live, so each has only the URL that it should use.
func TestMidtransConforms(t *testing.T) {
	t.Parallel()
	gatewaytest.Run(t, "IDR", func(t *testing.T) (gateway.Gateway, gatewaytest.Provider) {
		server := midtranstest.New(t)
		return midtrans.New(midtrans.Hosts{}, midtrans.Hosts{API: server.URL(), Snap: server.URL()}), server
	})
}

func TestTheSignatureMatchesAKnownVector(t *testing.T) {
	t.Parallel()
	const signature = "6d82650184371125793836eda6d5122325d5fc4522b62eb06a4f41778dc2ae3da502aa907cf7e0d531f3b8abf1058ab09bc765c41629bdbc3f8a4aaf6d80648f"
	account := gateway.Account{Credentials: map[string]string{"serverKey": "test-server-key"}}
	read := func(amount string) error {
		body := fmt.Appendf(nil, `{"order_id":"order-1","status_code":"200","gross_amount":%q,"signature_key":%q}`, amount, signature)
		_, err := newTrial(t, "").Gateway.ReadCallback(t.Context(), account, nil, body)
		return err
	}
	require.ErrorContains(t, read("150000.00"), "midtrans answered 401", "a good signature leads on to the status call")
	require.ErrorIs(t, read("150000"), gateway.ErrNotAuthentic)
}

func TestErrorsInsideHTTP200AreToldApart(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, "bca")
	key := trial.Credentials()["serverKey"]
	for code, refused := range map[string]bool{
		"202": true, "400": true, "402": true, "408": true, "414": true, "418": true,
		"406": false, "429": false, "503": false, "900": false, "": false,
	} {
		trial.AnswerNext(200, fake.Object{"status_code": code, "transaction_status": "deny", "validation_messages": []string{key}})
		_, err := trial.Gateway.Create(t.Context(), trial.Account, trial.Charge)
		require.Error(t, err, code)
		require.Equal(t, refused, errors.As(err, new(*gateway.Refusal)), code)
		require.NotContains(t, err.Error(), key)
	}
}

func TestASettlementTurnedToDenyIsAReversal(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, "mandiri")
	require.Equal(t, "70012", trial.Open(t).BillerCode)
	settled := trial.Pay("pay_1")
	payment := trial.Read(t, settled).Payments[0]
	payment.Reversed = true
	require.Equal(t, []gateway.Payment{payment}, trial.Read(t, trial.Reverse("pay_1")).Payments)
	require.Equal(t, []gateway.Payment{payment}, trial.Read(t, settled).Payments, "a stale callback tells today's truth")
}

func TestADroppedRefundIsRefusedWhenSentAgain(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, "")
	trial.Open(t)
	trial.Pay("pay_1")
	refund := gateway.Refund{Reference: "ref_1", Charge: trial.Charge, Amount: 100}
	_, err := trial.Gateway.Refund(t.Context(), trial.Account, refund)
	require.NoError(t, err)
	trial.FailRefund("ref_1")
	_, err = trial.Gateway.LookupRefund(t.Context(), trial.Account, refund)
	require.ErrorIs(t, err, gateway.ErrNotFound)
	_, err = trial.Gateway.Refund(t.Context(), trial.Account, refund)
	require.ErrorAs(t, err, new(*gateway.Refusal))
}

func TestAQRCodeWhoseAnswerWasLostCanStillBePaid(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, "")
	trial.LoseNextAnswer()
	_, err := trial.Gateway.Create(t.Context(), trial.Account, trial.Charge)
	require.Error(t, err)
	found := trial.Lookup(t)
	require.Equal(t, trial.URL()+"/v2/qris/"+found.GatewayID+"/qr-code", found.PaymentURL)
}

func TestAQRCodeCanLastForDays(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, "")
	channels := trial.Gateway.Channels("IDR")
	trial.Charge.Channel = channels[slices.IndexFunc(channels, func(channel gateway.Channel) bool { return channel.Method == "qris" })]
	trial.Charge.ExpiresAt = time.Now().AddDate(0, 0, 6)
	trial.Open(t)
	require.EqualValues(t, 5*24*60*60, trial.Sent("pay_1").Get("custom_expiry.expiry_duration").Int())
}

func TestARefusalForAnInactiveAccountSaysWhatToDo(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, "bca")
	trial.RefuseNext()
	_, err := trial.Gateway.Create(t.Context(), trial.Account, trial.Charge)
	require.ErrorContains(t, err, "Core API")
}

// The status is not signed, so a real notification can be edited to claim a settlement.
func FuzzReadCallback(f *testing.F) {
	trial := newTrial(f, "bni")
	trial.Open(f)
	expired := trial.Expire("pay_1").Body
	f.Add(expired)
	f.Add(bytes.Replace(expired, []byte(`"expire"`), []byte(`"settlement"`), 1))
	f.Fuzz(func(t *testing.T, body []byte) {
		notice, err := trial.Gateway.ReadCallback(t.Context(), trial.Account, nil, body)
		if notice != nil {
			require.Equal(t, gateway.Expired, notice.State.Status)
			require.Empty(t, notice.State.Payments)
		} else if err != nil {
			require.ErrorIs(t, err, gateway.ErrNotAuthentic)
		}
	})
}
