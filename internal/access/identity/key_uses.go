package identity

import (
	"context"
	"sync"
	"time"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// lastUsedPrecision is how old lastUsedAt may grow before a use is worth a write.
const lastUsedPrecision = time.Minute

// keyUses holds uses in memory until SaveKeyUses, so that a request never writes one.
type keyUses struct{ unsaved sync.Map }

type keyInTenant struct{ tenantID, keyID string }

func (u *keyUses) note(key *models.APIKey, now models.Time) {
	if key.LastUsedAt == nil || now > key.LastUsedAt.Add(lastUsedPrecision) {
		u.unsaved.Store(keyInTenant{key.TenantID, key.ID}, now)
	}
}

// SaveKeyUses writes lastUsedAt for the keys that need it.
func (s *Service) SaveKeyUses(ctx context.Context) (err error) {
	s.keyUses.unsaved.Range(func(used, when any) bool {
		key := used.(keyInTenant)
		err = s.store.Write(ctx, key.tenantID, func(ctx context.Context) error {
			behind := store.Scoped(ctx).Where("id = ? AND (last_used_at IS NULL OR last_used_at < ?)", key.keyID, when)
			store.UpdateAll[models.APIKey](behind, "last_used_at", when)
			return nil
		})
		if err == nil {
			s.keyUses.unsaved.Delete(used)
		}
		return err == nil
	})
	return err
}
