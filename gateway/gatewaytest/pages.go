package gatewaytest

import (
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
)

// PageProvider is a Provider with a hosted page that no look-up shows until the payer uses it. Create may
// replace such a page, so the suite asks the provider, and not the gateway, what can still be paid.
type PageProvider interface {
	Provider
	// Unseen is whether the channel is such a page.
	Unseen(channel gateway.Channel) bool
	// OpenPages counts the pages that can be paid.
	OpenPages() int
}

func (t *trial) requireOpenPages(count int) {
	t.Helper()
	require.Equal(t, count, t.provider.(PageProvider).OpenPages(), "pages that can be paid")
}

func repeatedPageIsOne(t *trial) {
	t.must(t.create())
	page := t.must(t.create())
	require.NotEmpty(t, page.GatewayID)
	require.NotEmpty(t, page.PaymentURL)
	t.requireOpenPages(1)

	t.charge.GatewayID = page.GatewayID
	require.Equal(t, gateway.Open, t.must(t.lookup()).Status)
	require.Equal(t, page.GatewayID, t.must(t.create()).GatewayID, "a page that the payer may have is not replaced")
}

func cancelledPageIsClosed(t *trial) {
	t.open()
	for range 2 {
		require.NoError(t, t.gateway.Cancel(t.Context(), t.account, t.charge))
		t.requireOpenPages(0)
	}
}

func expiredPageStaysClosed(t *trial) {
	t.open()
	notice := t.read(t.provider.Expire(t.charge.Reference))
	require.NotNil(t, notice.State)
	require.Empty(t, notice.State.Payments)
	t.charge.ExpiresAt = time.Now().Add(-time.Hour)
	require.Equal(t, gateway.Expired, t.must(t.lookup()).Status)
	require.Equal(t, gateway.Expired, t.must(t.create()).Status)
	t.requireOpenPages(0)
}

func lostPageIsReplaced(t *trial) {
	t.provider.LoseNextAnswer()
	_, err := t.create()
	t.requireUnknownOutcome(err)
	_, err = t.lookup()
	require.ErrorIs(t, err, gateway.ErrNotFound, "nobody has the link, so Niaga must ask for another")
	require.NotEmpty(t, t.must(t.create()).PaymentURL)
	t.requireOpenPages(1)
}
