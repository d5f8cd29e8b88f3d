package test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

const everyOrderChange = `subscription { orderChanged { id status } }`

func streamRequest(caller apitest.Caller, query string, variables ...apitest.Vars) *apitest.Request {
	request := caller.Request(query, variables...)
	request.Header.Set("Accept", "text/event-stream")
	return request
}

type orderStream struct {
	t     *testing.T
	body  io.Closer
	lines *bufio.Reader
}

// tryStream returns nil if the subscription is refused.
func tryStream(t *testing.T, request *apitest.Request) *orderStream {
	t.Helper()
	response, err := (&http.Client{Timeout: apitest.Patience}).Do(request.Build())
	require.NoError(t, err)
	t.Cleanup(func() { _ = response.Body.Close() })
	if response.StatusCode != http.StatusOK {
		return nil
	}
	require.Contains(t, response.Header.Get("Content-Type"), "text/event-stream")
	return &orderStream{t, response.Body, bufio.NewReader(response.Body)}
}

func openStream(t *testing.T, caller apitest.Caller, query string, variables ...apitest.Vars) *orderStream {
	t.Helper()
	stream := tryStream(t, streamRequest(caller, query, variables...))
	require.NotNil(t, stream)
	return stream
}

func (s *orderStream) next() gjson.Result {
	s.t.Helper()
	for {
		line, err := s.lines.ReadString('\n')
		require.NoError(s.t, err)
		if data, found := strings.CutPrefix(line, "data: "); found {
			return gjson.Parse(data)
		}
	}
}

func (s *orderStream) expect(id, status string) {
	s.t.Helper()
	require.JSONEq(s.t, fmt.Sprintf(`{"data":{"orderChanged":{"id":%q,"status":%q}}}`, id, status), s.next().Raw)
}

// rest requires a clean end.
func (s *orderStream) rest() string {
	s.t.Helper()
	rest, err := io.ReadAll(s.lines)
	require.NoError(s.t, err)
	return string(rest)
}

func TestAStreamShowsEachCommittedChangeFromAnyReplica(t *testing.T) {
	t.Parallel()
	shop, _ := webhookShop(t)
	replica := shop.Server
	if apitest.OnPostgres() {
		replica = shop.Server.Serve()
	}
	earlier := placeTea(shop)
	all := openStream(t, replica.A.Caller, everyOrderChange)
	one := openStream(t, replica.A.Caller, `subscription($id: ID) { orderChanged(id: $id) { id status } }`, apitest.Vars{"id": earlier})
	related := openStream(t, replica.A.Caller, `subscription { orderChanged { items { product { sku } } } }`)
	shop.Server.Clock.Advance(time.Hour) // a stream outlives its request's timestamp

	require.Equal(t, "NOT_FOUND", shop.Do(rolledBackOrder).Code())
	order := placeTea(shop)
	shop.Move(order, "orderMarkPaid", "orderShip")
	shop.Move(earlier, "orderCancel")
	for _, status := range []string{"PENDING", "PAID", "SHIPPED"} {
		all.expect(order, status)
	}
	all.expect(earlier, "CANCELLED")
	one.expect(earlier, "CANCELLED")
	assert.Equal(t, "TEA", related.next().Get("data.orderChanged.items.0.product.sku").Str)
}

func TestAStreamShowsNothingOfAnotherTenant(t *testing.T) {
	t.Parallel()
	shop, _ := webhookShop(t)
	other, order := shop.Server.B, placeTea(shop)
	other.Product("TEA", 100, 1)
	prying := openStream(t, other.Caller, `subscription($id: ID) { orderChanged(id: $id) { id } }`, apitest.Vars{"id": order})
	all := openStream(t, other.Caller, everyOrderChange)
	shop.Move(order, "orderMarkPaid")
	all.expect(placeTea(other), "PENDING")

	// The second comment is a keep-alive, sent after the changes above were looked at.
	start := make([]byte, len(":\n\n:\n\n"))
	_, err := io.ReadFull(prying.lines, start)
	require.NoError(t, err)
	assert.Equal(t, ":\n\n:\n\n", string(start))
}

func TestAMemberHearsOfAnyChangeInTheirOwnTenantOnly(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	stream := openStream(t, server.A.KeyWith(models.RoleMember), `subscription { tenantChanged }`)
	server.B.Product("TEA", 100, 1)
	time.Sleep(300 * time.Millisecond) // three polls, in which a message for the other tenant would come
	server.Clock.Advance(time.Minute)
	changedAt := server.Clock.Now().Add(-time.Second)
	server.A.Customer("Ayu")
	assert.True(t, stream.next().Get("data.tenantChanged").Time().After(changedAt))
}

func TestAFilteredStreamIsKeptAliveInABusyTenant(t *testing.T) {
	t.Parallel()
	shop, _ := webhookShop(t)
	stream := openStream(t, shop.Caller, `subscription { orderChanged(id: "ord_none") { id } }`)
	keptAlive := make(chan error, 1)
	go func() {
		_, err := stream.lines.Discard(len(":\n\n:\n\n"))
		keptAlive <- err
	}()
	apitest.Eventually(t, "a keep-alive comes", func() bool {
		shop.Customer("Sari")
		return len(keptAlive) > 0
	})
	require.NoError(t, <-keptAlive)
}

