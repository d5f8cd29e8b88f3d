package test

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/formatter"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// This file writes the fixture of a release. It runs only with -new-format.

func writeFixture(t *testing.T, folder string) {
	description, database := fixturePaths(folder)
	require.NoFileExists(t, description, "a released format is never written again")
	server := startWithMail(t)
	server.refuseAll(451) // so that mail is still waiting
	stored := fixture{MasterKey: server.MasterKey, PublicURL: "https://niaga.example.com"}
	for _, shop := range []*apitest.Shop{server.A, server.B} {
		furnish(shop)
		stored.Tenants = append(stored.Tenants, apitest.Tenant{ID: shop.ID, Slug: shop.Slug, OwnerEmail: shop.OwnerEmail, Key: shop.Key, Secret: shop.Secret})
	}
	token := furnishPastAndBuyers(server.A)
	recordAs := func(byStranger bool, document string, variables vars) {
		exchange := storedExchange{Document: document, Variables: variables, IdempotencyKey: rand.Text(), ByStranger: byStranger}
		if answer := exchange.request(server.A).Send(); answer.Code() == "" {
			exchange.Answer = answer.Body
			stored.Exchanges = append(stored.Exchanges, exchange)
		}
	}
	record := func(document string, variables vars) { recordAs(false, document, variables) }
	record(`mutation { paymentChannelConfigure(input: {code: "xendit_qris", active: false, credentials: [{name: "secretKey", value: "made up"}]}) { code } }`, nil)
	record(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 3)))
	// These move by themselves, or tell of the release and not of the data.
	moving := regexp.MustCompile(` (lastUsedAt|attempts|lastAttemptAt|lastError|nextAttemptAt|callbackUrl)\b`)
	for _, field := range append(entryPoints("query", "", schema.Query), entryPoints("query", "reports", schema.Types["Reports"])...) {
		if field.Name != "eventTypes" && field.Name != "paymentChannels" {
			record(moving.ReplaceAllString(field.document(), ""), sample(field.inputs(), nil, ""))
		}
	}
	for _, field := range entryPoints("query", "", buyersSchema.Query) {
		if arguments, asked := map[string]vars{"shop": nil, "listings": nil, "order": {"token": token}}[field.Name]; asked {
			recordAs(true, field.selecting(wholeSelection(field.Type)), arguments)
		}
	}
	server.Stop()
	stored.MadeAt = server.Clock.Now()

	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write(dump(t, server.Installation))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	text, err := json.MarshalIndent(stored, "", "  ")
	require.NoError(t, err)
	files := map[string][]byte{description: append(text, '\n'), database: packed.Bytes()}
	for name, current := range schemasByFile() {
		var released bytes.Buffer
		formatter.NewFormatter(&released, formatter.WithoutDescription()).FormatSchema(current)
		files[filepath.Join(folder, name)] = released.Bytes()
	}
	require.NoError(t, os.MkdirAll(folder, 0o755))
	for path, content := range files {
		require.NoError(t, os.WriteFile(path, content, 0o644))
	}
}

// furnishPastAndBuyers adds imported orders in closed books, an erased customer, and a buyer's taxed order with a voucher, whose token it returns.
func furnishPastAndBuyers(shop *apitest.Shop) (token string) {
	csvImport(shop.Caller, "orders", shopifyOrders).OK()
	closeBooks(shop.Caller, "2025-12-31").OK()
	gone := shop.Customer("Kirana")
	place(shop, vars{"customerId": gone, "items": []vars{apitest.Line("TEA", 1)}, "shippingAddress": bandung()})
	erase(shop.Caller, gone).OK()

	setTenant(shop, vars{"pricesIncludeTax": true})
	create(shop, "taxRate", vars{"name": "PPN", "basisPoints": 1100, "isDefault": true})
	create(shop, "voucher", vars{"code": "HEMAT", "amount": 100})
	stall := openStall(shop, "COCOA")
	return tryCheckout(shop.Guest(1), stall.purchaseWith("HEMAT")).Data("checkout.token").Str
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
