package test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

func TestABadArchiveChangesNothingAndSaysWhy(t *testing.T) {
	t.Parallel()
	from := apitest.Start(t)
	from.A.Product("TEA", 100, 10)
	order := from.A.Order(apitest.Line("TEA", 1))
	good := exportTenant(t, from.Installation, "shop-a")
	content, text, rows := readFile(t, good), archiveText(t, good), archivedRows(t, good)
	to := apitest.Empty(t)
	neighbour := to.CreateTenant("neighbour")
	neighboursOwner := column(t, to.SQL(), `SELECT id FROM users`)[0]
	before := storedRows(t, to)

	edited := func(old, new string) string {
		require.Contains(t, text, old)
		return archiveOf(t, strings.Replace(text, old, new, 1))
	}
	editedRow := func(table, old, new string) string {
		require.Contains(t, rows[table][0], old)
		return edited(rows[table][0], strings.Replace(rows[table][0], old, new, 1))
	}
	flipped := slices.Clone(content)
	flipped[len(flipped)/2] ^= 4
	header, owner := text[:strings.Index(text, "\n")+1], memberID(from.A, from.A.OwnerEmail)
	for _, bad := range [][2]string{
		{"not a tenant's archive", fileWith(t, nil)},
		{"not a tenant's archive", gzipped(t, "sku,name\n")},
		{"damaged or cut short", fileWith(t, content[:len(content)/2])},
		{"damaged or cut short", fileWith(t, content[:len(content)-1])},
		{"damaged or cut short", fileWith(t, flipped)},
		{"no checksum at its end", gzipped(t, text)},
		{"its checksum does not match", gzipped(t, strings.Replace(text, "Product TEA", "Product PEA", 1)+checksumLine(text))},
		{"goes on after its checksum", gzipped(t, text+checksumLine(text)+rows["products"][0])},
		{"has version 2", edited(`"version":1`, `"version":2`)},
		{"has schema 9999", edited(`"schema":`+gjson.Get(header, "schema").Raw, `"schema":9999`)},
		{"its header is not valid", archiveOf(t, strings.ReplaceAll(text, from.A.ID, "*"))},
		{"has no tenant", archiveOf(t, header)},
		{"table turnovers: a row belongs to another tenant", editedRow("turnovers", from.A.ID, neighbour.ID)},
		{"table tenants: a row belongs to another tenant", editedRow("tenants", from.A.ID, neighbour.ID)},
		{"which the archive does not have", editedRow("memberships", owner, neighboursOwner)},
		{`the id "` + neighboursOwner + `" is in this installation already`, archiveOf(t, strings.ReplaceAll(text, owner, neighboursOwner))},
		{"who is not one", edited(rows["memberships"][0], "")},
		{"is not an account's address", editedRow("users", from.A.OwnerEmail, strings.ToUpper(neighbour.OwnerEmail))},
		{"with a cost of at most 16", editedRow("users", "$2a$04$", "$2a$31$")},
		{"does not know the time zone", editedRow("tenants", "Asia/Jakarta", "Asia/Atlantis")},
		{`the public_key "` + neighbour.Key + `" is in this installation already`, editedRow("api_keys", from.A.Key, neighbour.Key)},
		{"--slug: the slug neighbour is taken", editedRow("tenants", `"shop-a"`, `"neighbour"`)},
		{"--code: the code NEIG is taken", editedRow("tenants", from.A.Do(`{ tenant { code } }`).Data("tenant.code").Raw, `"NEIG"`)},
		{`the table "operator_keys"`, edited(`"table":"turnovers"`, `"table":"operator_keys"`)},
		{"table turnovers: the archive has the columns", edited(`"table":"turnovers","columns":[{"name":"amount"`, `"table":"turnovers","columns":[{"name":"sum"`)},
		{"does not have 2 values", editedRow("turnovers", "]", ",1]")},
		{"amount that is not valid as integer", editedRow("turnovers", "100", "1.5")},
		{"amount that is not valid as integer", editedRow("turnovers", "100", strings.Repeat("[", 8<<20))},
		{"is not JSON", editedRow("turnovers", "100", "0100")},
		{"line 1 has over 1 MiB", edited(`"version":1`, `"version":1`+strings.Repeat(" ", 1<<20))},
		{"line 2 has over 1 MiB", edited(`"table":"tenants"`, `"table":"tenants"`+strings.Repeat(" ", 1<<20))},
		{"line 3 has over 64 MiB", editedRow("tenants", "]", strings.Repeat(" ", 64<<20)+"]")},
		{"table order_items: .*(?i:foreign key)", editedRow("order_items", order, "ord_missing")},
	} {
		err := importTenant(to, nil, bad[1])
		require.Error(t, err, bad[0])
		assert.Regexp(t, regexp.MustCompile(bad[0]), err.Error())
	}
	require.Equal(t, before, storedRows(t, to))

	require.NoError(t, importTenant(to, nil, good))
	assert.Subset(t, storedRows(t, to), before)
	assert.ErrorContains(t, importTenant(to, nil, good, "--slug=again", "--code=AGAI"), "is in this installation already, as shop-a")
}

