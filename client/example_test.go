package client_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"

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
