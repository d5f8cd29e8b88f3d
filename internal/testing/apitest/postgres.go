package apitest

import (
	"crypto/rand"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/pgtemp"
)

// Postgres is a throwaway cluster.
type Postgres struct{ *pgtemp.Cluster }

// sharedPostgres is nil while the tests run on SQLite.
var sharedPostgres *Postgres

// OnPostgres reports which database this round of the tests is on.
func OnPostgres() bool { return sharedPostgres != nil }

// NeedPostgres keeps a test to the PostgreSQL round, and returns that round's cluster.
func NeedPostgres(t testing.TB) *Postgres {
	if !OnPostgres() {
		t.Skip("runs in the PostgreSQL round")
	}
	return sharedPostgres
}

// NeedSQLite keeps a test to the SQLite round: it is about SQLite, or about no database at all.
func NeedSQLite(t testing.TB) {
	if OnPostgres() {
		t.Skip("runs in the SQLite round")
	}
}

// OwnPostgres starts a cluster that a test may stop.
func OwnPostgres(t testing.TB) *Postgres {
	NeedPostgres(t)
	own, err := startPostgres()
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, own.Close()) })
	return own
}

func startPostgres() (*Postgres, error) {
	// Without fsync a commit still outlives the server's crash, though not the machine's.
	cluster, err := pgtemp.Start("fsync=off", "max_connections=500", "jit=off")
	return &Postgres{cluster}, err
}

// Database makes an empty database and returns its URL.
func (p *Postgres) Database(t testing.TB) string { return p.copyOf(t, "template0") }

func (p *Postgres) copyOf(t testing.TB, template string) string {
	name := "test_" + strings.ToLower(rand.Text())
	url, err := p.CreateDatabase(name, template)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, p.Exec("postgres", "DROP DATABASE "+name+" WITH (FORCE)")) })
	return url
}
