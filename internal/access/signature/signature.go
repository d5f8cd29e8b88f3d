// Package signature defines how a request is signed. The server and the Go
// client share it, so that they cannot disagree about the signed bytes.
package signature

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// The headers of a signed request.
const (
	KeyHeader                 = "X-Tenant-Key"
	TimestampHeader           = "X-Timestamp"
	SignatureHeader           = "X-Signature"
	IdempotencyHeader         = "X-Idempotency-Key"
	StandardIdempotencyHeader = "Idempotency-Key"
)

// Message is the part of a request that a signature covers.
type Message struct {
	Method string
	// Target is the path, with "?query" exactly as sent when there is one.
	Target string
	// Timestamp is the text of TimestampHeader, not reformatted.
	Timestamp string
	// BodyDigest is the SHA-256 of the raw body.
	BodyDigest [32]byte
	// IdempotencyKey is the key without quotes. Empty gives the four-line form.
	IdempotencyKey string
}

// Sign returns the raw HMAC-SHA256 of the message, keyed with the secret's
// whole text. SignatureHeader carries it in hex; compare it with hmac.Equal.
func (m Message) Sign(secret string) []byte {
	lines := []string{strings.ToUpper(m.Method), m.Target, m.Timestamp, hex.EncodeToString(m.BodyDigest[:])}
	if m.IdempotencyKey != "" {
		lines = append(lines, m.IdempotencyKey)
	}
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(strings.Join(lines, "\n")))
	return mac.Sum(nil)
}
