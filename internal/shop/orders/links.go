package orders

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"encoding/base32"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// A token is an order's number and a MAC of its id and its salt. So orders that are older than links have one too, and none needs an index.
// The request log knows this form, and hides it.
const tokenPrefix = "ol_"

func newLinkSalt() int64 {
	var salt [8]byte
	_, _ = rand.Read(salt[:]) // never fails
	return int64(binary.BigEndian.Uint64(salt[:]))
}

// Token is what lets a buyer see an order. Its MAC has 130 bits.
func Token(shop *models.Tenant, order *models.Order) string {
	mac := identity.BuyerMAC(shop, "order link", fmt.Sprint(order.ID, " ", order.LinkSalt))
	return fmt.Sprintf("%s%d_%s", tokenPrefix, order.Number, strings.ToLower(base32.StdEncoding.EncodeToString(mac)[:26]))
}

// ShopURL is the address of a shop's page, and ends with a slash.
func ShopURL(publicURL string, shop *models.Tenant) string {
	return publicURL + "/shop/" + shop.Slug + "/"
}

// URL is an order's link.
func URL(publicURL string, shop *models.Tenant, order *models.Order) string {
	return ShopURL(publicURL, shop) + "orders/" + Token(shop, order)
}

// ByToken returns nil unless an order of the caller's tenant has the token.
func ByToken(ctx context.Context, token string, relations ...string) (*models.Order, error) {
	digits, _, _ := strings.Cut(strings.TrimPrefix(token, tokenPrefix), "_")
	number, _ := strconv.ParseInt(digits, 10, 32) // no order has the number 0
	order, err := store.First(store.Fetch[models.Order](ctx, "number", []int64{number}, nil))()
	if order == nil || !hmac.Equal([]byte(token), []byte(Token(models.CallerFrom(ctx).Tenant, order))) {
		return nil, err
	}
	return order, store.Attach(ctx, order, store.With(relations...))
}

// ReplaceLink ends an order's link, and gives it another.
func ReplaceLink(ctx context.Context, id string) (*models.Order, error) {
	order, err := Load(ctx, "id", id)
	if err != nil {
		return nil, err
	}
	return Change(ctx, order, func(order *models.Order) error {
		order.LinkSalt, order.LinkReplacedAt = newLinkSalt(), new(store.Now(ctx))
		return nil
	})
}

// LinkOf is URL for an order that may have come from a snapshot, which leaves the salt out.
func LinkOf(ctx context.Context, publicURL string, order *models.Order) (string, error) {
	if order.TenantID == "" {
		stored, err := store.Require[models.Order](ctx, "", "order", order.ID)
		if err != nil {
			return "", err
		}
		order = stored
	}
	return URL(publicURL, models.CallerFrom(ctx).Tenant, order), nil
}
