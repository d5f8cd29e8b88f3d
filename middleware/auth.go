package middleware

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/access/signature"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

// timestampWindow is how far a request's time may be from the server's, either way.
const timestampWindow = 300 * time.Second

// bindingCost is below that of any mutation, so one that runs pays nothing more.
const bindingCost = 40

// Authenticator turns a credential into a caller. The tenant's slug may be empty.
type Authenticator interface {
	BySession(ctx context.Context, token, tenantSlug string) (*models.Caller, error)
	ByKey(ctx context.Context, key, tenantSlug string, signedWith func(secret string) bool) (*models.Caller, error)
}

// signedRequest is what auth learned from a signature, for the plugins that guard mutations.
type signedRequest struct {
	signature  []byte
	bodyDigest [sha256.Size]byte
	validUntil time.Time
	// idempotencyKey is empty if the request has none and its route implies none, or if keyProblem says what is wrong with it.
	idempotencyKey string
	keyProblem     error
	coversKey      bool
}

type signedRequestKey struct{}

// signedRequestFrom returns nil for a request with only a bearer token.
func signedRequestFrom(ctx context.Context) *signedRequest {
	signed, _ := ctx.Value(signedRequestKey{}).(*signedRequest)
	return signed
}

func auth(config Config) Plugin {
	return Plugin{
		Name: "auth",
		HTTP: httpStage(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			switch requests.PolicyOf(r).Callers {
			case requests.Anyone:
				next.ServeHTTP(w, r)
			case requests.Buyers:
				admitBuyer(w, r, next, config)
			default:
				authenticate, signed, err := readCredential(r, config)
				serveAs(w, r, next, authenticate, signed, err)
			}
		}),
		Operation: operationStage(func(ctx context.Context, operation *Operation, next OperationHandler) (*Result, error) {
			if operation.Kind == Mutation {
				if err := bindSignature(ctx, config); err != nil {
					return nil, err
				}
			}
			return next(ctx, operation)
		}),
	}
}

// serveAs goes on as the holder of a credential, unless reading that has failed.
func serveAs(w http.ResponseWriter, r *http.Request, next http.Handler, authenticate credential, signed *signedRequest, err error) {
	seen := requests.From(r.Context())
	if err == nil {
		seen.Caller, err = authenticate(r.Context())
	}
	if err != nil {
		seen.Caller = nil
		Fail(w, r, err)
		return
	}
	seen.Reauthenticate = authenticate
	ctx := context.WithValue(models.WithCaller(r.Context(), seen.Caller), signedRequestKey{}, signed)
	next.ServeHTTP(w, r.WithContext(ctx))
}

// bindSignature ties a four-line signature to its idempotency key. That must come before a refusal
// that the caller will retry, or whoever saw the refused request could send it too, under a new key.
func bindSignature(ctx context.Context, config Config) error {
	signed := signedRequestFrom(ctx)
	if signed == nil || signed.idempotencyKey == "" || signed.coversKey || models.CallerFrom(ctx).ReadOnly {
		return nil
	}
	if models.CallerFrom(ctx).Buyer { // the rate limit may yet refuse the mutation, and a stranger must not get this write for nothing
		requests.From(ctx).Bill.Add(bindingCost)
	}
	ctx, cancel := context.WithTimeout(ctx, config.OperationTimeout)
	defer cancel()
	return config.Idempotency.Bind(ctx, signed.signature, signed.idempotencyKey, signed.validUntil)
}

// credential finds out who holds it, at the time of asking.
type credential func(context.Context) (*models.Caller, error)

// readCredential prefers a signature to a bearer token.
func readCredential(r *http.Request, config Config) (credential, *signedRequest, error) {
	tenantSlug := r.URL.Query().Get("tenant")
	if hasSignature(r) {
		return readSignature(r, config, func(ctx context.Context, key string, signedWith func(string) bool) (*models.Caller, error) {
			return config.Authenticator.ByKey(ctx, key, tenantSlug, signedWith)
		})
	}
	token := requests.BearerToken(r)
	if token == "" {
		return nil, nil, models.Errorf(models.CodeUnauthorized, "sign the request, or send a bearer token from /auth/login")
	}
	return func(ctx context.Context) (*models.Caller, error) {
		return config.Authenticator.BySession(ctx, token, tenantSlug)
	}, nil, nil
}

func hasSignature(r *http.Request) bool {
	return r.Header.Get(signature.KeyHeader) != "" || r.Header.Get(signature.SignatureHeader) != ""
}

// keyHolder finds who has a key, if its secret made the signature.
type keyHolder func(ctx context.Context, key string, signedWith func(secret string) bool) (*models.Caller, error)

func readSignature(r *http.Request, config Config, holder keyHolder) (credential, *signedRequest, error) {
	for _, name := range []string{signature.KeyHeader, signature.TimestampHeader, signature.SignatureHeader} {
		if r.Header.Get(name) == "" {
			return nil, nil, models.Errorf(models.CodeUnauthorized, "a signed request needs the header %s", name)
		}
	}
	timestamp := r.Header.Get(signature.TimestampHeader)
	sent, err := checkTimestamp(timestamp, config.Clock())
	if err != nil {
		return nil, nil, err
	}
	body, err := requests.Body(r)
	if err != nil {
		return nil, nil, err
	}
	signed := &signedRequest{bodyDigest: sha256.Sum256(body), validUntil: sent.Add(timestampWindow)}
	if decoded, err := hex.DecodeString(r.Header.Get(signature.SignatureHeader)); err == nil {
		signed.signature = decoded
	}
	signed.idempotencyKey, signed.keyProblem = signature.IdempotencyKey(r.Header)

	fourLines := signature.Message{Method: r.Method, Target: r.URL.RequestURI(), Timestamp: timestamp, BodyDigest: signed.bodyDigest}
	fiveLines := fourLines
	// An unusable key still counts as signed, so that its sender hears about the key and not the signature.
	fiveLines.IdempotencyKey = cmp.Or(signed.idempotencyKey,
		r.Header.Get(signature.IdempotencyHeader), r.Header.Get(signature.StandardIdempotencyHeader))

	if signed.idempotencyKey == "" && signed.keyProblem == nil && requests.PolicyOf(r).KeyOptional {
		signed.idempotencyKey = impliedKey(signed.signature)
	}

	signedWith := func(secret string) bool {
		signed.coversKey = fiveLines.IdempotencyKey != "" && hmac.Equal(signed.signature, fiveLines.Sign(secret))
		return signed.coversKey || hmac.Equal(signed.signature, fourLines.Sign(secret))
	}
	return func(ctx context.Context) (*models.Caller, error) {
		return holder(ctx, r.Header.Get(signature.KeyHeader), signedWith)
	}, signed, nil
}

// impliedKey stands in for a key that was left out. The signature is bound to it as to any other, so the
// request cannot be sent again with a key added. No key that a caller sends can hold a tab.
func impliedKey(signature []byte) string { return "signature\t" + hex.EncodeToString(signature) }

func checkTimestamp(text string, now time.Time) (time.Time, error) {
	// RFC 3339 allows a lower-case t and z, and Go's parser does not.
	sent, err := time.Parse(time.RFC3339Nano, strings.ToUpper(text))
	if err != nil || now.Sub(sent).Abs() > timestampWindow {
		return sent, models.Errorf(models.CodeTimestampExpired, "%s must be an RFC 3339 time within %.0f seconds of the server's, which is %s",
			signature.TimestampHeader, timestampWindow.Seconds(), now.UTC().Format(time.RFC3339))
	}
	return sent, nil
}
