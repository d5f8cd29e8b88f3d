package apitest

import (
	"cmp"
	"context"
	"database/sql"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// hangAfter ends a request that is never answered. The heaviest wait for 15 like them, on a machine that may be busy.
const hangAfter = 3 * Patience

const (
	// Password is that of every user whom this package makes.
	Password       = "correct horse battery"
	cheapPasswords = "--password-cost=4"
)

// Installation is a database, with or without servers on it.
type Installation struct {
	// Database and MasterKey are the values of --database and --master-key.
	Database, MasterKey string
	Clock               *Clock

	t    testing.TB
	http *http.Client
	a, b Tenant

	customersMade *atomic.Int64
}

// Tenant is what "tenant create" made.
type Tenant struct{ ID, Slug, OwnerEmail, Key, Secret string }

// Empty returns an installation that nothing has opened yet.
func Empty(t testing.TB) *Installation {
	if OnPostgres() {
		return At(t, sharedPostgres.Database(t))
	}
	return At(t, filepath.Join(t.TempDir(), "niaga.db"))
}

// At returns an installation in a database of the test's own choice.
func At(t testing.TB, database string) *Installation {
	t.Logf("database: %s", database)
	return &Installation{
		Database: database, MasterKey: seal.NewKeyText(), Clock: &Clock{}, customersMade: &atomic.Int64{},
		t: t, http: &http.Client{Timeout: hangAfter, Transport: &http.Transport{MaxIdleConnsPerHost: 128}},
	}
}

// Install returns an installation with two test-mode tenants in IDR and Asia/Jakarta. It is a copy of one made before.
func Install(t testing.TB) *Installation {
	t.Helper()
	original := template.get(t)
	var copied *Installation
	if OnPostgres() {
		copied = At(t, sharedPostgres.copyOf(t, templateName))
	} else {
		copied = Empty(t)
		content, err := os.ReadFile(original.Database)
		require.NoError(t, cmp.Or(err, os.WriteFile(copied.Database, content, 0o600)))
	}
	copied.MasterKey, copied.a, copied.b = original.MasterKey, original.a, original.b
	return copied
}

const templateName = "installed"

// template is made anew for each round of the tests.
var template *firstInstallation

type firstInstallation struct {
	once sync.Once
	made *Installation
}

func (f *firstInstallation) get(t testing.TB) *Installation {
	f.once.Do(func() {
		database, err := filepath.Join(scratch, templateName), error(nil)
		if OnPostgres() {
			database, err = sharedPostgres.CreateDatabase(templateName, "template0")
		}
		require.NoError(t, err)
		f.made = At(t, database).WithTenants()
	})
	require.NotNil(t, f.made, "the first installation failed")
	return f.made
}

// T is the test that it belongs to.
func (i *Installation) T() testing.TB { return i.t }

// WithTenants makes the two tenants that servers offer as A and B.
func (i *Installation) WithTenants() *Installation {
	i.t.Helper()
	i.a, i.b = i.CreateTenant("shop-a", "--test-mode"), i.CreateTenant("shop-b", "--test-mode")
	return i
}

// CreateTenant runs "tenant create". The flags override the usual ones.
func (i *Installation) CreateTenant(slug string, flags ...string) Tenant {
	i.t.Helper()
	email := "owner@" + slug + ".example.com"
	stdout, err := i.Run(Password+"\n", append([]string{
		"tenant", "create", "--json", cheapPasswords, "--name", "Shop " + slug, "--slug", slug, "--owner-email", email,
		"--currency", "IDR", "--time-zone", "Asia/Jakarta",
	}, flags...)...)
	require.NoError(i.t, err)
	made := gjson.Parse(stdout)
	return Tenant{ID: made.Get("tenantId").Str, Slug: slug, OwnerEmail: email, Key: made.Get("key").Str, Secret: made.Get("secret").Str}
}

func (i *Installation) databaseFlags() []string {
	return []string{"--database=" + i.Database, "--master-key=" + i.MasterKey}
}

// Run runs a command on the installation's database, and returns its standard output.
func (i *Installation) Run(stdin string, args ...string) (string, error) {
	return i.RunWith(nil, stdin, args...)
}

// RunWith is Run for a program with options.
func (i *Installation) RunWith(options []app.Option, stdin string, args ...string) (string, error) {
	stdout, _, err := Command(stdin, slices.Concat(args, i.databaseFlags()), append(slices.Clip(options), app.WithClock(i.Clock.Now))...)
	return stdout, err
}

// Command runs any command that ends by itself.
func Command(stdin string, args []string, options ...app.Option) (stdout, stderr string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	var out, notes Buffer
	err = app.Run(ctx, app.Process{Args: args, Stdin: strings.NewReader(stdin), Stdout: &out, Stderr: &notes}, options...)
	return out.String(), notes.String(), err
}

// MovedTo returns the same tenants and master key at another address.
func (i *Installation) MovedTo(database string) *Installation {
	moved := *i
	moved.Database = database
	return &moved
}

// SQL connects to the database directly, and sees every tenant's rows.
func (i *Installation) SQL() *sql.DB {
	i.t.Helper()
	driver, source := "sqlite3", i.Database+"?_foreign_keys=1&_busy_timeout=10000"
	if store.IsPostgres(i.Database) {
		driver, source = "pgx", i.Database+"&niaga.tenant=*"
	}
	db, err := sql.Open(driver, source)
	require.NoError(i.t, err)
	i.t.Cleanup(func() { require.NoError(i.t, db.Close()) })
	return db
}

// Write calls the domain packages directly, to set up what the API cannot.
func (i *Installation) Write(work func(context.Context) error) {
	i.t.Helper()
	ctx := models.WithCaller(context.Background(), models.SystemCaller(nil, "test"))
	database, err := store.Open(ctx, store.Config{Database: i.Database, MasterKey: i.MasterKey, Clock: i.Clock.Now, Log: slog.New(slog.DiscardHandler)})
	require.NoError(i.t, err)
	defer func() { require.NoError(i.t, database.Close()) }()
	require.NoError(i.t, database.Write(ctx, store.NoTenant, work))
}
