package signature_test

import (
	"crypto/sha256"
	"encoding/hex"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/internal/access/signature"
)

func TestSignMatchesKnownVectors(t *testing.T) {
	const mutation = `{"query":"mutation{customerCreate(input:{name:\"Ayu\",email:\"ayu@example.com\"}){id}}"}`
	tests := map[string]struct{ method, target, body, key, want string }{
		"five lines": {
			method: "POST", target: "/graphql", body: mutation, key: "order-1001",
			want: "47c972427d8a6931afe0969c190ee0541e11c3c72c1de514d3d67af032239298",
		},
		"four lines": {
			method: "POST", target: "/graphql", body: mutation,
			want: "f72071f22a1ab7a3ed2b271a7d95435cc440cc9aa3652600003b8029dac8ff2b",
		},
		"query string and no body": {
			method: "GET", target: "/graphql?query=%7Btenant%7Bslug%7D%7D",
			want: "c39fcb4ed4a71eb42dddbaa0db4c5a9f34399bced044e5ca6e0ad64afb519ca1",
		},
		"lower-case method": {
			method: "post", target: "/graphql", body: mutation,
			want: "f72071f22a1ab7a3ed2b271a7d95435cc440cc9aa3652600003b8029dac8ff2b",
		},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			message := signature.Message{
				Method:         tt.method,
				Target:         tt.target,
				Timestamp:      "2026-07-24T08:30:00Z",
				BodyDigest:     sha256.Sum256([]byte(tt.body)),
				IdempotencyKey: tt.key,
			}
			assert.Equal(t, tt.want, hex.EncodeToString(message.Sign("sk_test_0123456789abcdef")))
		})
	}
}
