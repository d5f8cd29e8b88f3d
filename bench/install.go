package main

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"text/template"
	"time"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/testing/pgtemp"
	"github.com/niaga-api/niaga/internal/upgrade"
	"github.com/niaga-api/niaga/models"
)

// shape is how much each tenant has. Its orders are spread evenly over the year 2025 in Jakarta.
type shape struct {
	Tenants, Orders, Products, Customers int
	// Paid makes nine orders in ten into sales, with a payment each.
	Paid bool
	// January, if set, puts all the orders in that month, and pays every one.
	January *takings
}

// takings are a month's payments.
type takings struct {
	// Gateway is empty for payments by hand, of which one in 100 has a reference.
	Gateway string
	// OwnAmountEvery is how often an order has a total that no other has. The rest all have the same.
	OwnAmountEvery int
}

var (
	yearStart = time.Date(2024, 12, 31, 17, 0, 0, 0, time.UTC)
	jakarta   = time.FixedZone("", 7*60*60)
)

type tenant struct{ id, key, secret string }

// installation is a filled database.
type installation struct {
	shape
	database, masterKey string
	tenants             []tenant
	// direct reaches the tables without Niaga and, on PostgreSQL, without row-level security.
	direct *sql.DB
}

// seededID is the id that seed.sql gives to row n.
func seededID(prefix string, n int) string {
	return fmt.Sprintf("%s_0000000000000000%d", prefix, 1_000_000_000+n)
}

var (
	//go:embed seed.sql
	seedSource string
	//go:embed seed_history.sql
	historySource string
)

var seed = template.Must(template.New("").Funcs(template.FuncMap{
	"id": func(prefix, n string) string {
		return fmt.Sprintf("'%s_0000000000000000' || CAST(1000000000 + %s AS TEXT)", prefix, n)
	},
	"powersOf16": func() []int { return []int{1, 1 << 4, 1 << 8, 1 << 12, 1 << 16} },
}).Parse(seedSource + historySource))

func (l *lab) install(database string, size shape) (*installation, error) {
	fmt.Fprintf(os.Stderr, "Filling %s with %d orders.\n", database, size.Tenants*size.Orders)
	made := &installation{shape: size, masterKey: seal.NewKeyText()}
	if err := l.create(made, database); err != nil {
		return nil, err
	}
	ctx := models.WithCaller(l.ctx, models.SystemCaller(nil, "bench"))
	opened, err := store.Open(ctx, store.Config{Database: made.database, MasterKey: made.masterKey, Clock: time.Now, Log: slog.Default()})
	if err != nil {
		return nil, err
	}
	for n := 0; n < size.Tenants && err == nil; n++ {
		err = made.addTenant(ctx, opened, n)
	}
	if err == nil {
		err = errors.Join(made.settle(), upgrade.Run(ctx, opened, slog.New(slog.DiscardHandler)))
	}
	for _, tenant := range made.tenants {
		if err == nil && size.Paid {
			err = errors.Join(made.settle(), opened.Write(ctx, tenant.id, totals.Rebuild))
		}
	}
	return made, errors.Join(err, opened.Close(), made.settle())
}

func (l *lab) create(made *installation, database string) (err error) {
	if database == "sqlite" {
		folder, err := l.folder()
		if err != nil {
			return err
		}
		made.database = folder + "/niaga.db"
		made.direct, err = sql.Open("sqlite3", made.database+"?_synchronous=OFF&_cache_size=-200000")
		return err
	}
	cluster, err := l.postgres()
	if err != nil {
		return err
	}
	name := fmt.Sprintf("niaga_%d_%d", made.Tenants, made.Orders)
	if made.database, err = cluster.CreateDatabase(name, "template0"); err != nil {
		return err
	}
	// The replica role skips foreign-key checks, which would take most of the time.
	made.direct, err = sql.Open("pgx", cluster.URL(pgtemp.Superuser, name)+"&session_replication_role=replica")
	return err
}

func (i *installation) addTenant(ctx context.Context, opened *store.Store, n int) error {
	err := opened.Write(ctx, store.NoTenant, func(ctx context.Context) error {
		ctx, made, err := identity.CreateTenant(ctx, identity.TenantInput{
			Name: "Shop", Slug: fmt.Sprint("shop-", n), Currency: "IDR", TimeZone: "Asia/Jakarta",
			TestMode: i.January != nil, // for the sandbox gateway
		})
		if err != nil {
			return err
		}
		key, err := identity.CreateFirstKey(ctx)
		if err == nil {
			i.tenants = append(i.tenants, tenant{made.ID, key.APIKey.Key, key.Secret})
		}
		return err
	})
	if err != nil {
		return err
	}
	bytes := "BLOB"
	if store.IsPostgres(i.database) {
		bytes = "BYTEA"
	}
	var statements strings.Builder
	err = seed.Execute(&statements, struct {
		shape
		Tenant string
		Start  int64
		// Bytes is the database's binary type.
		Bytes string
	}{i.shape, i.tenants[n].id, yearStart.UnixMicro(), bytes})
	if err == nil {
		_, err = i.direct.ExecContext(ctx, statements.String())
	}
	return err
}

// settle leaves the database as it would be after running for a while.
func (i *installation) settle() error {
	if !store.IsPostgres(i.database) {
		return nil
	}
	_, vacuumErr := i.direct.Exec("VACUUM ANALYZE")
	_, err := i.direct.Exec("CHECKPOINT")
	return errors.Join(vacuumErr, err)
}

// unlimited keeps the rate limiter at work, with a limit too high to bite.
const unlimited = "--rate-limit=2000000000"

const allowLoopback = "--webhook-allow-nets=127.0.0.1/32"

// niaga is a running server on an installation.
type niaga struct {
	*installation
	*process
}

func (l *lab) serve(database string, size shape, flags ...string) (*niaga, error) {
	made, err := l.install(database, size)
	if err != nil {
		return nil, err
	}
	l.cleanUps = append(l.cleanUps, func() { _ = made.direct.Close() })
	return l.serveAlso(made, flags...)
}

// serveAlso starts a server on an installation that may have others.
func (l *lab) serveAlso(made *installation, flags ...string) (*niaga, error) {
	return l.serveWith(l.Binary, made, flags...)
}

func (l *lab) serveWith(binary string, made *installation, flags ...string) (*niaga, error) {
	server, err := l.start(made.command(binary, append([]string{"serve", "--listen=127.0.0.1:0"}, flags...)...))
	return &niaga{made, server}, err
}

func (i *installation) command(binary string, args ...string) *exec.Cmd {
	return exec.Command(binary, append(args, "--database", i.database, "--master-key", i.masterKey)...)
}
