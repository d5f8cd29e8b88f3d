package wire_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
	"github.com/niaga-api/niaga/models"
)

func TestAmountsAreReadExactlyOrNotAtAll(t *testing.T) {
	t.Parallel()
	for major, want := range map[string]models.Money{
		"15000": 1_500_000, "275000.00": 27_500_000, "0.29": 29, "1.5E7": 1_500_000_000, "90071992547409.91": models.MaxMoney,
		"90071992547409.92": 0, "1.005": 0, "-1": 0, "0": 0, "": 0, "1e999999999": 0, "1/2": 0,
	} {
		got, err := wire.MinorUnits(major, "IDR")
		require.Equal(t, want, got, major)
		require.Equal(t, want == 0, err != nil, major)
	}
}

func TestOnlyWholeRupiahAreSent(t *testing.T) {
	t.Parallel()
	for amount, currency := range map[models.Money]string{150: "IDR", 0: "IDR", 100: "USD"} {
		_, err := wire.WholeRupiah(amount, currency)
		require.ErrorAs(t, err, new(*gateway.Refusal))
	}
}

func TestRedirectsAndHugeAnswersAreNotTaken(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			http.Redirect(w, r, "/huge", http.StatusTemporaryRedirect)
			return
		}
		_, _ = w.Write(make([]byte, 2<<20))
	}))
	defer server.Close()
	api := wire.API{BaseURL: server.URL}

	status, _, err := api.Call(t.Context(), http.MethodGet, "/moved", "", nil)
	require.NoError(t, err)
	require.Equal(t, http.StatusTemporaryRedirect, status)
	_, _, err = api.Call(t.Context(), http.MethodGet, "/huge", "", nil)
	require.ErrorContains(t, err, "is over")
}
