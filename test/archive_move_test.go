package test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

func emptySQLite(t *testing.T) *apitest.Installation {
	return apitest.At(t, filepath.Join(t.TempDir(), "niaga.db"))
}

// withNeighbour has a master key of its own, and a tenant that is in no archive.
func withNeighbour(empty *apitest.Installation) *apitest.Installation {
	empty.CreateTenant("neighbour")
	return empty
}

func shopAt(server *apitest.Server, shop *apitest.Shop) *apitest.Shop {
	return server.Open(apitest.Tenant{ID: shop.ID, Slug: shop.Slug, OwnerEmail: shop.OwnerEmail, Key: shop.Key, Secret: shop.Secret})
}

func requireCheckPasses(t *testing.T, installation *apitest.Installation) {
	t.Helper()
	report, err := installation.Run("", "check")
	require.NoError(t, err, report)
}

func TestATenantMovesWholeBetweenInstallations(t *testing.T) {
	t.Parallel()
	providers, receiver := startProviders(t), apitest.NewReceiver(t)
	configs := []apitest.Config{providers.config(), reachesLoopback, memos(extension.Extension{BeforeCommit: on(models.EventOrderCreated, noteEvent)})}
	first := apitest.Start(t, configs...)
	furnish(first.A)
	first.B.Product("ONLY-IN-B", 100, 10)
	first.B.Order(apitest.Line("ONLY-IN-B", 1))
	// furnish's endpoint would be tried again and again, which changes rows.
	for _, id := range first.A.Do(`{ webhookEndpoints { id } }`).Data("webhookEndpoints.#.id").Array() {
		first.A.Do(deleteEndpoint, vars{"id": id.Str}).OK()
	}
	endpoint, webhookSecret := first.A.Endpoint(receiver, "order.completed")
	(&gatewaySale{provider: providers["xendit"], channel: "xendit_qris"}).configure(first.A)
	first.A.Customer("Tim’s <Kopi> & \"Gula\" \\ 日本 😀")
	forgotten := first.A.Customer("Forget Me")
	call(first.A.Caller, "customerErase", vars{"id": forgotten}, "id").OK()
	oldSecret := first.A.KeyWith(models.RoleAdmin)
	newSecret := rotatedKey(first.A, oldSecret, 3600)
	request := first.A.Request(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1)))
	answer := request.Send()
	link := linkOf(first.A, answer.Data("orderCreate.id").Str)
	picture, err := url.Parse(first.A.Do(`{ listings(first: 1) { nodes { images { url } } } }`).Data("listings.nodes.0.images.0.url").Str)
	require.NoError(t, err)
	pixels := first.Anonymous().Get(picture.Path).Send().Body
	session := first.LogIn(first.A.OwnerEmail)
	head := column(t, first.SQL(), `SELECT hash FROM audit_entries WHERE tenant_id = $1 ORDER BY sequence DESC LIMIT 1`, first.A.ID)[0]
	first.Stop()

	archive := exportTenant(t, first.Installation, "shop-a")
	text, rows := archiveText(t, archive), archivedRows(t, archive)
	for _, foreign := range []string{first.B.ID, "shop-b", "ONLY-IN-B", "Forget Me", session.Key, first.MasterKey} {
		assert.NotContains(t, text, foreign)
	}
	db := first.SQL()
	for _, stored := range storedRows(t, first.Installation) {
		if table, _, _ := strings.Cut(stored, " "); strings.Contains(stored, `"`+first.A.ID+`"`) {
			require.NotEmpty(t, rows[table], table)
		}
	}
	assert.Len(t, rows["search_terms"], len(column(t, db, `SELECT term FROM search_terms WHERE tenant_id = $1`, first.A.ID)))

	// In the PostgreSQL round it goes to PostgreSQL, to SQLite, and to PostgreSQL again.
	stops := []*apitest.Installation{apitest.Empty(t)}
	if apitest.OnPostgres() {
		stops = append(stops, emptySQLite(t), apitest.Empty(t))
	}
	options, last := configs[2].Options, stops[len(stops)-1]
	for _, stop := range stops[:len(stops)-1] {
		require.NoError(t, importTenant(stop, options, archive))
		archive = exportTenant(t, stop, "shop-a")
		require.Equal(t, rows, archivedRows(t, archive))
	}
	require.NoError(t, importTenant(withNeighbour(last), options, archive))
	require.Equal(t, rows, archivedRows(t, exportTenant(t, last, "shop-a")))

	server := last.Serve(configs...)
	shop := shopAt(server, first.A)
	request.Server = server
	requireReplayOf(t, answer, request.Send())
	oldSecret.At(server).Do(ownSlug).OK()
	newSecret.At(server).Do(ownSlug).OK()
	session.At(server).Do(ownSlug).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	assert.Equal(t, answer.Data("orderCreate.number").Int(), numberBehind(shop, link))
	assert.Equal(t, pixels, server.Anonymous().Get(picture.Path).Send().Body)
	next := server.LogIn("staff@shop-a.example.com").Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1))).Data("orderCreate")
	assert.Equal(t, answer.Data("orderCreate.number").Int()+1, next.Get("number").Int())
	charge := shop.Charge(next.Get("id").Str, "xendit_qris")
	assert.Equal(t, []string{charge}, providers["xendit"].References())
	sendTestEvent(shop, endpoint)
	assert.True(t, signedWith(webhookSecret, receiver.Await(1)[0]))
	report, err := last.Run("", "audit", "verify", "--tenant=shop-a", "--head", head)
	assert.NoError(t, err, report)
	requireCheckPasses(t, last)
}

