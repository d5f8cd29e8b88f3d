package middleware

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/access/signature"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

// oneSecret admits whatever that secret signed.
type oneSecret struct {
	Authenticator
	secret string
}

func (a oneSecret) ByKey(_ context.Context, _, _ string, signedWith func(string) bool) (*models.Caller, error) {
	if !signedWith(a.secret) {
		return nil, models.Errorf(models.CodeInvalidSignature, "wrong")
	}
	return &models.Caller{}, nil
}

func FuzzSigningHeaders(f *testing.F) {
	const secret, timestamp, key = "sk_fuzz", "2026-07-24T08:30:00Z", "order-1001"
	now, _ := time.Parse(time.RFC3339, timestamp)
	message := signature.Message{Method: http.MethodPost, Target: "/graphql", Timestamp: timestamp, BodyDigest: sha256.Sum256(nil), IdempotencyKey: key}
	signed := hex.EncodeToString(message.Sign(secret))
	f.Add(timestamp, signed, key)
	f.Add(timestamp, strings.ToUpper(signed), `"`+key+`"`)
	f.Add(timestamp, signed+"0", key)
	f.Add(timestamp+"\n"+key, signed, "")
	f.Add("2026-07-24t15:30:00.5+07:00", "zz", "\n")

	f.Fuzz(func(t *testing.T, sentTimestamp, sentSignature, sentKey string) {
		request := httptest.NewRequestWithContext(requests.With(t.Context(), &requests.State{}), http.MethodPost, "/graphql", nil)
		request.Header = http.Header{
			signature.KeyHeader: {"pk_fuzz"}, signature.TimestampHeader: {sentTimestamp},
			signature.SignatureHeader: {sentSignature}, signature.IdempotencyHeader: {sentKey},
		}
		authenticate, read, err := readCredential(request, Config{Clock: func() time.Time { return now }, Authenticator: oneSecret{secret: secret}})
		if err == nil {
			_, err = authenticate(t.Context())
		}
		parsedKey, _ := signature.IdempotencyKey(request.Header)
		genuine := sentTimestamp == timestamp && strings.ToLower(sentSignature) == signed && parsedKey == key
		require.Equal(t, genuine, err == nil, err)
		require.True(t, !genuine || read.coversKey)
	})
}