func TestARevokedStreamClosesWithoutAnEvent(t *testing.T) {
	t.Parallel()
	shop, _ := webhookShop(t)
	key, member := shop.KeyWith(models.RoleMember), shop.Admit("sari@example.com", models.RoleMember)
	keyID := shop.Do(`{ apiKeys { id key } }`).Data(`apiKeys.#(key=="` + key.Key + `").id`).Str
	for caller, revocation := range map[apitest.Caller]*apitest.Request{
		key:               shop.Request(`mutation($id: ID!) { apiKeyRevoke(id: $id) { id } }`, apitest.Vars{"id": keyID}),
		member.Unsigned(): member.Request(`mutation { memberLeave }`),
	} {
		stream := openStream(t, caller, everyOrderChange)
		stream.expect(placeTea(shop), "PENDING")
		revocation.Send().OK()
		order := placeTea(shop)
		last := stream.next()
		assert.Equal(t, "TENANT_UNAUTHORIZED", last.Get("errors.0.extensions.code").Str, last.Raw)
		assert.NotContains(t, last.Raw, order)
		assert.Equal(t, "\nevent: complete\ndata:\n\n", stream.rest())
	}
}

func TestStreamsAreCappedForEachTenant(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, apitest.Config{Flags: []string{"--max-subscriptions=2"}})
	first := openStream(t, server.A.Caller, everyOrderChange)
	openStream(t, server.A.KeyWith(models.RoleMember), everyOrderChange)
	refusal := streamRequest(server.A.Caller, everyOrderChange).Send().Refused(http.StatusTooManyRequests, "RATE_LIMITED")
	assert.NotEmpty(t, refusal.Header.Get("Retry-After"))
	openStream(t, server.B.Caller, everyOrderChange)

	require.NoError(t, first.body.Close())
	apitest.Eventually(t, "the place is free", func() bool { return tryStream(t, streamRequest(server.A.Caller, everyOrderChange)) != nil })
}

func TestAQueryOrALastingRefusalIsAStreamOfOneMessage(t *testing.T) {
	t.Parallel()
	shop, _ := webhookShop(t)
	onlyMessage := func(request *apitest.Request) gjson.Result {
		stream := tryStream(t, request)
		require.NotNil(t, stream, "%s", request.Body)
		message := stream.next()
		assert.Equal(t, "\nevent: complete\ndata:\n\n", stream.rest())
		return message
	}
	assert.JSONEq(t, `{"data":{"tenant":{"slug":"shop-a"}}}`, onlyMessage(streamRequest(shop.Caller, ownSlug)).Raw)
	for request, code := range map[*apitest.Request]string{
		streamRequest(shop.Caller, apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1))):      "BAD_REQUEST",
		streamRequest(shop.Caller, `subscription { a: orderChanged { id } b: orderChanged { id } }`): "BAD_REQUEST",
		streamRequest(shop.Caller, `subscription { orderChanged @skip(if: true) { id } }`):           "BAD_REQUEST",
		streamRequest(shop.Caller, `subscription { orderChanged { nothing } }`):                      "GRAPHQL_VALIDATION_FAILED",
		streamRequest(shop.Caller, `subscription { __typename }`):                                    "GRAPHQL_VALIDATION_FAILED",
		streamRequest(shop.Server.Operator(), everyOrderChange):                                      "FORBIDDEN",
	} {
		assert.Equal(t, code, onlyMessage(request).Get("errors.0.extensions.code").Str, "%s", request.Body)
	}
	assert.Zero(t, shop.Count("orders"))

	streamRequest(shop.Server.Anonymous(), everyOrderChange).Send().Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	shop.Do(everyOrderChange).Refused(http.StatusBadRequest, "BAD_REQUEST")
}

func TestAReaderThatNeverReadsBlocksNoWriteAndNoOtherStream(t *testing.T) {
	t.Parallel()
	shop, _ := webhookShop(t)
	var fields strings.Builder
	for i := range 200 {
		fmt.Fprintf(&fields, "n%d: note ", i)
	}
	// Sixteen megabytes in all, which is more than the sockets hold.
	openStream(t, shop.Caller, "subscription { orderChanged { "+fields.String()+"} }")
	attentive := openStream(t, shop.Caller, everyOrderChange)
	order := apitest.Vars{"input": apitest.Vars{"items": []apitest.Vars{apitest.Line("TEA", 1)}, "note": strings.Repeat("n", 1000)}}
	var ids []string
	for range 80 {
		ids = append(ids, shop.Do(apitest.PlaceOrder, order).Data("orderCreate.id").Str)
	}
	for _, id := range ids {
		attentive.expect(id, "PENDING")
	}
}

func TestAGentleStopEndsStreamsSoThatClientsReconnect(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	stream := openStream(t, server.A.Caller, everyOrderChange)
	server.Stop()
	assert.NotContains(t, stream.rest(), "event:")
}

func TestLargeMessagesOnManyStreamsLeaveTheirTenantRoom(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t, apitest.Config{Flags: []string{"--rate-limit=100000"}}).A
	shop.Product("TEA", 100, 10_000)
	order := shop.Order(teaLines(2000)...)
	var streams []*orderStream
	for range 16 {
		streams = append(streams, openStream(t, shop.Caller, `subscription { orderChanged { items { id sku name quantity unitPrice total productId } } }`))
	}
	// Each message costs over 14,000, so together they are more than the burst.
	shop.Move(order, "orderMarkPaid")
	for _, stream := range streams {
		assert.Len(t, stream.next().Get("data.orderChanged.items").Array(), 2000)
		shop.Do(`{ tenant { id } }`).OK()
	}
}
