package test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/internal/testing/pgtemp"
)

// needPrograms skips the test if one is missing, except in CI, which must run everything.
func needPrograms(t *testing.T, names ...string) {
	t.Helper()
	for _, name := range names {
		_, err := exec.LookPath(name)
		if err == nil && name == "php" {
			err = exec.Command("php", "--ri", "curl").Run()
			name = "php with its curl extension"
		}
		if err != nil && os.Getenv("CI") == "" {
			t.Skipf("%s is not installed", name)
		}
		require.NoError(t, err, "CI needs %s", name)
	}
}

func freeLoopbackAddress(t *testing.T) string {
	port, err := pgtemp.FreePort()
	require.NoError(t, err)
	return fmt.Sprint("127.0.0.1:", port)
}

// awkwardText breaks a program that pastes it into JSON, a header or a shell command.
const awkwardText = `"é\n' $HOME %s`

// orderProgram is an example, with a shop that has ten of awkwardText in stock.
type orderProgram struct {
	t       *testing.T
	command []string
	shop    *apitest.Shop
}

func onEachOrderProgram(t *testing.T, test func(*testing.T, orderProgram)) {
	t.Parallel()
	for file, programs := range map[string][]string{
		"php/order.php":   {"php"},
		"python/order.py": {"python3"},
		"shell/order.sh":  {"sh", "curl", "openssl", "jq"},
	} {
		t.Run(programs[0], func(t *testing.T) {
			t.Parallel()
			needPrograms(t, programs...)
			shop := apitest.Start(t).A
			shop.Product(awkwardText, 100, 10)
			test(t, orderProgram{t, []string{programs[0], "../examples/" + file}, shop})
			assert.Zero(t, shop.Server.B.Count("orders"))
		})
	}
}

func (p orderProgram) run(url, reference, quantity string) (stdout, stderr string, err error) {
	ctx, cancel := context.WithTimeout(p.t.Context(), apitest.Patience)
	defer cancel()
	command := exec.CommandContext(ctx, p.command[0], p.command[1], reference, awkwardText, quantity)
	command.Env = append(os.Environ(), "NIAGA_URL="+url, "NIAGA_KEY="+p.shop.Key, "NIAGA_SECRET="+p.shop.Secret)
	var out, notes strings.Builder
	command.Stdout, command.Stderr = &out, &notes
	err = command.Run()
	return out.String(), notes.String(), err
}

func (p orderProgram) places(url, reference string) gjson.Result {
	p.t.Helper()
	stdout, stderr, err := p.run(url, reference, "2")
	require.NoError(p.t, err, stderr)
	require.True(p.t, gjson.Valid(stdout), stdout)
	return gjson.Parse(stdout)
}

func (p orderProgram) fails(url, reference, quantity, says string) {
	p.t.Helper()
	stdout, stderr, err := p.run(url, reference, quantity)
	assert.EqualError(p.t, err, "exit status 1")
	assert.Contains(p.t, stderr, says)
	assert.Empty(p.t, stdout)
}

func TestAnExamplePlacesOneOrderForEachReference(t *testing.T) {
	onEachOrderProgram(t, func(t *testing.T, program orderProgram) {
		shop := program.shop
		first := program.places(shop.Server.URL, awkwardText)
		assert.Equal(t, `[1,"PENDING",200]`, first.Get("[number,status,total]").Raw)
		assert.Equal(t, awkwardText, gjson.Get(shop.OrderFields(first.Get("id").Str, "externalId"), "externalId").Str)

		assert.Equal(t, first.Raw, program.places(shop.Server.URL+"/", awkwardText).Raw)
		assert.Equal(t, 1, shop.Count("orders"))

		assert.EqualValues(t, 2, program.places(shop.Server.URL, "another").Get("number").Int())
		assert.Equal(t, 6, shop.Stock(awkwardText))
	})
}

