package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/niaga-api/niaga/internal/books/check"
	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

type tenantChoice struct {
	Tenant string `help:"Only this tenant, by its slug."`
	databaseSettings
}

// each goes on after a tenant fails, and returns all the failures.
func (c tenantChoice) each(ctx context.Context, p *program, visit func(context.Context, *store.Store, *models.Tenant) error) error {
	if err := c.requireExisting(); err != nil {
		return err
	}
	return c.upkeep(ctx, p, "", func(ctx context.Context, database *store.Store) error {
		tenants, err := database.Tenants(ctx)
		if err != nil {
			return err
		}
		tenants = slices.DeleteFunc(tenants, func(tenant *models.Tenant) bool { return c.Tenant != "" && tenant.Slug != c.Tenant })
		if len(tenants) == 0 && c.Tenant != "" {
			return models.NotFound("--tenant", "tenant")
		}
		for _, tenant := range tenants {
			if failure := visit(ctx, database, tenant); failure != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", tenant.Slug, failure))
			}
		}
		return err
	})
}

type checkCommand struct {
	RebuildReports bool `help:"First make the report totals again from orders and payments. The tenant's writes wait meanwhile."`
	tenantChoice
}

func (c *checkCommand) Run(ctx context.Context, p *program) error {
	return c.each(ctx, p, func(ctx context.Context, database *store.Store, tenant *models.Tenant) error {
		if c.RebuildReports {
			if err := database.Write(ctx, tenant.ID, totals.Rebuild); err != nil {
				return err
			}
		}
		agree := true
		report := func(difference string) {
			agree = false
			p.printf("%s: %s\n", tenant.Slug, difference)
		}
		err := database.Read(ctx, tenant.ID, func(ctx context.Context) error {
			return errors.Join(check.Check(ctx, report), p.installed.Check(ctx, tenant, report))
		})
		if err == nil && !agree {
			return errors.New("the books do not agree")
		}
		return p.confirm(tenant.Slug+": the books agree", err)
	})
}

type auditVerifyCommand struct {
	File string `type:"path" help:"Check this export (audit-log.jsonl), with no database."`
	Head string `help:"A hash kept from an audit.checkpoint event, which the chain must hold."`
	tenantChoice
}

func (c *auditVerifyCommand) Run(ctx context.Context, p *program) error {
	if c.File != "" {
		file, err := os.Open(c.File)
		if err != nil {
			return err
		}
		defer file.Close()
		chain, err := audit.VerifyExport(transform.NewReader(file, unicode.BOMOverride(encoding.Nop.NewDecoder())), c.Head)
		if err != nil {
			return err
		}
		return c.report(p, c.File, chain)
	}
	if c.Head != "" && c.Tenant == "" {
		return errors.New("--head needs --tenant or --file, since each tenant has a chain of its own")
	}
	return c.each(ctx, p, func(ctx context.Context, database *store.Store, tenant *models.Tenant) error {
		return database.Read(ctx, tenant.ID, func(ctx context.Context) error {
			chain, err := audit.Verify(ctx, audit.VerifyOptions{KeptHead: c.Head})
			if err != nil {
				return err
			}
			return c.report(p, tenant.Slug, chain)
		})
	})
}

func (c *auditVerifyCommand) report(p *program, name string, chain *audit.Verification) error {
	if !chain.Valid() {
		return fmt.Errorf("the chain is broken at entry %d, which is changed, missing or out of place", *chain.FirstBrokenSequence)
	}
	if c.Head != "" && chain.KeptHeadAt == 0 {
		return fmt.Errorf("none of the %d entries has the hash given as --head: the log was cut off or rewritten", chain.Entries)
	}
	p.printf("%s: %d entries form a whole chain, with the head %s\n", name, chain.Entries, *chain.Head)
	if chain.Erased > 0 {
		p.printf("%d of them have had personal data erased, and a later entry names each.\n", chain.Erased)
	}
	if c.Head != "" {
		p.printf("The hash that you kept vouches for entries 1 to %d.\n", chain.KeptHeadAt)
	} else if c.File != "" {
		p.printf("Without --head, this does not show that the end is all there.\n")
	}
	return nil
}
