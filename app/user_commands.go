package app

import (
	"context"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/models"
)

type userResetPasswordCommand struct {
	Email string `required:"" help:"The account's e-mail address."`
	databaseSettings
	passwordSettings
}

func (c *userResetPasswordCommand) Run(ctx context.Context, p *program) error {
	hash, err := c.readPassword(p, "the new password")
	if err != nil {
		return err
	}
	return p.confirm("The password is set, and every session has ended.", c.write(ctx, p, "niaga user reset-password", func(ctx context.Context) error {
		user, err := existingUser(ctx, c.Email)
		if err != nil {
			return err
		}
		return identity.SetPassword(ctx, user, hash, "")
	}))
}

type userImportCommand struct {
	Email  string      `required:"" help:"The account's e-mail address."`
	Tenant string      `help:"The slug of a tenant to join."`
	Role   models.Role `default:"MEMBER" enum:"OWNER,ADMIN,MEMBER" help:"The role there: OWNER, ADMIN or MEMBER."`
	databaseSettings
}

func (c *userImportCommand) Run(ctx context.Context, p *program) error {
	hash, err := p.readSecret("the bcrypt hash")
	if err != nil {
		return err
	}
	return p.confirm("Imported.", c.write(ctx, p, "niaga user import", func(ctx context.Context) error {
		user, err := identity.ImportUser(ctx, c.Email, hash)
		if err != nil || c.Tenant == "" {
			return err
		}
		return addMember(ctx, c.Tenant, user, c.Role)
	}))
}

type memberAddCommand struct {
	Email  string      `required:"" help:"An account whose holder you know."`
	Tenant string      `required:"" help:"The tenant's slug."`
	Role   models.Role `default:"MEMBER" enum:"OWNER,ADMIN,MEMBER" help:"OWNER, ADMIN or MEMBER."`
	databaseSettings
}

func (c *memberAddCommand) Run(ctx context.Context, p *program) error {
	return p.confirm("Added.", c.write(ctx, p, "niaga member add", func(ctx context.Context) error {
		user, err := existingUser(ctx, c.Email)
		if err != nil {
			return err
		}
		return addMember(ctx, c.Tenant, user, c.Role)
	}))
}

func existingUser(ctx context.Context, email string) (*models.User, error) {
	user, err := identity.UserByEmail(ctx, "email", email)
	if err == nil && user == nil {
		return nil, models.NotFound("email", "account")
	}
	return user, err
}

func addMember(ctx context.Context, slug string, user *models.User, role models.Role) error {
	ctx, err := enterTenant(ctx, slug)
	if err != nil {
		return err
	}
	return identity.AddMember(ctx, user, role)
}

func enterTenant(ctx context.Context, slug string) (context.Context, error) {
	tenant, err := identity.TenantBySlug(ctx, slug)
	if err != nil {
		return nil, err
	}
	if tenant == nil {
		return nil, models.NotFound("tenant", "tenant")
	}
	return identity.EnterTenant(ctx, tenant)
}
