package test

import (
	"database/sql"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

const (
	rotateAPIKey = `mutation($id: ID!, $grace: Int! = 3600) { apiKeyRotate(id: $id, graceSeconds: $grace) { secret apiKey { key } } }`
	revokeAPIKey = `mutation($id: ID!) { apiKeyRevoke(id: $id) { id } }`
)

func apiKeyID(shop *apitest.Shop, key apitest.Caller) string {
	return shop.Do(`{ apiKeys { id key } }`).Data(fmt.Sprintf(`apiKeys.#(key==%q).id`, key.Key)).Str
}

func rotatedKey(shop *apitest.Shop, key apitest.Caller, grace int) apitest.Caller {
	key.Secret = shop.Do(rotateAPIKey, vars{"id": apiKeyID(shop, key), "grace": grace}).Data("apiKeyRotate.secret").Str
	return key
}

func TestAnOldSecretWorksOnlyForTheGracePeriod(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	first := server.A.KeyWith(models.RoleAdmin)
	second := rotatedKey(server.A, first, 600)
	first.Do(`mutation { projectCreate(name: "Bazaar") { id } }`).OK()
	server.Clock.Advance(600 * time.Second)
	first.Do(ownSlug).Refused(http.StatusUnauthorized, "INVALID_SIGNATURE")
	second.Do(ownSlug).OK()

	rotatedKey(server.A, second, 0).Do(ownSlug).OK()
	second.Do(ownSlug).Refused(http.StatusUnauthorized, "INVALID_SIGNATURE")
	for _, grace := range []int{-1, 604801} {
		server.A.Do(rotateAPIKey, vars{"id": apiKeyID(server.A, first), "grace": grace}).Fails("INVALID_INPUT", "graceSeconds")
	}
}

func TestALaterRotationLeavesEachSecretItsOwnGraceUnlessItHasNone(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	deployed := server.A.KeyWith(models.RoleAdmin)
	lost := rotatedKey(server.A, deployed, 3600)
	current := rotatedKey(server.A, lost, 600)
	lost.Do(ownSlug).OK()
	server.Clock.Advance(600 * time.Second)
	lost.Do(ownSlug).Refused(http.StatusUnauthorized, "INVALID_SIGNATURE")
	deployed.Do(ownSlug).OK()

	for range 19 {
		current = rotatedKey(server.A, current, 600)
	}
	server.A.Do(rotateAPIKey, vars{"id": apiKeyID(server.A, current)}).Fails("INVALID_INPUT", "graceSeconds")
	deployed.Do(ownSlug).OK()
	rotatedKey(server.A, current, 0).Do(ownSlug).OK()
	deployed.Do(ownSlug).Refused(http.StatusUnauthorized, "INVALID_SIGNATURE")
}

func TestAGraceThatFormat1BeganSurvivesTheNextRotation(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	deployed := server.A.KeyWith(models.RoleAdmin)
	id, db := apiKeyID(server.A, deployed), server.SQL()
	// Format 1 moved the sealed secret to the other column as it was.
	var sealed []byte
	require.NoError(t, db.QueryRow(`SELECT sealed_secret FROM api_keys WHERE id = $1`, id).Scan(&sealed))
	current := rotatedKey(server.A, deployed, 3600)
	_, err := db.Exec(`UPDATE api_keys SET sealed_old_secret = $1 WHERE id = $2`, sealed, id)
	require.NoError(t, err)

	deployed.Do(ownSlug).OK()
	rotatedKey(server.A, current, 60)
	deployed.Do(ownSlug).OK()
}

func TestAnOldSecretNeitherRunsNorReplaysASensitiveMutation(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	ids, old := furnish(server.A), server.A.KeyWith(models.RoleOwner)
	ids["usr"] = memberID(server.A, "staff@shop-a.example.com")
	kinds := map[string]string{"apiKeyRotate": "key", "apiKeyRevoke": "key", "invitationRevoke": "inv", "memberSetRole": "usr", "memberRemove": "usr"}
	current := rotatedKey(server.A, old, 3600)

	replayable := 0
	for _, field := range entryPoints("mutation", "", schema.Mutation) {
		if field.Directives.ForName("sensitive") == nil {
			assert.NotRegexp(t, `^(apiKey|member|invitation|webhook|channel)`, field.Name, "must be @sensitive")
			continue
		}
		variables := sample(field.inputs(), nil, "")
		if kind := kinds[field.Name]; kind != "" {
			variables = sample(field.inputs(), leafPaths(field.inputs(), "ID")[0], ids[kind])
		} else if variables["email"] != nil {
			variables["email"] = "new@example.com"
		}
		assert.Contains(t, old.Do(field.document(), variables).Body, "old secret", field.Name)
		request := current.Request(field.document(), variables)
		if request.Send().Code() == "" {
			require.True(t, request.Send().Replayed(), field.Name)
			replayable++
		}
		request.Caller = old
		assert.Contains(t, request.Send().Body, "old secret", field.Name)
	}
	assert.GreaterOrEqual(t, replayable, 7)

	hidden := old.Do(`mutation { projectCreate(name: "Cover") { id } ...F } fragment F on Mutation { ... { a: apiKeyCreate(input: {name: "A", role: OWNER}) { secret } } }`)
	assert.Contains(t, hidden.Body, "old secret")
}

func TestAReadOnlyKeyReadsAndRunsNoMutation(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	made := server.A.Do(`mutation { apiKeyCreate(input: {name: "Auditor", role: OWNER, readOnly: true}) { secret apiKey { key } } }`).Data("apiKeyCreate")
	auditor := &apitest.Shop{Caller: apitest.Caller{Server: server, Key: made.Get("apiKey.key").Str, Secret: made.Get("secret").Str}}
	before := everything(server.A)
	for _, field := range entryPoints("mutation", "", schema.Mutation) {
		answer := auditor.Do(field.document(), sample(field.inputs(), nil, ""))
		assert.Equal(t, "FORBIDDEN", answer.Code(), field.Name)
		assert.Contains(t, answer.Body, "read-only", field.Name)
	}
	assert.Equal(t, before, everything(auditor))
}

func TestARevokedKeyStopsOnEveryProcessAndLeavesItsTrail(t *testing.T) {
	t.Parallel()
	installation := apitest.Install(t)
	replicas := []*apitest.Server{installation.Spawn().Server, installation.Spawn().Server}
	shop := replicas[0].A
	old := shop.KeyWith(models.RoleAdmin)
	id, leaked := apiKeyID(shop, old), rotatedKey(shop, old, 3600)
	leaked.Invite("new@example.com", models.RoleMember)
	planted := (&apitest.Shop{Caller: leaked.At(replicas[1])}).KeyWith(models.RoleMember)

	shop.Do(revokeAPIKey, vars{"id": id}).OK()
	for _, replica := range replicas {
		requireShutOut(leaked.At(replica))
		requireShutOut(old.At(replica))
	}
	shop.Do(rotateAPIKey, vars{"id": id}).Fails("INVALID_INPUT", "id")
	assert.Equal(t, `["invitation.created","api_key.created"]`, auditEntries(shop, vars{"actorId": id}).Get("#.action").Raw)
	assert.Equal(t, id, shop.Do(`query($id: ID!) { apiKey(id: $id) { createdBy { id } } }`, vars{"id": apiKeyID(shop, planted)}).Data("apiKey.createdBy.id").Str)
}

func TestLastUsedAtIsSavedLaterAndNotPerRequest(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	key, witness := server.A.KeyWith(models.RoleMember), server.A.KeyWith(models.RoleMember)
	lastUsed := func(key apitest.Caller) string {
		return server.A.Do(`{ apiKeys { key lastUsedAt } }`).Data(fmt.Sprintf(`apiKeys.#(key==%q).lastUsedAt`, key.Key)).Str
	}
	assert.Empty(t, lastUsed(key))
	key.Do(ownSlug).OK()
	apitest.Eventually(t, "the use is saved", func() bool { return lastUsed(key) != "" })
	first := lastUsed(key)
	key.Do(ownSlug).OK()
	witness.Do(ownSlug).OK()
	apitest.Eventually(t, "uses are saved again", func() bool { return lastUsed(witness) != "" })
	assert.Equal(t, first, lastUsed(key))
}

func TestNoSecretReachesTheLogTheAuditTrailOrTheDatabase(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, apitest.Config{Flags: []string{"--log-level=debug"}})
	operator := server.Operator()
	shop := onboardShop(operator, "new", "owner@example.com")
	old, token := shop.KeyWith(models.RoleAdmin), shop.Invite("staff@example.com", models.RoleMember)
	person := server.Session(server.Accept(token, apitest.Password))
	person.Unsigned().Do(ownSlug).OK()
	secrets := []string{apitest.Password, operator.Secret, shop.Secret, old.Secret, rotatedKey(shop, old, 60).Secret, token, person.Token, person.Secret}

	places := map[string]string{"audit": everything(shop), "database": wholeDatabase(t, server)}
	server.Stop()
	places["log"] = server.Log.String()
	require.Contains(t, places["log"], `"DEBUG"`)
	require.Contains(t, places["database"], old.Key)
	for place, text := range places {
		for _, secret := range secrets {
			assert.False(t, strings.Contains(text, secret), "%s is in the %s", secret, place)
		}
	}
}

func wholeDatabase(t *testing.T, server *apitest.Server) string {
	db, tables := server.SQL(), `SELECT name FROM sqlite_master WHERE type = 'table'`
	if apitest.OnPostgres() {
		tables = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
	}
	var text strings.Builder
	for _, table := range column(t, db, tables) {
		text.WriteString(tableText(t, db, table))
	}
	return text.String()
}

func tableText(t *testing.T, db *sql.DB, table string) string {
	rows, err := db.Query(`SELECT * FROM "` + table + `"`)
	require.NoError(t, err)
	defer rows.Close()
	names, err := rows.Columns()
	require.NoError(t, err)
	values, targets := make([]any, len(names)), make([]any, len(names))
	for i := range values {
		targets[i] = &values[i]
	}
	var text strings.Builder
	for rows.Next() {
		require.NoError(t, rows.Scan(targets...))
		fmt.Fprintf(&text, "%s\n", values)
	}
	require.NoError(t, rows.Err())
	return text.String()
}
