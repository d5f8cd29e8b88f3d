package app

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/niaga-api/niaga/internal/demo"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
)

// demoCommand reads no NIAGA_DATABASE, so that it cannot wander into a real one.
type demoCommand struct {
	Database string `default:"niaga-demo.db" help:"The demo's own SQLite file. Delete it to start afresh."`
	Listen   string `default:"127.0.0.1:8080" help:"The loopback address to serve on."`
	JSON     bool   `help:"Print {url, users, keys} on one line."`
	serverSettings
}

func (c *demoCommand) Run(ctx context.Context, p *program) error {
	if host, _, _ := net.SplitHostPort(c.Listen); !input.IsLoopback(host) {
		return fmt.Errorf("--listen: the demo serves on loopback only, such as 127.0.0.1:8080, and not on %q", c.Listen)
	}
	// So that a webhook receiver on this machine works without another setting.
	c.WebhookAllowNets = append(c.WebhookAllowNets, netip.MustParsePrefix("127.0.0.0/8"), netip.MustParsePrefix("::1/128"))
	log := c.logger(p)
	return databaseSettings{Database: c.Database, disposable: true}.use(ctx, p, log, func(database *store.Store) error {
		server := newServer(p, c.serverSettings, database, log)
		return server.run(ctx, c.Listen, func(url string) error {
			// Seeding resets the passwords, so it waits until the address is known to be free.
			access, err := demo.Seed(ctx, database, server.payments, int(c.PasswordCost))
			if err != nil {
				return err
			}
			statement := strings.TrimSuffix(c.Database, ".db") + "-statement.csv"
			if err := os.WriteFile(statement, []byte(access.Statement), 0o600); err != nil {
				return err
			}
			if access.URL = url; c.JSON {
				return p.printJSON(access)
			}
			return printDemo(p, access, statement)
		})
	})
}

func printDemo(p *program, access *demo.Access, statement string) error {
	p.printf("\nThe Niaga demo is ready. Open %s and log in as one of these:\n\n", access.URL)
	table := tabwriter.NewWriter(p.Stdout, 0, 0, 2, ' ', 0)
	for _, user := range access.Users {
		_, _ = fmt.Fprintf(table, "  %s\t%s\t%s\n", user.Email, user.Password, user.About) // Flush reports a failure
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if access.ShopPath != "" {
		p.printf("\nTo buy from the studio, open %s%s\n", access.URL, access.ShopPath)
	}
	p.printf("\nIn the console, the studio has a discrepancy to resolve. Under Statements, load %s as the gateway \"sandbox\".\n", statement)
	key := access.Keys[0]
	p.printf("\nOr call it as the backend of %s, from another terminal:\n\n", key.Tenant)
	p.printf("  export NIAGA_URL=%s NIAGA_KEY=%s NIAGA_SECRET=%s\n", access.URL, key.Key, key.Secret)
	p.printf("  bin/niaga call '{ products { nodes { sku name price stock } } }'\n\nCtrl+C stops it.\n\n")
	return nil
}
