package test

import (
	"net/http"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

// declared is a schema that is never executed.
type declared struct {
	graphql.ExecutableSchema
	schema *ast.Schema
}

func (d declared) Schema() *ast.Schema { return d.schema }

func withSchema(name, text string) extension.Extension {
	const shared = `directive @hasRole(role: Role!) on FIELD_DEFINITION | INPUT_FIELD_DEFINITION enum Role { MEMBER ADMIN OWNER } scalar Money `
	return extension.Extension{Name: name, Schema: declared{schema: gqlparser.MustLoadSchema(&ast.Source{Input: shared + text})}}
}

func TestAWrongExtensionStopsTheStartAndSaysWhatToChange(t *testing.T) {
	t.Parallel()
	const gift = `type Query { gift: Money @hasRole(role: MEMBER) } `
	const keyed = `CREATE TABLE ext_memo_a (tenant_id TEXT NOT NULL, id TEXT NOT NULL, code TEXT, PRIMARY KEY (tenant_id, id)`
	migrating := func(steps ...string) []extension.Extension {
		return []extension.Extension{{Name: "memo", Migrations: steps}}
	}
	routing := func(routes ...extension.Route) []extension.Extension {
		for i := range routes {
			routes[i].Serve = func(http.ResponseWriter, *http.Request) error { return nil }
		}
		return []extension.Extension{{Name: "memo", Routes: routes}}
	}
	installation := apitest.Install(t)
	for advice, extensions := range map[string][]extension.Extension{
		"its Name needs a lower-case letter":                     {{Name: "gift_cards"}},
		"two extensions are named memo":                          {{Name: "memo"}, {Name: "memo"}},
		`memo: it handles "order.payed", which is no type`:       {{Name: "memo", AfterCommit: on("order.payed", noteEvent)}},
		"Niaga has the field Query.orders already":               {withSchema("a", `type Query { orders: Int @hasRole(role: MEMBER) }`)},
		"Niaga has the type Order already":                       {withSchema("a", gift+`type Order { id: ID }`)},
		"Niaga has the type PageInfo already":                    {withSchema("a", gift+`type PageInfo { size: Int }`)},
		"b: the extension a has the field Query.gift already":    {withSchema("a", gift), withSchema("b", gift)},
		"the field Mutation.give has no role: add @hasRole":      {withSchema("a", gift+`type Mutation { give: Int }`)},
		"the field Gift.size has a role: move it":                {withSchema("a", gift+`input Gift { size: Int @hasRole(role: ADMIN) }`)},
		"the role of the field Query.gift must be":               {withSchema("a", `type Query { gift: Int @hasRole(role: BOSS) }`)},
		"the field Gift.all returns a root type":                 {withSchema("a", gift+`type Gift { all: Query }`)},
		"its schema has subscriptions":                           {withSchema("a", gift+`type Subscription { gifts: Int }`)},
		"the directive @loud is for use in operations":           {withSchema("a", gift+`directive @loud on FIELD`)},
		`the route "GET /a" needs a Role or Public`:              routing(extension.Route{Pattern: "GET /a"}),
		"a Pattern with a method and a path":                     routing(extension.Route{Pattern: "/a", Public: true}),
		"conflicts with pattern":                                 routing(extension.Route{Pattern: "GET /{a}", Public: true}, extension.Route{Pattern: "GET /{b}", Public: true}),
		"migration 2: the table ext_memo_b needs the columns te": migrating(keyed+`)`, `CREATE TABLE ext_memo_b (id TEXT PRIMARY KEY)`),
		"the table memos must have a name that begins with ext_": migrating(`CREATE TABLE memos (tenant_id TEXT, id TEXT, PRIMARY KEY (tenant_id, id))`),
		"has a unique key on (code): add tenant_id":              migrating(keyed + `, UNIQUE (code))`),
		"has the column size INTEGER: use TEXT, BIGINT":          migrating(keyed+`)`, `ALTER TABLE ext_memo_a ADD COLUMN size INTEGER`),
		"its handler of order.paid is nil":                       {{Name: "memo", AfterCommit: on("order.paid", nil)}},
		"has a foreign key to orders":                            migrating(keyed + `, FOREIGN KEY (tenant_id, code) REFERENCES orders (tenant_id, id))`),
		"the table orders is not the extension's own":            migrating(`ALTER TABLE orders ADD COLUMN points TEXT`),
		"the table mail_messages is not the extension's own":     migrating(`DROP TABLE mail_messages`),
	} {
		var options []app.Option
		for _, e := range extensions {
			options = append(options, app.Extend(e))
		}
		_, err := installation.RunWith(options, "", "serve", "--listen=127.0.0.1:0")
		require.ErrorContains(t, err, advice)
	}
	assert.Empty(t, column(t, installation.SQL(), `SELECT extension FROM extension_migrations`))
	installation.Serve(memos(extension.Extension{})).A.Do(`{ orders { totalCount } }`).OK()
}

func TestAnExtensionLeavesNiagasOwnSchemaAsItIs(t *testing.T) {
	t.Parallel()
	apitest.NeedSQLite(t)
	plain := apitest.Start(t)
	extended := plain.Serve(apitest.Config{Options: []app.Option{app.Extend(withSchema("a", `type Query { "A present." gift: Money @hasRole(role: MEMBER) }`))}})
	const types = `{ __schema { types { name description enumValues(includeDeprecated: true) { name description } inputFields { name description defaultValue }
		fields(includeDeprecated: true) { name description deprecationReason args { name description defaultValue } } } } }`
	was, is := plain.A.Do(types).Data("__schema.types"), extended.A.Do(types).Data("__schema.types")
	assert.Equal(t, was.Get(`#(name!="Query")#`).Raw, is.Get(`#(name!="Query")#`).Raw)
	assert.Equal(t, was.Get(`#(name=="Query").fields`).Raw, is.Get(`#(name=="Query").fields.#(name!="gift")#`).Raw)
	assert.Equal(t, "A present.", is.Get(`#(name=="Query").fields.#(name=="gift").description`).Str)
}

func TestAnExtensionsRowsOutlastIt(t *testing.T) {
	t.Parallel()
	noting := extension.Extension{BeforeCommit: on(models.EventOrderCreated, noteEvent)}
	first := apitest.Start(t, memos(noting))
	first.A.Product("TEA", 100, 10)
	first.A.Order(apitest.Line("TEA", 1))
	first.Stop()

	without := first.Serve()
	without.A.Order(apitest.Line("TEA", 1))
	without.Stop()

	noting.Migrations = []string{`ALTER TABLE ext_memo_memos ADD COLUMN colour TEXT; UPDATE ext_memo_memos SET text = 'migrated'`}
	again := first.Serve(memos(noting))
	again.A.Order(apitest.Line("TEA", 1))
	assert.Equal(t, []string{"migrated", "order.created"}, memosOf(t, again.A))
	_, err := again.SQL().Exec(`UPDATE ext_memo_memos SET tenant_id = $1`, again.B.ID)
	require.ErrorContains(t, err, "tenant_id cannot change")

	_, err = first.RunWith(memos(extension.Extension{}).Options, "", "migrate")
	require.ErrorContains(t, err, "has had 2 of its migrations, and this build has 1")
	_, err = first.RunWith(memos(extension.Extension{Migrations: []string{`SELECT 1`}}).Options, "", "migrate")
	require.ErrorContains(t, err, "migration 2 has changed since it ran")
}

func TestCopyTakesAnExtensionsTablesUnderRowLevelSecurity(t *testing.T) {
	t.Parallel()
	cluster := apitest.NeedPostgres(t)
	before := sqliteInstallation(t).Serve(memoRoutes())
	before.A.Post("/ext/memo/memos/one?key=1&text=tea", nil).Send().OK()
	before.Stop()

	moved := before.MovedTo(cluster.Database(t))
	_, err := copyInstallation(before.Installation, moved)
	require.NoError(t, err)
	assert.Equal(t, "one=tea;", moved.Serve(memoRoutes()).A.Get("/ext/memo/memos").Send().Body)

	connection, err := moved.SQL().Conn(t.Context())
	require.NoError(t, err)
	defer connection.Close()
	var seen int
	_, err = connection.ExecContext(t.Context(), `SELECT set_config('niaga.tenant', $1, false)`, before.B.ID)
	require.NoError(t, err)
	require.NoError(t, connection.QueryRowContext(t.Context(), `SELECT COUNT(*) FROM ext_memo_memos`).Scan(&seen))
	assert.Zero(t, seen)
}
