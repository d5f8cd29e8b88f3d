package identity

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	guestKeyPrefix = "pg_"
	guestLife      = 2 * time.Hour
	// buyerLabel names a buyer in the audit log, and is the id of one who has no key.
	buyerLabel = "buyer"
)

// A guest key holds its own end, in Unix seconds. Its secret is made from it, so nothing is stored.
var guestKeyForm = regexp.MustCompile(`^` + guestKeyPrefix + `(\d{1,12})_[a-z2-7]{26}$`)

// Guest is what a buyer signs with.
type Guest struct {
	Key       string      `json:"key"`
	Secret    string      `json:"secret"`
	ExpiresAt models.Time `json:"expiresAt"`
}

// BuyerMAC makes a value that only the tenant's server can make, for one purpose.
func BuyerMAC(tenant *models.Tenant, purpose, text string) []byte {
	mac := hmac.New(sha256.New, []byte(tenant.BuyerKey))
	mac.Write([]byte(purpose + "\n" + text))
	return mac.Sum(nil)
}

func guestSecret(tenant *models.Tenant, key string) string {
	return fmt.Sprintf("%s%x", secretPrefix, BuyerMAC(tenant, "guest", key))
}

// NewGuest makes a key for one shop.
func (s *Service) NewGuest(shop *models.Tenant) *Guest {
	expiry := s.store.Now().Add(guestLife).WholeSeconds()
	key := newPublicKey(fmt.Sprintf("%s%d_", guestKeyPrefix, expiry.UTC().Unix()))
	return &Guest{key, guestSecret(shop, key), expiry}
}

// ErrNoSuchShop is also the answer for a shop that is suspended, or whose storefront is off.
var ErrNoSuchShop = models.NotFound("", "shop")

var selectShop = `SELECT ` + store.Columns[models.Tenant]() + ` FROM tenants WHERE slug = $1 AND active`

// Buyer returns a stranger in the shop with that slug, whether or not its storefront is on.
func (s *Service) Buyer(ctx context.Context, slug string) (*models.Caller, error) {
	shop := &models.Tenant{}
	if slugForm.MatchString(slug) {
		err := s.shopLookUps.Enter(ctx, func() error {
			return s.store.LookUp(ctx, selectShop, func(row store.Row) error { return row.Scan(shop) }, slug)
		})
		if err != nil {
			return nil, store.Explain(err)
		}
	}
	if shop.ID == "" {
		return nil, ErrNoSuchShop
	}
	return &models.Caller{Actor: models.Actor{Kind: models.ActorSystem, ID: new(buyerLabel), Label: buyerLabel}, Tenant: shop, Buyer: true}, nil
}

// ByGuestKey authenticates a buyer's signed request.
func (s *Service) ByGuestKey(buyer *models.Caller, key string, signedWith func(secret string) bool) (*models.Caller, error) {
	parts := guestKeyForm.FindStringSubmatch(key)
	switch genuine := parts != nil && signedWith(guestSecret(buyer.Tenant, key)); {
	case !genuine && !buyer.Tenant.Storefront:
		return nil, ErrNoSuchShop
	case parts == nil:
		return nil, models.Errorf(models.CodeTenantUnauthorized, "the storefront takes only a guest key, from /auth/guest")
	case !genuine:
		return nil, wrongSignature()
	}
	if expiry, _ := strconv.ParseInt(parts[1], 10, 64); expiry <= s.store.Now().UTC().Unix() { // it has only digits
		return nil, models.Errorf(models.CodeUnauthorized, "the guest key has expired; get another from /auth/guest").Because("GUEST_EXPIRED", nil)
	}
	return &models.Caller{Actor: models.Actor{Kind: models.ActorSystem, ID: &key, Label: buyerLabel}, Tenant: buyer.Tenant, Buyer: true, Signed: true}, nil
}
