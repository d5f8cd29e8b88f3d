package audit

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

// hashFormat names the byte format below, which docs/audit.md specifies. Stored hashes depend
// on it: a change needs a new name, with this one kept for old entries.
const hashFormat = "niaga-audit-v1"

// hash is the SHA-256 of the entry's fields as netstrings. The first entry's previous hash is empty.
func hash(previousHash string, entry *models.AuditEntry, beforeDigest, afterDigest string) string {
	message := make([]byte, 0, 512)
	for _, field := range []string{
		hashFormat,
		previousHash,
		entry.TenantID,
		strconv.FormatInt(entry.Sequence, 10),
		entry.ID,
		entry.Action,
		entry.EntityType,
		entry.EntityID,
		string(entry.Actor.Kind),
		input.OrZero(entry.Actor.ID),
		entry.Actor.Label,
		input.OrZero(entry.RequestID),
		strconv.FormatInt(int64(entry.OccurredAt), 10),
		beforeDigest,
		afterDigest,
	} {
		message = strconv.AppendInt(message, int64(len(field)), 10)
		message = append(append(append(message, ':'), field...), ',')
	}
	return hexDigest(message)
}

func snapshotDigest(snapshot *models.JSON) string {
	if snapshot == nil {
		return ""
	}
	return hexDigest([]byte(*snapshot))
}

func hexDigest(content []byte) string {
	digest := sha256.Sum256(content)
	return hex.EncodeToString(digest[:])
}
