// Package wire is the plumbing that the built-in gateways share: one careful HTTP call, exact
// amounts, and the rules for telling a refusal from an unknown outcome.
package wire

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/tracing"
)

const maxAnswerBytes = 1 << 20

// A redirect would carry the key to an address that the operator did not choose.
var client = &http.Client{
	Timeout:       time.Minute,
	Transport:     tracing.GatewayTransport{},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// API is a JSON API that takes a key as the user name of Basic authentication.
type API struct {
	BaseURL, Key string
	// BareKey makes the key the whole Authorization header instead.
	BareKey bool
}

// Call returns the HTTP status and the body. The payload may be nil, and the idempotency key empty.
func (a API) Call(ctx context.Context, method, path, idempotencyKey string, payload any) (int, []byte, error) {
	var body []byte
	if payload != nil {
		var err error
		if body, err = json.Marshal(payload); err != nil {
			return 0, nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimRight(a.BaseURL, "/")+path, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	request.SetBasicAuth(a.Key, "")
	if a.BareKey {
		request.Header.Set("Authorization", a.Key)
	}
	request.Header.Set("Accept", "application/json")
	request.Header.Set("Content-Type", "application/json")
	if idempotencyKey != "" {
		request.Header.Set("Idempotency-Key", idempotencyKey)
	}
	response, err := client.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes+1))
	if err != nil {
		return 0, nil, fmt.Errorf("read the gateway's answer: %w", err)
	}
	if len(answer) > maxAnswerBytes {
		return 0, nil, fmt.Errorf("the gateway's answer is over %d bytes", maxAnswerBytes)
	}
	return response.StatusCode, answer, nil
}

// Quote makes a provider's words fit for an error: short, and without the key, which a provider may echo.
func (a API) Quote(words string) string {
	if a.Key != "" {
		words = strings.NewReplacer(a.Key, "[key]", base64.StdEncoding.EncodeToString([]byte(a.Key+":")), "[key]").Replace(words)
	}
	return Clip(words, 300)
}

// Clip keeps the first characters of a text.
func Clip(text string, characters int) string {
	runes := []rune(text)
	return string(runes[:min(len(runes), characters)])
}
