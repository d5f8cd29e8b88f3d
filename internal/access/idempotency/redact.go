package idempotency

import (
	"bytes"
	"context"

	"github.com/niaga-api/niaga/internal/store"
)

var (
	selectAnswers = store.MustSQL(`SELECT idempotency_key, id, sealed_response FROM idempotency_records WHERE tenant_id = $1 AND sealed_response IS NOT NULL`)
	updateAnswer  = store.MustSQL(`UPDATE idempotency_records SET sealed_response = $3 WHERE tenant_id = $1 AND idempotency_key = $2`)
)

// Redact rewrites the tenant's stored answers. Deleting one would let a retry of its mutation run again.
func Redact(ctx context.Context, rewrite func(answer []byte) []byte) error {
	masterKey, resealed := store.MasterKey(ctx), map[string][]byte{}
	err := selectAnswers.Each(ctx, func(row store.Row) error {
		var key, id string
		var sealed []byte
		if err := row.Scan(&key, &id, &sealed); err != nil {
			return err
		}
		answer, err := masterKey.Open(id, sealed)
		if rewritten := rewrite(answer); !bytes.Equal(rewritten, answer) {
			resealed[key] = masterKey.Seal(id, rewritten)
		}
		return err
	})
	for key, sealed := range resealed {
		updateAnswer.Queue(ctx, key, sealed)
	}
	return err
}
