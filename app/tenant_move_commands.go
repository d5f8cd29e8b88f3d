package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/extensions"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/newfile"
	"github.com/niaga-api/niaga/internal/transfer/archives"
	"github.com/niaga-api/niaga/models"
)

type oneTenant struct {
	Slug string `required:"" help:"The tenant's slug."`
	databaseSettings
}

func (c oneTenant) visit(ctx context.Context, p *program, visit func(context.Context, *store.Store, *models.Tenant) error) error {
	if err := c.requireExisting(); err != nil {
		return err
	}
	return c.upkeep(ctx, p, "", func(ctx context.Context, database *store.Store) error {
		var tenant *models.Tenant
		err := database.Read(ctx, store.NoTenant, func(ctx context.Context) (err error) {
			if tenant, err = identity.TenantBySlug(ctx, c.Slug); err == nil && tenant == nil {
				return models.NotFound("--slug", "tenant")
			}
			return err
		})
		if err != nil {
			return err
		}
		return explainRefusal(visit(ctx, database, tenant))
	})
}

type tenantExportCommand struct {
	File             string `arg:"" type:"path" help:"The new file."`
	Encrypt          bool   `help:"Encrypt it with a passphrase from standard input."`
	WithoutPasswords bool   `help:"Leave out the hashes of members' passwords, which they must then reset."`
	oneTenant
}

func (c *tenantExportCommand) Run(ctx context.Context, p *program) error {
	return c.visit(ctx, p, func(ctx context.Context, database *store.Store, tenant *models.Tenant) error {
		var summary *archives.Summary
		err := newfile.Write(c.File, func(file *os.File) (err error) {
			options := archives.ExportOptions{WithoutPasswords: c.WithoutPasswords}
			if c.Encrypt {
				if options.Passphrase, err = p.readNewPassphrase(); err != nil {
					return err
				}
			}
			summary, err = archives.Export(ctx, database, tenant.ID, file, options)
			return err
		})
		if err != nil {
			return err
		}
		p.printf("Wrote %s to %s, with the audit head %s.\n", tenant.Slug, c.File, summary.AuditHead)
		if !c.Encrypt {
			p.printf("The file is not encrypted, and holds the tenant's secrets.\n")
		}
		if summary.Tenant.Active {
			p.printf("The tenant is not suspended, so the file lacks whatever it does from now on.\n")
		}
		return nil
	})
}

type tenantImportCommand struct {
	File             string   `arg:"" type:"path" help:"The archive. A passphrase is read from standard input, if it has one."`
	Slug             string   `help:"Give the tenant another slug, which changes its shop's and its orders' links."`
	Code             string   `help:"Give the tenant another code."`
	Join             []string `placeholder:"ADDRESS" help:"Give a member's role to the account that the address has here, if you know who holds it."`
	LeaveOut         []string `placeholder:"ADDRESS" help:"Drop a member."`
	WithoutExtension []string `placeholder:"NAME" help:"Drop an extension's rows."`
	databaseSettings
}

func (c *tenantImportCommand) Run(ctx context.Context, p *program) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	archive, err := archives.Open(ctx, file, func() (string, error) { return p.readSecret("the archive's passphrase") })
	if err != nil {
		return err
	}
	return c.upkeep(ctx, p, "niaga tenant import", func(ctx context.Context, database *store.Store) error {
		imported, err := archive.Import(ctx, database, archives.ImportOptions{
			Slug: c.Slug, Code: c.Code, Join: c.Join, LeaveOut: c.LeaveOut, WithoutExtensions: c.WithoutExtension,
			Upgrade: func(config store.Config, work func(*store.Store) error) error {
				return p.upgradeScratch(ctx, config, work)
			},
		})
		if err != nil {
			return asFlagError(explainRefusal(err))
		}
		p.printf("Imported %s (%s), with the audit head %s.\n", imported.Tenant.Slug, imported.Tenant.ID, imported.AuditHead)
		p.printAccounts("New accounts", imported.NewAccounts)
		if !imported.Tenant.Active {
			p.printf("It is suspended, as it was. An operator key opens it with tenantResume(id: %q).\n", imported.Tenant.ID)
		}
		return nil
	})
}

// upgradeScratch leaves the program's extensions out, because they serve one database at a time.
func (p *program) upgradeScratch(ctx context.Context, config store.Config, work func(*store.Store) error) (err error) {
	plain := *p
	if plain.installed, err = extensions.New(nil); err != nil {
		return err
	}
	return databaseSettings{Database: config.Database, MasterKey: config.MasterKey}.use(ctx, &plain, config.Log, work)
}

type tenantDeleteCommand struct {
	Yes bool `help:"Do not ask for the slug again."`
	oneTenant
}

func (c *tenantDeleteCommand) Run(ctx context.Context, p *program) error {
	return c.visit(ctx, p, func(ctx context.Context, database *store.Store, tenant *models.Tenant) error {
		if err := identity.CheckSuspended(tenant); err != nil {
			return err
		}
		if !c.Yes {
			p.notef("This deletes %s (%s) and all of its history, for good. Type its slug to go on: ", tenant.Name, tenant.Slug)
			if typed, _ := p.readLine("the slug"); strings.TrimSpace(typed) != tenant.Slug { // no answer is a wrong one
				return errors.New("nothing was deleted: type the slug, or give --yes")
			}
		}
		removed, err := identity.DeleteTenant(ctx, database, tenant.ID)
		if err == nil {
			p.printf("Deleted %s (%s).\n", tenant.Slug, tenant.ID)
			p.printAccounts("Accounts that went with it", removed)
		}
		return err
	})
}

func (p *program) printAccounts(title string, addresses []string) {
	if len(addresses) > 0 {
		p.printf("%s: %s\n", title, strings.Join(addresses, ", "))
	}
}

// explainRefusal shows the operator what the database said, which a caller of the API is not told.
func explainRefusal(err error) error {
	known, ok := errors.AsType[*models.Error](err)
	switch {
	case ok && known.Code == models.CodeTimeout:
		return errors.New("interrupted, and nothing was changed")
	case ok && known.Cause != nil:
		return fmt.Errorf("the database failed or refused: %w", known.Cause)
	}
	return err
}
