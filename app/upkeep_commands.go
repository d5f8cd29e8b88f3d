package app

import (
	"context"
	"runtime/debug"

	"github.com/niaga-api/niaga/internal/access/idempotency"
	"github.com/niaga-api/niaga/internal/store"
)

type cleanCommand struct{ databaseSettings }

func (c *cleanCommand) Run(ctx context.Context, p *program) error {
	return c.upkeep(ctx, p, "niaga idempotency clean", func(ctx context.Context, database *store.Store) error {
		deleted, err := idempotency.New(database, nil).Clean(ctx)
		p.printf("Expired idempotency records deleted: %d\n", deleted)
		return err
	})
}

type backupCommand struct {
	File string `arg:"" type:"path" help:"The new file."`
	databaseSettings
}

func (c *backupCommand) Run(ctx context.Context, p *program) error {
	return p.confirm("Wrote "+c.File+". It opens only with the master key, which it does not hold.", store.Backup(ctx, c.Database, c.File))
}

type migrateCommand struct{ databaseSettings }

func (c *migrateCommand) Run(ctx context.Context, p *program) error {
	return c.upkeep(ctx, p, "niaga migrate", func(context.Context, *store.Store) error {
		p.printf("The database is up to date.\n")
		return nil
	})
}

type versionCommand struct{}

func (versionCommand) Run(p *program) error {
	build, _ := debug.ReadBuildInfo() // present in every module build
	p.printf("niaga %s (%s)\n", build.Main.Version, build.GoVersion)
	return nil
}