func TestAnExampleRetriesWithoutOrderingTwice(t *testing.T) {
	onEachOrderProgram(t, func(t *testing.T, program orderProgram) {
		const inUse = `{"errors":[{"message":"wait","extensions":{"code":"IDEMPOTENCY_KEY_IN_USE"}}]}`
		cases := []struct {
			mishap mishap
			wait   time.Duration
		}{
			{loseAnswer, time.Second},
			{turnAway(http.StatusServiceUnavailable, "3", "<html>down</html>"), 3 * time.Second},
			{turnAway(http.StatusConflict, "1", inUse), time.Second},
		}
		for i, c := range cases {
			proxy := newFlakyProxy(t, program.shop.Server, c.mishap)
			assert.EqualValues(t, i+1, program.places(proxy.url, fmt.Sprint("cart-", i)).Get("number").Int())
			attempts := proxy.requireAttempts(t, 2)
			assert.GreaterOrEqual(t, attempts[1].at.Sub(attempts[0].at), c.wait)
			assert.Equal(t, i+1, program.shop.Count("orders"))
		}
	})
}

func TestAnExampleFailsWithTheErrorAndDoesNotRetryIt(t *testing.T) {
	onEachOrderProgram(t, func(t *testing.T, program orderProgram) {
		shop := program.shop
		failsAtOnce := func(quantity, says string, mishaps ...mishap) {
			proxy := newFlakyProxy(t, shop.Server, mishaps...)
			program.fails(proxy.url, "cart-1", quantity, says)
			proxy.requireAttempts(t, 1)
		}
		tooMany := shop.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line(awkwardText, 99)))
		failsAtOnce("99", "INSUFFICIENT_STOCK: "+tooMany.Get("errors.0.message").Str)
		failsAtOnce("1", "NO_ANSWER: HTTP 503", turnAway(http.StatusServiceUnavailable, "3600", "down for an hour"))
		program.fails(shop.Server.URL, "cart-1", "two", "usage:")
		assert.Zero(t, shop.Count("orders"))

		program.places(shop.Server.URL, "cart-1")
		failsAtOnce("1", "IDEMPOTENCY_KEY_CONFLICT: ")
		assert.Equal(t, 1, shop.Count("orders"))
	})
}

// phpReceiver is examples/php/webhook.php under PHP's own server.
type phpReceiver struct {
	t   *testing.T
	url string
	log *apitest.Buffer
}

func startPHPReceiver(t *testing.T, secret string) phpReceiver {
	address := freeLoopbackAddress(t)
	receiver := phpReceiver{t, "http://" + address, &apitest.Buffer{}}
	command := exec.CommandContext(t.Context(), "php", "-S", address, "../examples/php/webhook.php")
	command.Env = append(os.Environ(), "NIAGA_WEBHOOK_SECRET="+secret, "NIAGA_HANDLED_DIR="+t.TempDir())
	command.Stderr = receiver.log
	require.NoError(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() })
	receiver.awaitLog("started")
	return receiver
}

func (r phpReceiver) awaitLog(text string) {
	r.t.Helper()
	apitest.Eventually(r.t, "PHP logs "+text, func() bool { return strings.Contains(r.log.String(), text) })
}

func (r phpReceiver) status(webhook apitest.Webhook) int {
	request, err := http.NewRequest(http.MethodPost, r.url, strings.NewReader(webhook.Body))
	require.NoError(r.t, err)
	request.Header = webhook.Header
	response, err := http.DefaultClient.Do(request)
	require.NoError(r.t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func TestThePHPReceiverHandlesOnlyGenuineEventsAndEachOnce(t *testing.T) {
	t.Parallel()
	needPrograms(t, "php")
	sent := captureDeliveries(t)
	receiver := startPHPReceiver(t, sent.secret)

	for fault, webhook := range sent.untrusted {
		assert.Equal(t, http.StatusUnauthorized, receiver.status(webhook), fault)
	}
	for _, webhook := range []apitest.Webhook{sent.paid, sent.paid, sent.duringRotation} {
		assert.Equal(t, http.StatusNoContent, receiver.status(webhook))
	}
	receiver.awaitLog("handled webhook.test")
	assert.Contains(t, receiver.log.String(), "handled order.paid for order 1 ("+sent.paid.Get("id").Str)
	assert.Equal(t, 2, strings.Count(receiver.log.String(), "] handled "), receiver.log)

	assert.Equal(t, http.StatusNoContent, startPHPReceiver(t, sent.nextSecret).status(sent.duringRotation))
	assert.Equal(t, http.StatusInternalServerError, startPHPReceiver(t, "").status(sent.paid))
}
