package app

import (
	"context"
	"fmt"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

type operatorKeyCreateCommand struct {
	Name string `default:"Operator" help:"What the key is for. Tenants see it in their audit logs."`
	JSON bool   `help:"Print {key, secret}."`
	databaseSettings
}

func (c *operatorKeyCreateCommand) Run(ctx context.Context, p *program) error {
	var key *identity.OperatorKey
	var secret string
	err := c.write(ctx, p, "niaga operator-key create", func(ctx context.Context) (err error) {
		key, secret, err = identity.CreateOperatorKey(ctx, c.Name)
		return err
	})
	if err != nil {
		return err
	}
	if c.JSON {
		return p.printJSON(map[string]string{"key": key.Key, "secret": secret})
	}
	p.printf("The secret is not shown again.\n\nexport NIAGA_KEY=%s\nexport NIAGA_SECRET=%s\n", key.Key, secret)
	return nil
}

type operatorKeyListCommand struct {
	JSON bool `help:"Print a JSON array."`
	databaseSettings
}

func (c *operatorKeyListCommand) Run(ctx context.Context, p *program) error {
	var keys []*identity.OperatorKey
	err := c.upkeep(ctx, p, "niaga operator-key list", func(ctx context.Context, database *store.Store) error {
		return database.Read(ctx, store.NoTenant, func(ctx context.Context) (err error) {
			keys, err = identity.OperatorKeys(ctx)
			return err
		})
	})
	if err != nil {
		return err
	}
	if c.JSON {
		return p.printJSON(keys)
	}
	for _, key := range keys {
		state := "active "
		if key.RevokedAt != nil {
			state = "revoked"
		}
		p.printf("%s  %s  %s  %s\n", key.Key, state, key.CreatedAt.WholeSeconds(), key.Name)
	}
	return nil
}

type operatorKeyRevokeCommand struct {
	Key string `arg:"" help:"The public key, or its id."`
	databaseSettings
}

func (c *operatorKeyRevokeCommand) Run(ctx context.Context, p *program) error {
	return p.confirm("Revoked.", c.write(ctx, p, "niaga operator-key revoke", func(ctx context.Context) error {
		return identity.RevokeOperatorKey(ctx, c.Key)
	}))
}

type apiKeyImportCommand struct {
	Tenant   string      `required:"" help:"The tenant's slug."`
	Key      string      `required:"" help:"The public key, pk_…"`
	Role     models.Role `default:"ADMIN" enum:"OWNER,ADMIN,MEMBER" help:"OWNER, ADMIN or MEMBER."`
	Name     string      `default:"Imported key" help:"What the key is for."`
	ReadOnly bool        `help:"Let it run no mutation."`
	databaseSettings
}

func (c *apiKeyImportCommand) Run(ctx context.Context, p *program) error {
	secret, err := p.readSecret("the key's secret")
	if err != nil {
		return err
	}
	return p.confirm("Imported.", c.write(ctx, p, "niaga api-key import", func(ctx context.Context) error {
		ctx, err := enterTenant(ctx, c.Tenant)
		if err == nil {
			_, err = identity.ImportAPIKey(ctx, identity.APIKeyInput{Name: c.Name, Role: c.Role, ReadOnly: c.ReadOnly}, c.Key, secret)
		}
		return err
	}))
}

type masterKeyRotateCommand struct{ databaseSettings }

// Run takes the new key from its user, so that no failure can leave it known to nobody.
func (c *masterKeyRotateCommand) Run(ctx context.Context, p *program) error {
	next, err := p.readSecret("the new master key")
	if err != nil {
		return err
	}
	return c.upkeep(ctx, p, "niaga master-key rotate", func(ctx context.Context, database *store.Store) error {
		resealed, err := database.Reseal(ctx, next)
		if err != nil {
			return err
		}
		p.printf("Sealed %d values under the new key. Older backups still need the old one.\n", resealed)
		if c.MasterKey != "" {
			p.printf("Set NIAGA_MASTER_KEY to the new key before you start a server.\n")
		} else if err := store.ReplaceKeyFile(c.Database, next); err != nil {
			return fmt.Errorf("put the new key in %s yourself: %w", store.KeyFile(c.Database), err)
		}
		return nil
	})
}