func TestAnImportLeavesExistingAccountsAsTheyAre(t *testing.T) {
	t.Parallel()
	const twin, stranger, theirPassword = "twin@example.com", "stranger@example.com", "another password"
	from := apitest.Start(t)
	from.A.Admit(twin, models.RoleAdmin)
	from.A.Admit(stranger, models.RoleOwner)
	from.B.Admit(from.A.OwnerEmail, models.RoleMember)
	archive := exportTenant(t, from.Installation, "shop-a")

	to := apitest.Empty(t)
	holder := to.CreateTenant("shop-a", "--owner-email=holder@example.com")
	server := to.Serve()
	for _, email := range []string{twin, stranger} {
		server.Accept(server.Open(holder).Invite(email, models.RoleMember), theirPassword).OK()
	}
	renamed := []string{archive, "--slug=moved", "--code=MOVD"}
	assert.Regexp(t, "have an account here already: twin@example.com, stranger@example.com", importTenant(to, nil, renamed...))
	assert.Regexp(t, "already: stranger@example.com. For", importTenant(to, nil, append(renamed, "--join", twin)...))
	assert.Regexp(t, `no member "typo@example.com"`, importTenant(to, nil, append(renamed, "--join", "typo@example.com")...))
	require.NoError(t, importTenant(to, nil, append(renamed, "--join=Twin@example.com", "--leave-out", stranger)...))

	moved := from.A.At(server)
	assert.Equal(t, `[["owner@shop-a.example.com","OWNER"],["twin@example.com","ADMIN"]]`, rosterOf(moved))
	assert.Equal(t, `["tenant.updated","membership.removed","membership.created","membership.removed"]`,
		moved.Do(`{ auditLog(last: 4) { nodes { action } } }`).Data("auditLog.nodes.#.action").Raw)
	for _, email := range []string{twin, stranger} {
		assert.Equal(t, "UNAUTHORIZED", server.TryLogIn(email, apitest.Password).Code())
	}
	server.Session(server.TryLogIn(twin, theirPassword)).In("moved").Do(ownSlug).OK()
	requireShutOut(server.Session(server.TryLogIn(stranger, theirPassword)).In("moved"))

	// The owner came with the first shop, and is a member of the second.
	second := exportTenant(t, from.Installation, "shop-b", "--without-passwords")
	assert.NotContains(t, archiveText(t, second), "$2a$")
	assert.ErrorContains(t, importTenant(to, nil, second), from.A.OwnerEmail)
	require.NoError(t, importTenant(to, nil, second, "--join", from.A.OwnerEmail))
	assert.Equal(t, everything(from.B), everything(shopAt(server, from.B)))
	server.LogIn(from.A.OwnerEmail).In("shop-b").Do(ownSlug).OK()
	assert.Equal(t, "UNAUTHORIZED", server.TryLogIn(from.B.OwnerEmail, apitest.Password).Code())
	_, err := to.Run(apitest.Password+"\n", "user", "reset-password", "--password-cost=4", "--email", from.B.OwnerEmail)
	require.NoError(t, err)
	server.LogIn(from.B.OwnerEmail).Do(ownSlug).OK()
	requireCheckPasses(t, to)
}
