package test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func contentOf(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return content
}

func requireOutOfService(t *testing.T, server *apitest.Server) {
	t.Helper()
	for range 2 {
		for _, shop := range []*apitest.Shop{server.A, server.B} {
			shop.Do(addWalkIn).Refused(http.StatusServiceUnavailable, "UNAVAILABLE")
		}
		server.Anonymous().Get("/readyz").Send().Refused(http.StatusServiceUnavailable, "UNAVAILABLE")
	}
	assert.Contains(t, server.Log.String(), "replaced or removed")
}

// customersAfterRestart also requires the database to be sound, and to take writes again.
func customersAfterRestart(t *testing.T, installation *apitest.Installation) string {
	t.Helper()
	report, err := installation.Run("", "check")
	require.NoError(t, err, report)
	server := installation.Serve()
	server.B.Do(addWalkIn).OK()
	return server.A.Do(`{customers{nodes{name}}}`).Data("customers.nodes.#.name").Raw
}

// The servers below have processes of their own, since a test that opens a file would drop the locks of one in its process.

func TestAReplacedDatabaseStopsWritesAndIsLeftAsItWasPut(t *testing.T) {
	t.Parallel()
	apitest.NeedSQLite(t)
	overwrite := func(from, to string) error { return os.WriteFile(to, contentOf(t, from), 0o600) }
	for name, test := range map[string]struct {
		source  string
		replace func(from, to string) error
	}{
		"a backup renamed over it":          {"backup", os.Rename},
		"a backup copied into it":           {"backup", overwrite},
		"an older copy copied into it":      {"older", overwrite},
		"a copy used since, copied into it": {"used", overwrite},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			installation, other := apitest.Install(t), filepath.Join(t.TempDir(), "other.db")
			if test.source != "backup" {
				require.NoError(t, overwrite(installation.Database, other))
			}
			server := installation.Spawn()
			if test.source == "backup" {
				_, err := server.Run("", "backup", other)
				require.NoError(t, err)
			}
			server.A.Customer("Only in the original")
			if test.source == "used" {
				for range 10 {
					_, err := installation.MovedTo(other).Run("", "migrate")
					require.NoError(t, err)
				}
			}
			replacement := contentOf(t, other)
			require.NoError(t, test.replace(other, installation.Database))

			requireOutOfService(t, server.Server)
			server.Stop()
			assert.True(t, string(replacement) == string(contentOf(t, installation.Database)), "the replacement was written to")
			assert.Equal(t, "[]", customersAfterRestart(t, installation))
		})
	}
}

func TestARemovedFileStopsWritesAndLosesNoneThatWasAcknowledged(t *testing.T) {
	t.Parallel()
	apitest.NeedSQLite(t)
	for _, suffix := range []string{"", "-wal", "-shm"} {
		t.Run("niaga.db"+suffix, func(t *testing.T) {
			t.Parallel()
			installation := apitest.Install(t)
			server, file := installation.Spawn(), installation.Database+suffix
			server.A.Customer("Acknowledged")
			require.NoError(t, os.Rename(file, file+".moved"))
			requireOutOfService(t, server.Server)
			assert.NoFileExists(t, file)

			if suffix == "" {
				require.NoError(t, os.Rename(file+".moved", file))
				requireOutOfService(t, server.Server)
			}
			server.Stop()
			assert.Contains(t, customersAfterRestart(t, installation), `"Acknowledged"`)
		})
	}
}

func TestOtherProgramsMayUseTheFileOfARunningServer(t *testing.T) {
	t.Parallel()
	apitest.NeedSQLite(t)
	installation := apitest.Install(t)
	link := filepath.Join(t.TempDir(), "link.db")
	require.NoError(t, os.Symlink(installation.Database, link))
	server, db := installation.MovedTo(link).Spawn(), installation.SQL()
	for _, statement := range []string{"PRAGMA wal_checkpoint(TRUNCATE)", "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"} {
		_, err := installation.Run("", "check")
		require.NoError(t, err)
		_, err = db.Exec(statement)
		require.NoError(t, err)
		server.A.Do(addWalkIn).OK()
	}
	assert.Equal(t, 3, server.A.Count("customers"))
	server.Anonymous().Get("/readyz").Send().OK()
}

func TestAMissingDatabaseBesideItsKeyFileIsNotANewInstallation(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	path := filepath.Join(folder, "niaga.db")
	run := func(command ...string) error {
		_, _, err := apitest.Command("", append(command, "--database", path))
		return err
	}
	requireRefused := func(files int) {
		for _, command := range [][]string{
			{"serve", "--listen=127.0.0.1:0"}, {"migrate"}, {"check"}, {"audit", "verify"}, {"operator-key", "list"}, {"backup", path + ".backup"},
		} {
			assert.ErrorContains(t, run(command...), "move "+path+".key away", command)
		}
		left, err := os.ReadDir(folder)
		require.NoError(t, err)
		assert.Len(t, left, files)
	}
	require.NoError(t, run("migrate"))
	require.NoError(t, os.Truncate(path, 0))
	requireRefused(2)
	assert.Empty(t, contentOf(t, path))
	require.NoError(t, os.Remove(path))
	requireRefused(1)

	require.NoError(t, os.Remove(path+".key"))
	require.NoError(t, run("migrate"))
}

func TestCommandsThatStartAtOnceShareANewDatabase(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "niaga.db")
	assert.Equal(t, make([]error, 6), apitest.Together(6, func(int) error {
		_, _, err := apitest.Command("", []string{"migrate", "--database", path})
		return err
	}))
}
