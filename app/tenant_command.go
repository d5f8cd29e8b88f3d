package app

import (
	"context"

	"github.com/niaga-api/niaga/internal/identity"
	"github.com/niaga-api/niaga/models"
)

type tenantCreateCommand struct {
	Name         string  `required:"" help:"The name that people see."`
	Slug         string  `required:"" help:"A unique name for URLs, such as toko-melati."`
	Currency     string  `required:"" help:"An ISO 4217 code, such as IDR. It cannot be changed."`
	TimeZone     string  `required:"" help:"An IANA zone, such as Asia/Jakarta."`
	OwnerEmail   string  `required:"" help:"The owner's e-mail address."`
	ExistingUser bool    `help:"The owner has an account already, and keeps its password."`
	Code         *string `help:"Four unique letters or digits. Derived from the slug by default."`
	TestMode     bool    `help:"Make a tenant for trying things out. It cannot be changed."`
	JSON         bool    `help:"Print {tenantId, key, secret}."`
	databaseSettings
	passwordSettings
}

func (c *tenantCreateCommand) Run(ctx context.Context, p *program) (err error) {
	var passwordHash string
	if !c.ExistingUser {
		if passwordHash, err = c.readPassword(p, "the owner's password"); err != nil {
			return err
		}
	}
	var tenant *models.Tenant
	var key *identity.APIKeyWithSecret
	err = c.write(ctx, p, "niaga tenant create", func(ctx context.Context) (err error) {
		tenant, key, err = c.create(ctx, passwordHash)
		return err
	})
	if err != nil {
		return err
	}
	if c.JSON {
		return p.printJSON(map[string]string{"tenantId": tenant.ID, "key": key.APIKey.Key, "secret": key.Secret})
	}
	p.printf("Made %s (%s, code %s). Its OWNER key follows; the secret is not shown again.\n\n", tenant.Slug, tenant.ID, tenant.Code)
	p.printf("export NIAGA_KEY=%s\nexport NIAGA_SECRET=%s\n", key.APIKey.Key, key.Secret)
	return nil
}

func (c *tenantCreateCommand) create(ctx context.Context, passwordHash string) (*models.Tenant, *identity.APIKeyWithSecret, error) {
	ctx, tenant, err := identity.CreateTenant(ctx, identity.TenantInput{
		Name: c.Name, Slug: c.Slug, Code: c.Code, Currency: c.Currency, TimeZone: c.TimeZone, TestMode: c.TestMode,
	})
	if err != nil {
		return nil, nil, err
	}
	owner, err := c.owner(ctx, passwordHash)
	if err != nil {
		return nil, nil, err
	}
	if err := identity.AddMember(ctx, owner, models.RoleOwner); err != nil {
		return nil, nil, err
	}
	key, err := identity.CreateFirstKey(ctx)
	return tenant, key, err
}

// owner takes an existing account only on purpose, since an e-mail address does not prove who holds it.
func (c *tenantCreateCommand) owner(ctx context.Context, passwordHash string) (*models.User, error) {
	const field = "ownerEmail"
	existing, err := identity.UserByEmail(ctx, field, c.OwnerEmail)
	switch {
	case err != nil:
		return nil, err
	case existing == nil && c.ExistingUser:
		return nil, models.Invalid(field, "has no account; leave out --existing-user to make one")
	case existing == nil:
		return identity.CreateUser(ctx, field, c.OwnerEmail, passwordHash)
	case !c.ExistingUser:
		return nil, models.Invalid(field, "has an account already; if you know who holds it, add --existing-user")
	}
	return existing, nil
}