func TestAnArchiveIsOneMomentOfAShopThatGoesOnSelling(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.A.Product("TEA", 100, 1_000_000)
	var exported atomic.Bool
	archives := apitest.Together(2, func(i int) string {
		if i == 0 {
			defer exported.Store(true)
			apitest.Eventually(t, "the shop sells", func() bool { return server.A.Count("orders") > 0 })
			return exportTenant(t, server.Installation, "shop-a")
		}
		for sold := 0; sold < 500 && !exported.Load(); sold++ {
			server.A.Move(server.A.Order(apitest.Line("TEA", 1)), "orderMarkPaid")
		}
		return ""
	})

	other := apitest.Empty(t).Serve()
	shop := shopAt(other, server.A)
	requireShutOut(shop.Caller)
	require.NoError(t, importTenant(other.Installation, nil, archives[0]))
	assert.Equal(t, 1_000_000-shop.Count("orders"), shop.Stock("TEA"))
	requireCheckPasses(t, other.Installation)
}

func TestAnArchiveIsPrivateAndReplacesNoFile(t *testing.T) {
	t.Parallel()
	apitest.NeedSQLite(t)
	installation := apitest.Install(t)
	archive := exportTenant(t, installation, "shop-a")
	file, err := os.Stat(archive)
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, file.Mode())
	content, folder := readFile(t, archive), filepath.Dir(archive)

	_, err = installation.SQL().Exec(`UPDATE tenants SET about = CAST(x'ff' AS TEXT) WHERE slug = 'shop-b'`)
	require.NoError(t, err)
	for cause, args := range map[string][]string{
		"exists already":                        {"--slug=shop-a", archive},
		"--slug: ":                              {"--slug=nowhere", folder + "/new"},
		"the passphrase is empty":               {"--slug=shop-a", "--encrypt", folder + "/new"},
		"about has a value that is not valid a": {"--slug=shop-b", folder + "/new"},
	} {
		_, err = installation.Run("\n", append([]string{"tenant", "export"}, args...)...)
		assert.ErrorContains(t, err, cause)
	}
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Len(t, left, 1)
	assert.Equal(t, content, readFile(t, archive))
}

func TestAnArchiveWithAPassphraseOpensOnlyWithIt(t *testing.T) {
	t.Parallel()
	apitest.NeedSQLite(t)
	archive, to := filepath.Join(t.TempDir(), "shop.niaga"), apitest.Empty(t)
	_, err := apitest.Install(t).Run("kata sandi\r\n", "tenant", "export", "--slug=shop-a", "--encrypt", archive)
	require.NoError(t, err)
	content := readFile(t, archive)
	assert.Regexp(t, "^age-encryption.org/v1\n-> scrypt ", string(content[:40]))

	assert.ErrorContains(t, importTenant(to, nil, archive), "give the archive's passphrase on standard input")
	_, err = to.Run("kata sandy\n", "tenant", "import", archive)
	assert.ErrorContains(t, err, "the passphrase is wrong")
	_, err = to.Run("kata sandi\n", "tenant", "import", fileWith(t, content[:len(content)-1]))
	assert.ErrorContains(t, err, "damaged or cut short")
	assert.NoFileExists(t, to.Database)
	_, err = to.Run("kata sandi\n", "tenant", "import", archive)
	require.NoError(t, err)
	assert.Equal(t, []string{"shop-a"}, column(t, to.SQL(), `SELECT slug FROM tenants`))
}

func TestAnInvitationAndAWaitingWebhookOutliveAMove(t *testing.T) {
	t.Parallel()
	shop, receiver := webhookShop(t)
	receiver.Answer(http.StatusServiceUnavailable)
	shop.Endpoint(receiver, "order.created")
	shop.Order(apitest.Line("TEA", 1))
	awaitAttempt(t, shop, 1)
	token := shop.Invite("new@example.com", models.RoleAdmin)
	shop.Server.Stop()
	receiver.Answer(http.StatusOK)

	to := apitest.Empty(t)
	require.NoError(t, importTenant(to, nil, exportTenant(t, shop.Server.Installation, "shop-a")))
	to.Clock.Advance(time.Hour)
	server := to.Serve(reachesLoopback)
	awaitDeliveries(t, shopAt(server, shop), "SUCCEEDED", 1)
	server.Session(server.Accept(token, apitest.Password)).Do(ownSlug).OK()
}
