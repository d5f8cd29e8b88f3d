package test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

var newFormat = flag.String("new-format", "", "write today's schemas and databases to a new folder under testdata, such as format-3")

// fixture is what a released version said about the database that is stored beside it.
type fixture struct {
	MadeAt    time.Time
	MasterKey string
	// PublicURL is in the links that the answers have.
	PublicURL string
	Tenants   []apitest.Tenant
	Exchanges []storedExchange
}

type storedExchange struct {
	Document       string
	Variables      vars
	IdempotencyKey string
	Answer         string
	ByStranger     bool `json:",omitempty"`
}

func (e storedExchange) request(shop *apitest.Shop) *apitest.Request {
	caller := shop.Caller
	if e.ByStranger {
		caller = shop.Stranger(0)
	}
	request := caller.Request(e.Document, e.Variables)
	request.IdempotencyKey = e.IdempotencyKey
	return request
}

// serveAndCompare asks an installation that holds the fixture's data what the released version was asked.
func (f fixture) serveAndCompare(t *testing.T, installation *apitest.Installation, folder string) *apitest.Server {
	server := installation.Serve(apitest.Config{Flags: []string{"--public-url=" + f.PublicURL}})
	for _, exchange := range f.Exchanges {
		assert.JSONEq(t, exchange.Answer, exchange.request(server.Open(f.Tenants[0])).Send().Body, "%s: %s", folder, exchange.Document)
	}
	return server
}

func fixturePaths(folder string) (description, database string) {
	if apitest.OnPostgres() {
		return filepath.Join(folder, "postgres.json"), filepath.Join(folder, "postgres.sql.gz")
	}
	return filepath.Join(folder, "sqlite.json"), filepath.Join(folder, "sqlite.db.gz")
}

func TestTheDataOfEveryReleasedFormatOpensWhole(t *testing.T) {
	t.Parallel()
	if *newFormat != "" {
		writeFixture(t, filepath.Join("testdata", *newFormat))
	}
	folders, err := filepath.Glob("testdata/format-*")
	require.NoError(t, err)
	require.NotEmpty(t, folders)
	for _, folder := range folders {
		stored, installation := restoreFixture(t, folder)
		heads := column(t, installation.SQL(), `SELECT (SELECT slug FROM tenants WHERE id = tenant_id) || ' ' || hash FROM audit_entries last
			WHERE sequence = (SELECT MAX(sequence) FROM audit_entries WHERE tenant_id = last.tenant_id)`)
		require.Len(t, heads, len(stored.Tenants))
		server := stored.serveAndCompare(t, installation, folder)
		report, err := installation.Run("", "check")
		assert.NoError(t, err, report)
		for _, tenant := range stored.Tenants {
			server.LogIn(tenant.OwnerEmail).Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1))).OK()
			requireWholeChain(t, server.Open(tenant))
		}
		for _, notedBeforeTheUpgrade := range heads {
			slug, head, _ := strings.Cut(notedBeforeTheUpgrade, " ")
			report, err := installation.Run("", "audit", "verify", "--tenant", slug, "--head", head)
			assert.NoError(t, err, report)
		}
	}
}

func restoreFixture(t *testing.T, folder string) (stored fixture, _ *apitest.Installation) {
	description, database := fixturePaths(folder)
	text, err := os.ReadFile(description)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &stored))
	packed, err := os.ReadFile(database)
	require.NoError(t, err)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(t, err)
	content, err := io.ReadAll(reader)
	require.NoError(t, err)

	installation := apitest.Empty(t)
	if apitest.OnPostgres() {
		_, err = installation.SQL().Exec(string(content))
	} else {
		err = os.WriteFile(installation.Database, content, 0o600)
	}
	require.NoError(t, err)
	installation.MasterKey = stored.MasterKey
	installation.Clock.Set(stored.MadeAt)
	return stored, installation
}
