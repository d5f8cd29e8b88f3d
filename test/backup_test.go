package test

import (
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestABackupMadeWhileServingRestoresWhole(t *testing.T) {
	t.Parallel()
	apitest.NeedSQLite(t)
	server := apitest.Start(t)
	furnish(server.B)
	server.A.Product("TEA", 100, 100_000)
	var placed atomic.Int64
	var stop atomic.Bool
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for !stop.Load() && assert.Empty(t, namedOrder(server.A, "Steady").Send().Code()) {
			placed.Add(1)
		}
	}()
	apitest.Eventually(t, "orders flow", func() bool { return placed.Load() > 5 })

	file, acknowledged := filepath.Join(t.TempDir(), "back up's copy.db"), int(placed.Load())
	_, err := server.Run("", "backup", file)
	stop.Store(true)
	<-stopped
	require.NoError(t, err)
	made, err := os.Stat(file)
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, made.Mode())
	_, err = server.Run("", "backup", file)
	assert.ErrorContains(t, err, "exists already")

	restored := server.MovedTo(file).Serve()
	report, err := restored.Run("", "check")
	assert.NoError(t, err, report)
	assert.GreaterOrEqual(t, restored.A.Count("orders"), acknowledged)
	assert.Equal(t, 100_000-restored.A.Count("orders"), restored.A.Stock("TEA"))
	assert.Equal(t, everything(server.B), everything(restored.B))
	restored.A.Order(apitest.Line("TEA", 1))
}

func TestADatabaseFromANewerReleaseIsRefused(t *testing.T) {
	t.Parallel()
	installation := apitest.Install(t)
	_, err := installation.SQL().Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`)
	require.NoError(t, err)
	_, err = installation.Run("", "serve", "--listen=127.0.0.1:0")
	assert.ErrorContains(t, err, "format 9999")
}
