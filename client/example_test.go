package client_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/niaga-api/niaga/client"
)

func Example() {
	// This stands in for a Niaga server.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"data":{"customerCreate":{"id":"cus_1"}}}`)
	}))
	defer server.Close()

	niaga := client.New(server.URL, "pk_example", "sk_example")

	// With a key from our own data, even running this twice makes one customer.
	ctx := client.WithIdempotencyKey(context.Background(), "signup-1001")
	resp, err := niaga.Do(ctx,
		`mutation($name: String!, $email: String!) { customerCreate(input: {name: $name, email: $email}) { id } }`,
		map[string]any{"name": "Ayu", "email": "ayu@example.com"})

	var refusal client.Error
	switch {
	case errors.As(err, &refusal):
		fmt.Println("refused:", refusal.Code)
	case err != nil:
		fmt.Println("no answer; call again with the same key:", err)
	default:
		fmt.Println(string(resp.Data))
	}
	// Output: {"customerCreate":{"id":"cus_1"}}
}

func ExampleVerifyWebhook() {
	const secret = "whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8="

	receive := func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 2<<20))
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		event, err := client.VerifyWebhook(secret, r.Header, body)
		if err != nil {
			fmt.Println("refused")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		fmt.Println(event.ID, event.Type, string(event.Data))
	}

	const paid = `{"id":"evt_1","type":"order.paid","data":{"number":8}}`
	receive(httptest.NewRecorder(), delivery(secret, "evt_1", paid))
	receive(httptest.NewRecorder(), delivery("whsec_Zm9yZ2Vk", "evt_1", paid))
	// Output:
	// evt_1 order.paid {"number":8}
	// refused
}

// delivery stands in for a Niaga server that sends a webhook.
func delivery(secret, id, body string) *http.Request {
	signer, err := standardwebhooks.NewWebhook(secret)
	if err != nil {
		panic(err)
	}
	now := time.Now()
	signature, err := signer.Sign(id, now, []byte(body))
	if err != nil {
		panic(err)
	}
	req := httptest.NewRequest(http.MethodPost, "/webhooks", strings.NewReader(body))
	req.Header.Set("webhook-id", id)
	req.Header.Set("webhook-timestamp", strconv.FormatInt(now.Unix(), 10))
	req.Header.Set("webhook-signature", signature)
	return req
}
