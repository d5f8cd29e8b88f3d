package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"time"

	"golang.org/x/crypto/bcrypt"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/upgrade"
	"github.com/niaga-api/niaga/models"
)

type databaseSettings struct {
	Database  string `env:"NIAGA_DATABASE" default:"niaga.db" help:"A SQLite file, or a postgres:// URL."`
	MasterKey string `env:"NIAGA_MASTER_KEY" help:"Base64 of 32 bytes, which seals secrets. On SQLite it defaults to a file beside the database."`
	PoolSize  uint16 `env:"NIAGA_POOL_SIZE" default:"10" help:"PostgreSQL connections for reads, and as many again for writes."`
	// disposable is for the demo, whose database is deleted to start afresh.
	disposable bool
}

// use opens the database for the length of a command.
func (s databaseSettings) use(ctx context.Context, p *program, log *slog.Logger, work func(*store.Store) error) error {
	database, err := store.Open(ctx, store.Config{
		Database: s.Database, MasterKey: s.MasterKey, PoolSize: int(s.PoolSize), Disposable: s.disposable, Clock: p.clock, Log: log,
	})
	if err != nil {
		return err
	}
	if err := upgrade.Run(ctx, database, log); err != nil {
		return errors.Join(fmt.Errorf("upgrade the rows: %w", err), database.Close())
	}
	if err := p.installed.Install(ctx, database); err != nil {
		return errors.Join(err, database.Close())
	}
	return errors.Join(work(database), database.Close())
}

// upkeep is use for a command that is not a server. What it changes is audited under the given name.
func (s databaseSettings) upkeep(ctx context.Context, p *program, name string, work func(context.Context, *store.Store) error) error {
	return s.use(ctx, p, p.commandLog(), func(database *store.Store) error {
		return work(models.WithCaller(ctx, models.SystemCaller(nil, name)), database)
	})
}

// requireExisting keeps a command that only reads from making an empty database and finding it sound.
func (s databaseSettings) requireExisting() error {
	if store.IsPostgres(s.Database) {
		return nil
	}
	if err := store.CheckNotMissing(s.Database); err != nil {
		return err
	}
	_, err := os.Stat(s.Database)
	return err
}

// write is upkeep in one NoTenant transaction.
func (s databaseSettings) write(ctx context.Context, p *program, name string, work func(context.Context) error) error {
	return s.upkeep(ctx, p, name, func(ctx context.Context, database *store.Store) error {
		return asFlagError(database.Write(ctx, store.NoTenant, work))
	})
}

func (p *program) commandLog() *slog.Logger { return slog.New(slog.NewTextHandler(p.Stderr, nil)) }

type passwordSettings struct {
	PasswordCost passwordCost `env:"NIAGA_PASSWORD_COST" default:"12" help:"The bcrypt cost of new passwords."`
}

// readPassword returns the hash of a new password from standard input.
func (s passwordSettings) readPassword(p *program, what string) (string, error) {
	password, err := p.readSecret(what)
	if err != nil {
		return "", err
	}
	return identity.HashPassword("password", password, int(s.PasswordCost))
}

type passwordCost int

func (cost passwordCost) Validate() error {
	if int(cost) < bcrypt.MinCost || int(cost) > bcrypt.MaxCost {
		return fmt.Errorf("must be between %d and %d", bcrypt.MinCost, bcrypt.MaxCost)
	}
	return nil
}

type serverSettings struct {
	passwordSettings
	gatewaySettings
	mailSettings
	MetricsListen    string         `env:"NIAGA_METRICS_LISTEN" help:"Where to serve Prometheus metrics, such as 127.0.0.1:9090. Off by default."`
	TracesURL        string         `env:"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT" help:"Where to send OpenTelemetry traces, such as http://127.0.0.1:4318/v1/traces. The other OTEL_* variables apply too."`
	CORSOrigins      []string       `env:"NIAGA_CORS_ORIGINS" name:"cors-origins" help:"Origins whose pages may call the API."`
	TrustedProxies   []netip.Prefix `env:"NIAGA_TRUSTED_PROXIES" placeholder:"CIDR" help:"Networks whose X-Forwarded-For is believed."`
	RateLimit        uint32         `env:"NIAGA_RATE_LIMIT" default:"20000" help:"Cost per second for each tenant. 0 is off."`
	OperationTimeout time.Duration  `env:"NIAGA_OPERATION_TIMEOUT" default:"15s" help:"The time limit of one operation."`
	WebhookAllowNets []netip.Prefix `env:"NIAGA_WEBHOOK_ALLOW_NETS" placeholder:"CIDR" help:"Private networks that webhooks may be sent to."`
	MaxSubscriptions uint16         `env:"NIAGA_MAX_SUBSCRIPTIONS" default:"50" help:"Open subscriptions for each tenant, on each replica."`
	LogLevel         slog.Level     `env:"NIAGA_LOG_LEVEL" default:"info" help:"debug, info, warn or error. debug adds SQL, headers and bodies, without secrets."`
}

func (s serverSettings) logger(p *program) *slog.Logger {
	return slog.New(slog.NewJSONHandler(p.Stderr, &slog.HandlerOptions{Level: s.LogLevel}))
}
