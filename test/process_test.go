package test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestSIGTERMFinishesTheRequestInFlight(t *testing.T) {
	t.Parallel()
	installation := apitest.Install(t)
	server := installation.Spawn()
	server.A.Product("TEA", 1000, 5)

	// The server asks for the body only from inside the handler, so by then the request is in flight.
	order := server.A.Request(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1)))
	request, ended := order.Build(), make(chan error, 1)
	request.Header.Set("Expect", "100-continue")
	request.Body = io.NopCloser(io.MultiReader(readHook(func() {
		go func() { ended <- server.End(syscall.SIGTERM) }()
		apitest.Eventually(t, "the server stops listening", func() bool {
			connection, err := net.Dial("tcp", strings.TrimPrefix(server.URL, "http://"))
			return err != nil || connection.Close() != nil
		})
	}), request.Body))
	response, err := (&http.Transport{ExpectContinueTimeout: apitest.Patience}).RoundTrip(request)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)

	assert.Contains(t, string(body), `"number":1`)
	assert.NoError(t, <-ended)
	assert.Equal(t, 4, installation.Serve().A.Stock("TEA"))
}

// readHook is an empty reader that runs when it is read.
type readHook func()

func (hook readHook) Read([]byte) (int, error) {
	hook()
	return 0, io.EOF
}

func TestSixtyFourWritersNeverMeetALock(t *testing.T) {
	t.Parallel()
	const writers, each = 64, 4
	server := apitest.Start(t)
	shops := []*apitest.Shop{server.A, server.B}
	for _, shop := range shops {
		shop.Product("TEA", 1000, 1000)
	}

	numbers := apitest.Together(writers, func(i int) (got []string) {
		for range each {
			answer := shops[i%2].Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1)))
			assert.Empty(t, answer.Code(), answer.Body)
			got = append(got, fmt.Sprint(i%2, "/", answer.Get("data.orderCreate.number")))
		}
		return got
	})

	var got, want []string
	for i := range writers * each {
		got, want = append(got, numbers[i/each][i%each]), append(want, fmt.Sprint(i%2, "/", i/2+1))
	}
	assert.ElementsMatch(t, want, got, "each tenant's order numbers have no gap and no repeat")
	for _, shop := range shops {
		assert.Equal(t, 1000-writers*each/2, shop.Stock("TEA"))
	}
}
