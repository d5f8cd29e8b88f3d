package orders_test

import (
	"context"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// openShop makes a shop with one order. Its secrets are random, so a fuzzer's input says how to change them and not what they are.
func openShop(f *testing.F) (database *store.Store, shop *models.Tenant, order *models.Order) {
	ctx := models.WithCaller(f.Context(), models.SystemCaller(nil, "test"))
	database, err := store.Open(ctx, store.Config{Database: filepath.Join(f.TempDir(), "niaga.db"), Clock: time.Now, Log: slog.New(slog.DiscardHandler)})
	require.NoError(f, err)
	f.Cleanup(func() { require.NoError(f, database.Close()) })
	require.NoError(f, database.Write(ctx, store.NoTenant, func(ctx context.Context) (err error) {
		if ctx, shop, err = identity.CreateTenant(ctx, identity.TenantInput{Name: "Tea", Slug: "tea-house", Currency: "IDR", TimeZone: "Asia/Jakarta"}); err != nil {
			return err
		}
		product, err := catalog.CreateProduct(ctx, catalog.ProductInput{SKU: "TEA", Name: "Tea", Price: 100})
		if err != nil {
			return err
		}
		order, err = orders.Place(ctx, orders.Input{Items: []*orders.ItemInput{{ProductID: &product.ID, Quantity: 1}}})
		return err
	}))
	return database, shop, order
}

// fuzzEdits gives a check the genuine text with one piece replaced, and in either case.
func fuzzEdits(f *testing.F, genuine string, check func(t *testing.T, sent string)) {
	for _, inserted := range []string{"", "0", "+", "9999999999", "\n"} {
		f.Add(uint8(3), uint8(0), inserted, false)
		f.Add(uint8(255), uint8(0), inserted, true)
	}
	f.Fuzz(func(t *testing.T, at, cut uint8, inserted string, upper bool) {
		from := min(int(at), len(genuine))
		rest := genuine[min(from+int(cut), len(genuine)):]
		if upper {
			rest = strings.ToUpper(rest)
		}
		check(t, genuine[:from]+inserted+rest)
	})
}

// FuzzLinkToken checks that an order opens to its token, and to no other spelling of it.
func FuzzLinkToken(f *testing.F) {
	database, shop, order := openShop(f)
	token := orders.Token(shop, order)
	fuzzEdits(f, token, func(t *testing.T, sent string) {
		var found *models.Order
		require.NoError(t, database.Read(models.WithCaller(t.Context(), models.SystemCaller(shop, "test")), shop.ID, func(ctx context.Context) (err error) {
			found, err = orders.ByToken(ctx, sent)
			return err
		}))
		require.Equal(t, sent == token, found != nil, sent)
	})
}

// FuzzGuestKey checks that a guest's secret signs for no other key, such as one with a later end, and in no other shop.
func FuzzGuestKey(f *testing.F) {
	database, shop, _ := openShop(f)
	service := identity.New(database, 4, time.Now)
	guest := service.NewGuest(shop)
	signed := func(secret string) bool { return secret == guest.Secret }
	fuzzEdits(f, guest.Key, func(t *testing.T, sent string) {
		_, err := service.ByGuestKey(&models.Caller{Tenant: shop}, sent, signed)
		require.Equal(t, sent == guest.Key, err == nil, sent)
		_, err = service.ByGuestKey(&models.Caller{Tenant: &models.Tenant{BuyerKey: "another shop's"}}, sent, signed)
		require.Error(t, err)
	})
}
