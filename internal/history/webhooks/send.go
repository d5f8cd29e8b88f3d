package webhooks

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/tracing"
	"github.com/niaga-api/niaga/models"
)

// target is an endpoint with its secrets opened.
type target struct {
	url     string
	signers []*standardwebhooks.Webhook
	// keySecret is nil unless the endpoint is tied to an API key that is not revoked.
	keySecret []byte
}

func openTarget(ctx context.Context, endpoint *models.WebhookEndpoint) (*target, error) {
	current, err := store.MasterKey(ctx).Open(endpoint.ID, endpoint.SealedSecret)
	if err != nil {
		return nil, err
	}
	old, err := oldSecretsOf(endpoint).Working(store.MasterKey(ctx), store.Now(ctx))
	if err != nil {
		return nil, err
	}
	opened := &target{url: endpoint.URL}
	for _, secret := range append([]string{string(current)}, old...) {
		signer, err := standardwebhooks.NewWebhook(secret)
		if err != nil {
			return nil, err
		}
		opened.signers = append(opened.signers, signer)
	}
	if endpoint.APIKeyID == nil {
		return opened, nil
	}
	key, err := identity.APIKey(ctx, *endpoint.APIKeyID)
	if err == nil && key.RevokedAt == nil {
		opened.keySecret, err = store.MasterKey(ctx).Open(key.ID, key.SealedSecret)
	}
	return opened, err
}

func (t *target) request(ctx context.Context, event *models.Event, now time.Time) (*http.Request, error) {
	body, err := models.EncodeJSON(event)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, t.url, strings.NewReader(string(body)))
	if err != nil {
		return nil, err
	}
	signatures := make([]string, len(t.signers))
	for i, signer := range t.signers {
		if signatures[i], err = signer.Sign(event.ID, now, []byte(body)); err != nil {
			return nil, err
		}
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Niaga")
	request.Header.Set(standardwebhooks.HeaderWebhookID, event.ID)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, strings.Join(signatures, " "))
	if t.keySecret != nil {
		mac := hmac.New(sha256.New, t.keySecret)
		mac.Write([]byte(body))
		request.Header.Set("X-Signature", hex.EncodeToString(mac.Sum(nil)))
	}
	// Lets net/http resend at once when an idle connection turns out to be closed. It is not sent.
	request.Header["Idempotency-Key"] = nil
	return request, nil
}

// outcome is how one attempt went. The answer's body is never kept, so an endpoint cannot be used to read a page.
type outcome struct {
	status     *int
	problem    *string
	retryAfter time.Duration
}

func (t *target) send(ctx context.Context, client *http.Client, event *models.Event, now time.Time) outcome {
	request, err := t.request(ctx, event, now)
	if err != nil {
		return outcome{problem: describe(err)}
	}
	// The span has nothing of the URL, since even its host can be a secret.
	span := tracing.Call(ctx, "webhook")
	defer span.End()
	span.Set("niaga.event.id", event.ID)
	span.Set("niaga.event.type", event.Type)
	response, err := client.Do(request)
	span.SetAnswer(response, err)
	if err != nil {
		return outcome{problem: describe(err)}
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 4<<10) // lets the connection be used again
	result := outcome{status: &response.StatusCode, retryAfter: retryAfter(response.Header.Get("Retry-After"), now)}
	if response.StatusCode/100 != 2 {
		result.problem = new(fmt.Sprintf("the endpoint answered %d %s", response.StatusCode, http.StatusText(response.StatusCode)))
	}
	return result
}

func describe(err error) *string {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		if err = failed.Err; failed.Timeout() {
			err = fmt.Errorf("no answer within %s", sendTimeout)
		}
	}
	if errors.Is(err, errPrivateAddress) {
		err = errPrivateAddress // without what the name resolved to
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the endpoint closed the connection without an answer")
	}
	// The error can quote the endpoint's bytes, and PostgreSQL takes only clean text.
	return new(fmt.Sprintf("%.300s", strings.ToValidUTF8(strings.ReplaceAll(err.Error(), "\x00", ""), "")))
}

func retryAfter(header string, now time.Time) time.Duration {
	if date, err := http.ParseTime(header); err == nil {
		return date.Sub(now)
	}
	seconds, _ := strconv.ParseUint(header, 10, 31) // unreadable is 0, and too large is the most
	return time.Duration(seconds) * time.Second
}
