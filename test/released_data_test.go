package test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/formatter"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

var newFormat = flag.String("new-format", "", "write today's schema and databases to a new folder under testdata, such as format-2")

// fixture is what a released version said about the database that is stored beside it.
type fixture struct {
	MadeAt    time.Time
	MasterKey string
	Tenants   []apitest.Tenant
	Exchanges []storedExchange
}

type storedExchange struct {
	Document       string
	Variables      vars
	IdempotencyKey string
	Answer         string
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
		server := installation.Serve()
		shop := server.Open(stored.Tenants[0])
		for _, exchange := range stored.Exchanges {
			request := shop.Request(exchange.Document, exchange.Variables)
			request.IdempotencyKey = exchange.IdempotencyKey
			assert.JSONEq(t, exchange.Answer, request.Send().Body, "%s: %s", folder, exchange.Document)
		}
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

func writeFixture(t *testing.T, folder string) {
	description, database := fixturePaths(folder)
	require.NoFileExists(t, description, "a released format is never written again")
	server := apitest.Start(t)
	stored := fixture{MasterKey: server.MasterKey}
	for _, shop := range []*apitest.Shop{server.A, server.B} {
		furnish(shop)
		stored.Tenants = append(stored.Tenants, apitest.Tenant{ID: shop.ID, Slug: shop.Slug, OwnerEmail: shop.OwnerEmail, Key: shop.Key, Secret: shop.Secret})
	}
	record := func(document string, variables vars) {
		request := server.A.Request(document, variables)
		if answer := request.Send(); answer.Code() == "" {
			stored.Exchanges = append(stored.Exchanges, storedExchange{document, variables, request.IdempotencyKey, answer.Body})
		}
	}
	record(`mutation { paymentChannelConfigure(input: {code: "xendit_qris", active: false, credentials: [{name: "secretKey", value: "made up"}]}) { code } }`, nil)
	record(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 3)))
	// These move by themselves, or tell of the release and not of the data.
	moving := regexp.MustCompile(` (lastUsedAt|attempts|lastAttemptAt|lastError|nextAttemptAt|callbackUrl)\b`)
	for _, field := range append(entryPoints("query", "", schema.Query), entryPoints("query", "reports", schema.Types["Reports"])...) {
		if field.Name != "eventTypes" && field.Name != "paymentChannels" {
			record(moving.ReplaceAllString(field.document(), ""), sample(field.inputs(), nil, ""))
		}
	}
	server.Stop()
	stored.MadeAt = server.Clock.Now()

	var packed, released bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write(dump(t, server.Installation))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	text, err := json.MarshalIndent(stored, "", "  ")
	require.NoError(t, err)
	formatter.NewFormatter(&released, formatter.WithoutDescription()).FormatSchema(schema)
	require.NoError(t, os.MkdirAll(folder, 0o755))
	for path, content := range map[string][]byte{description: append(text, '\n'), database: packed.Bytes(), filepath.Join(folder, "schema.graphqls"): released.Bytes()} {
		require.NoError(t, os.WriteFile(path, content, 0o644))
	}
}

func dump(t *testing.T, installation *apitest.Installation) []byte {
	if !apitest.OnPostgres() {
		file := filepath.Join(t.TempDir(), "backup.db")
		_, err := installation.Run("", "backup", file)
		require.NoError(t, err)
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		return content
	}
	command := apitest.NeedPostgres(t).Command("pg_dump", "--inserts", "--no-owner", "--enable-row-security", installation.Database)
	command.Env = append(os.Environ(), "PGOPTIONS=-c niaga.tenant=*")
	content, err := command.Output()
	require.NoError(t, err)
	// Comments and psql's own commands are left out, so that a plain connection can run it.
	var statements strings.Builder
	for line := range strings.Lines(string(content)) {
		if !strings.HasPrefix(line, `\`) && !strings.HasPrefix(line, "--") {
			statements.WriteString(line)
		}
	}
	return []byte(statements.String())
}
