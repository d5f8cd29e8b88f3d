package app

import (
	"context"

	"github.com/niaga-api/niaga/internal/store"
)

type serveCommand struct {
	databaseSettings
	Listen string `env:"NIAGA_LISTEN" default:"127.0.0.1:8080" help:"The address to serve on."`
	serverSettings
}

const firstTenantAdvice = `There are no tenants yet. Make the first one, which also prints its API key:
  niaga tenant create --name "My Shop" --slug my-shop --currency IDR --time-zone Asia/Jakarta --owner-email you@example.com
`

func (c *serveCommand) Run(ctx context.Context, p *program) error {
	log := c.logger(p)
	return c.use(ctx, p, log, func(database *store.Store) error {
		tenants, err := database.Tenants(ctx)
		if err != nil {
			return err
		}
		return newServer(p, c.serverSettings, database, log).run(ctx, c.Listen, func(url string) error {
			p.printf("Niaga is listening on %s\n", url)
			if len(tenants) == 0 {
				p.printf(firstTenantAdvice)
			}
			return nil
		})
	})
}
