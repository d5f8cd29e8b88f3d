package host

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const keyLife = 30 * 24 * time.Hour

// write marks a key as used. Its id is a digest, since the key may be a stranger's text of any length.
type write struct {
	TenantID, ID string
	CreatedAt    models.Time `gorm:"autoCreateTime:false"`
}

func (write) TableName() string { return "extension_writes" }

// Write runs work in a transaction, unless one with the same key has committed.
func Write(ctx context.Context, key string, work func(context.Context) error) error {
	r, err := writerFrom(ctx)
	switch {
	case err != nil:
		return err
	case key == "":
		return errors.New("extension: Write needs a key, or a retry would do its work twice")
	case store.InTransaction(ctx) || r.inWrite.Swap(true):
		return errors.New("extension: Write is for routes and AfterCommit handlers, one at a time, and this code is in a transaction already")
	}
	defer r.inWrite.Store(false)
	id := fmt.Sprintf("%x", sha256.Sum256([]byte(r.Place+"\n"+key)))
	return r.Store.WriteAsCaller(ctx, func(ctx context.Context) error {
		if earlier, err := store.ByID[write](ctx, id); earlier != nil || err != nil {
			return err
		}
		store.Insert(ctx, &write{ID: id, CreatedAt: store.Now(ctx)})
		ctx, end := Begin(ctx, r.Host)
		defer end()
		return work(ctx)
	})
}

var deleteOldKeys = store.MustSQL(`DELETE FROM extension_writes WHERE tenant_id = $1 AND created_at <= (
	SELECT MAX(created_at) FROM (SELECT created_at FROM extension_writes WHERE tenant_id = $1 AND created_at < $2 ORDER BY created_at LIMIT $3) AS oldest)`)

// ForgetOldKeys is a chore.
func ForgetOldKeys(ctx context.Context, database *store.Store) error {
	_, err := database.DeleteOlderThan(ctx, deleteOldKeys, keyLife)
	return err
}
