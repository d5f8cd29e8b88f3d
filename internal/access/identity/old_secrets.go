package identity

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	maxGraceSeconds = 7 * 24 * 60 * 60
	maxOldSecrets   = 20
)

// OldSecrets are those that rotations have replaced, as a key's or an endpoint's row holds them.
type OldSecrets struct {
	OwnerID string
	Sealed  []byte
	// ExpiresAt is when the last of them stops. It is nil, and not now, when none works: a replica's clock may be slow.
	ExpiresAt *models.Time
}

type oldSecret struct {
	Secret    string
	ExpiresAt models.Time
}

func (o OldSecrets) open(key *seal.Key, now models.Time) (working []oldSecret, _ error) {
	if o.ExpiresAt == nil || *o.ExpiresAt <= now {
		return nil, nil
	}
	plain, err := key.Open(o.OwnerID, o.Sealed)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(plain, []byte("[")) { // format 1 kept one bare secret
		return []oldSecret{{string(plain), *o.ExpiresAt}}, nil
	}
	err = json.Unmarshal(plain, &working)
	return slices.DeleteFunc(working, func(old oldSecret) bool { return old.ExpiresAt <= now }), err
}

// Working returns those that are still in their grace period.
func (o OldSecrets) Working(key *seal.Key, now models.Time) (secrets []string, _ error) {
	working, err := o.open(key, now)
	for _, old := range working {
		secrets = append(secrets, old.Secret)
	}
	return secrets, err
}

// With adds a secret that is being replaced. The others keep the time that they were promised,
// unless there is no grace, which is for a leak and ends them all.
func (o OldSecrets) With(ctx context.Context, sealedSecret []byte, graceSeconds int) (sealed []byte, expiresAt *models.Time, _ error) {
	if graceSeconds < 0 || graceSeconds > maxGraceSeconds {
		return nil, nil, models.Invalid("graceSeconds", "must be between 0 and %d", maxGraceSeconds)
	}
	if graceSeconds == 0 {
		return nil, nil, nil
	}
	key, now := store.MasterKey(ctx), store.Now(ctx)
	working, err := o.open(key, now)
	if err != nil {
		return nil, nil, err
	}
	if len(working) >= maxOldSecrets {
		return nil, nil, models.Invalid("graceSeconds", "%d old secrets still work; wait for one to stop, or end them all with 0", maxOldSecrets).
			Because("TOO_MANY_OLD_SECRETS", models.Details{"most": maxOldSecrets})
	}
	secret, err := key.Open(o.OwnerID, sealedSecret)
	if err != nil {
		return nil, nil, err
	}
	last := now.Add(time.Duration(graceSeconds) * time.Second)
	plain, err := json.Marshal(append(working, oldSecret{string(secret), last}))
	if len(working) > 0 {
		last = max(last, *o.ExpiresAt)
	}
	return key.Seal(o.OwnerID, plain), &last, err
}

func oldSecretsOf(key *models.APIKey) OldSecrets {
	return OldSecrets{key.ID, key.SealedOldSecret, key.OldSecretExpiresAt}
}
