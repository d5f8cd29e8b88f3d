package app

import (
	"context"
	"errors"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/history/webhooks"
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
	CallbackURL  string  `help:"Send all but the catalog events to this URL, also signed with the key's secret."`
	JSON         bool    `help:"Print {tenantId, key, secret}, and webhookSecret with --callback-url."`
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
	var made *madeTenant
	err = c.write(ctx, p, "niaga tenant create", func(ctx context.Context) (err error) {
		made, err = c.create(ctx, passwordHash)
		return err
	})
	if err != nil {
		return err
	}
	if c.JSON {
		return p.printJSON(made)
	}
	p.printf("Made %s (%s, code %s). Its OWNER key follows; the secret is not shown again.\n\n", made.tenant.Slug, made.TenantID, made.tenant.Code)
	p.printf("export NIAGA_KEY=%s\nexport NIAGA_SECRET=%s\n", made.Key, made.Secret)
	if made.WebhookSecret != "" {
		p.printf("export NIAGA_WEBHOOK_SECRET=%s\n", made.WebhookSecret)
	}
	return nil
}

type madeTenant struct {
	tenant        *models.Tenant
	TenantID      string `json:"tenantId"`
	Key           string `json:"key"`
	Secret        string `json:"secret"`
	WebhookSecret string `json:"webhookSecret,omitempty"`
}

func (c *tenantCreateCommand) create(ctx context.Context, passwordHash string) (*madeTenant, error) {
	ctx, tenant, err := identity.CreateTenant(ctx, identity.TenantInput{
		Name: c.Name, Slug: c.Slug, Code: c.Code, Currency: c.Currency, TimeZone: c.TimeZone, TestMode: c.TestMode,
	})
	if err != nil {
		return nil, err
	}
	owner, err := c.owner(ctx, passwordHash)
	if err != nil {
		return nil, err
	}
	if err := identity.AddMember(ctx, owner, models.RoleOwner); err != nil {
		return nil, err
	}
	key, err := identity.CreateFirstKey(ctx)
	if err != nil {
		return nil, err
	}
	made := &madeTenant{tenant: tenant, TenantID: tenant.ID, Key: key.APIKey.Key, Secret: key.Secret}
	if c.CallbackURL == "" {
		return made, nil
	}
	endpoint, err := webhooks.CreateEndpoint(ctx, webhooks.EndpointInput{URL: c.CallbackURL, APIKeyID: &key.APIKey.ID})
	if invalid, ok := errors.AsType[*models.Error](err); ok {
		return nil, invalid.At("callbackUrl")
	}
	if err == nil {
		made.WebhookSecret = endpoint.Secret
	}
	return made, err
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
