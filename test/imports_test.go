package test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

// phpHash is what PHP's password_hash made of phpPassword.
const (
	phpHash     = "$2y$05$4FdtGRUlUFfpCs3CnZCug.kR5m57sbKO3.VMLaEvV2pyx1jdQUMgC"
	phpPassword = "kata sandi lama"
)

func TestAnImportedPairSignsForItsTenantOnly(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	backend := apitest.Caller{Server: server, Key: "pk_Legacy01", Secret: "sk_test_0123456789abcdef"}
	adopt := func(tenant, key, secret string) error {
		_, err := server.Run(secret+"\n", "api-key", "import", "--tenant", tenant, "--key", key)
		return err
	}
	require.NoError(t, adopt("shop-a", backend.Key, backend.Secret))
	assert.ErrorContains(t, adopt("shop-b", backend.Key, backend.Secret), "--key: is in this installation already")
	assert.ErrorContains(t, adopt("shop-b", "po_other", backend.Secret), "--key: must start with pk_")
	assert.ErrorContains(t, adopt("shop-b", "pk_other", "sk_short"), "the secret must")
	assert.ErrorContains(t, adopt("nowhere", "pk_other", backend.Secret), "--tenant")

	backend.Do(`mutation { projectCreate(name: "Bazaar") { id } }`).OK()
	assert.Equal(t, 1, server.A.Count("projects"))
	requireShutOut(backend.In("shop-b"))
}

func TestAUserImportedFromPHPKeepsTheirPassword(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	run := func(stdin string, args ...string) error {
		_, err := server.Run(stdin+"\n", append(args, "--email=Wati@example.com")...)
		return err
	}
	assert.ErrorContains(t, run("", "member", "add", "--tenant=shop-b"), "--email")
	assert.ErrorContains(t, run(phpHash[:59], "user", "import"), "bcrypt")
	assert.ErrorContains(t, run(phpHash, "user", "import", "--tenant=nowhere"), "--tenant")
	require.NoError(t, run(phpHash, "user", "import", "--tenant=shop-a", "--role=ADMIN"))
	assert.ErrorContains(t, run(phpHash, "user", "import"), "already has an account")
	require.NoError(t, run("", "member", "add", "--tenant=shop-b"))
	assert.ErrorContains(t, run("", "member", "add", "--tenant=shop-b", "--role=OWNER"), "a member already")

	server.TryLogIn("wati@example.com", phpHash).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	wati := server.Session(server.TryLogIn("wati@example.com", phpPassword))
	assert.Contains(t, rosterOf(wati.In("shop-a")), `["wati@example.com","ADMIN"]`)
	assert.Contains(t, rosterOf(wati.In("shop-b")), `["wati@example.com","MEMBER"]`)
}

func TestANewMasterKeyKeepsEveryCredentialAndStopsAStaleServer(t *testing.T) {
	t.Parallel()
	stale := apitest.Start(t)
	old := stale.B.KeyWith(models.RoleAdmin)
	callers := []apitest.Caller{old, rotatedKey(stale.B, old, 3600), stale.LogIn(stale.A.OwnerEmail)}
	requests := []*apitest.Request{
		stale.A.Request(`mutation { projectCreate(name: "Bazaar") { id } }`), stale.Operator().Request(onboardTenant, onboarding("new", nil)),
	}
	answers := []*apitest.Answer{requests[0].Send(), requests[1].Send()}
	var many []apitest.Caller
	stale.Write(func(ctx context.Context) error {
		for i := range 1100 {
			key, secret, err := identity.CreateOperatorKey(ctx, fmt.Sprint("Key ", i))
			if err != nil {
				return err
			}
			many = append(many, apitest.Caller{Key: key.Key, Secret: secret})
		}
		return nil
	})

	_, err := stale.Run("c2hvcnQ=\n", "master-key", "rotate")
	require.ErrorContains(t, err, "32 bytes")
	next := seal.NewKeyText()
	_, err = stale.Run(next+"\n", "master-key", "rotate")
	require.NoError(t, err)
	_, err = stale.Run("", "migrate")
	assert.ErrorContains(t, err, "wrong master key")
	assert.Equal(t, http.StatusServiceUnavailable, stale.TryLogIn(stale.A.OwnerEmail, apitest.Password).Status, "it must seal nothing under the old key")
	assert.GreaterOrEqual(t, stale.A.Do(ownSlug).Status, http.StatusInternalServerError)

	stale.MasterKey = next
	fresh := stale.Serve()
	for _, caller := range callers {
		caller.At(fresh).Do(ownSlug).OK()
	}
	for i, request := range requests {
		request.Server = fresh
		requireReplayOf(t, answers[i], request.Send())
	}
	for _, i := range []int{0, 998, 999, 1000, 1099} {
		many[i].At(fresh).Do(`{ tenants { totalCount } }`).OK()
	}
}

func TestRotatingTheMasterKeyReplacesTheKeyFile(t *testing.T) {
	t.Parallel()
	apitest.NeedSQLite(t)
	installation := apitest.Empty(t)
	installation.MasterKey = ""
	installation.WithTenants()
	path, next := installation.Database+".key", seal.NewKeyText()
	require.NoError(t, os.WriteFile(path+".new", []byte("left by a crash"), 0o644))

	_, err := installation.Run(next+"\n", "master-key", "rotate")
	require.NoError(t, err)
	written, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, next+"\n", string(written))
	file, err := os.Stat(path)
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, file.Mode())
	installation.Serve().A.Do(ownSlug).OK()
}
