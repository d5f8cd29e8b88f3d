// Package demo fills a database with two example shops, through the same services as the API.
package demo

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Access is how to get into the demo.
type Access struct {
	URL   string `json:"url"`
	Users []User `json:"users"`
	Keys  []Key  `json:"keys"`
	// ShopPath leads from URL to the studio's shop page.
	ShopPath string `json:"-"`
	// Statement is the text of a statement for the studio to load.
	Statement string `json:"-"`
}

// User is a demo login.
type User struct {
	Email    string `json:"email"`
	Password string `json:"password"`
	About    string `json:"about"`
}

// Key is an OWNER key of a demo shop.
type Key struct {
	Tenant string `json:"tenant"`
	Key    string `json:"key"`
	Secret string `json:"secret"`
}

type shop struct {
	tenant  identity.TenantInput
	members []member
	fill    func(context.Context) error
}

type member struct {
	email string
	role  models.Role
}

const (
	budi = "budi@example.com"
	siti = "siti@example.com"
	dewi = "dewi@example.com"
	rudi = "rudi@example.com"
)

var users = []User{
	{Email: budi, About: "owns Toko Bunga Melati"},
	{Email: siti, About: "owns Studio Foto Cendrawasih, which has a year of orders"},
	{Email: dewi, About: "MEMBER of the first shop and ADMIN of the second"},
	{Email: rudi, About: "belongs to neither"},
}

var shops = []shop{
	{testTenant("Toko Bunga Melati", "toko-bunga-melati"), []member{{budi, models.RoleOwner}, {dewi, models.RoleMember}}, fillSmallShop},
	{testTenant("Studio Foto Cendrawasih", "studio-foto-cendrawasih"), []member{{siti, models.RoleOwner}, {dewi, models.RoleAdmin}}, fillStudio},
}

func testTenant(name, slug string) identity.TenantInput {
	return identity.TenantInput{Name: name, Slug: slug, Currency: "IDR", TimeZone: "Asia/Jakarta", TestMode: true}
}

// Seed makes whatever is missing and keeps the rest. Passwords and keys are new on every run.
func Seed(ctx context.Context, database *store.Store, gateways *payments.Service, passwordCost int) (*Access, error) {
	tenants, err := database.Tenants(ctx)
	if err != nil {
		return nil, err
	}
	if len(tenants) > 0 && (tenants[0].Slug != shops[0].tenant.Slug || !tenants[0].TestMode) {
		return nil, errors.New("this database was not made by the demo; give the demo a file of its own")
	}
	ctx = models.WithCaller(ctx, models.SystemCaller(nil, "niaga demo"))
	access := &Access{}
	for _, user := range users {
		user.Password = strings.ToLower(rand.Text()[:12])
		if err := user.save(ctx, database, passwordCost); err != nil {
			return nil, err
		}
		access.Users = append(access.Users, user)
	}
	for _, shop := range shops {
		err := database.Write(ctx, store.NoTenant, func(ctx context.Context) error {
			ctx, err := shop.enter(ctx, gateways)
			if err != nil {
				return err
			}
			key, err := identity.CreateAPIKey(ctx, identity.APIKeyInput{Name: "Demo key", Role: models.RoleOwner})
			if err != nil {
				return err
			}
			access.Keys = append(access.Keys, Key{Tenant: shop.tenant.Slug, Key: key.APIKey.Key, Secret: key.Secret})
			if tenant := models.CallerFrom(ctx).Tenant; tenant.Storefront {
				access.ShopPath = orders.ShopURL("", tenant)
			}
			access.Statement, err = statementOf(ctx) // the studio comes last
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return access, nil
}

func (u User) save(ctx context.Context, database *store.Store, passwordCost int) error {
	hash, err := identity.HashPassword("password", u.Password, passwordCost)
	if err != nil {
		return err
	}
	return database.Write(ctx, store.NoTenant, func(ctx context.Context) error {
		existing, err := identity.UserByEmail(ctx, "email", u.Email)
		if existing != nil {
			return identity.SetPassword(ctx, existing, hash, "")
		}
		if err == nil {
			_, err = identity.CreateUser(ctx, "email", u.Email, hash)
		}
		return err
	})
}

// enter continues inside the shop, and first makes it if it is missing.
func (s shop) enter(ctx context.Context, gateways *payments.Service) (context.Context, error) {
	existing, err := identity.TenantBySlug(ctx, s.tenant.Slug)
	if err != nil {
		return nil, err
	}
	if existing != nil {
		return identity.EnterTenant(ctx, existing)
	}
	if ctx, _, err = identity.CreateTenant(ctx, s.tenant); err != nil {
		return nil, err
	}
	for _, member := range s.members {
		user, err := identity.UserByEmail(ctx, "email", member.email)
		if err != nil {
			return nil, err
		}
		if err := identity.AddMember(ctx, user, member.role); err != nil {
			return nil, err
		}
	}
	for _, code := range []string{"sandbox_va", "sandbox_qris", "sandbox_hosted"} {
		if _, err := gateways.Configure(ctx, payments.ChannelInput{Code: code, Active: true}); err != nil {
			return nil, err
		}
	}
	return ctx, s.fill(ctx)
}
