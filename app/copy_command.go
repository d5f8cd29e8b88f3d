package app

import (
	"context"

	"github.com/niaga-api/niaga/internal/store"
)

type copyCommand struct {
	From      string `required:"" placeholder:"FILE" help:"The SQLite file. Stop its server first."`
	To        string `required:"" placeholder:"URL" help:"An empty PostgreSQL database, as postgres://…"`
	MasterKey string `env:"NIAGA_MASTER_KEY" help:"The source's master key, if it is not in the file beside it."`
}

func (c *copyCommand) Run(ctx context.Context, p *program) error {
	source := store.Config{Database: c.From, MasterKey: c.MasterKey, Clock: p.clock, Log: p.commandLog()}
	if err := store.Copy(ctx, source, c.To, func(table string, rows int64) { p.notef("%s: %d rows\n", table, rows) }); err != nil {
		return err
	}
	p.printf("Copied. Row counts and audit heads agree.\n")
	if c.MasterKey == "" {
		p.printf("Set NIAGA_MASTER_KEY on every replica to the contents of %s.\n", store.KeyFile(c.From))
	}
	return nil
}
