package test

import (
	"database/sql"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/internal/testing/pgtemp"
)

type queryer interface {
	Query(statement string, args ...any) (*sql.Rows, error)
}

func column(t *testing.T, db queryer, statement string, args ...any) (values []string) {
	t.Helper()
	rows, err := db.Query(statement, args...)
	require.NoError(t, err)
	defer rows.Close()
	for rows.Next() {
		values = append(values, "")
		require.NoError(t, rows.Scan(&values[len(values)-1]))
	}
	require.NoError(t, rows.Err())
	return values
}

const tenantTables = `
	SELECT c.relname FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
	WHERE c.relkind = 'r' AND a.attname = 'tenant_id'`

func TestEveryTenantTableHasAForcedPolicy(t *testing.T) {
	t.Parallel()
	apitest.NeedPostgres(t)
	db := apitest.Install(t).SQL()
	const unguarded = tenantTables + ` AND NOT (c.relrowsecurity AND c.relforcerowsecurity
		AND ARRAY(SELECT polname::text FROM pg_policy WHERE polrelid = c.oid) = ARRAY['tenant_isolation'])`
	assert.Empty(t, column(t, db, unguarded))

	_, err := db.Exec(`CREATE TABLE forgotten (tenant_id text)`)
	require.NoError(t, err)
	assert.Equal(t, []string{"forgotten"}, column(t, db, unguarded), "the check must notice a new table")
}

func TestRowLevelSecurityHoldsWithoutTheGORMScope(t *testing.T) {
	t.Parallel()
	apitest.NeedPostgres(t)
	server := apitest.Start(t)
	furnish(server.A)
	furnish(server.B)
	db, err := sql.Open("pgx", server.Database)
	require.NoError(t, err)
	defer db.Close()
	tables := column(t, db, tenantTables)
	require.Contains(t, tables, "orders")

	asB, err := db.Begin()
	require.NoError(t, err)
	column(t, asB, `SELECT set_config('niaga.tenant', $1, true)`, server.B.ID)
	for _, table := range tables {
		owners := "SELECT DISTINCT tenant_id FROM " + table
		assert.Empty(t, column(t, db, owners), "%s, with no tenant set", table)
		assert.Subset(t, []string{server.B.ID}, column(t, asB, owners), table)
	}
	assert.Equal(t, []string{server.B.ID}, slices.Compact(column(t, asB, `UPDATE products SET price = 1 RETURNING tenant_id`)))
	_, err = asB.Exec(`INSERT INTO customers (tenant_id, id, name, search_text, created_at) VALUES ($1, 'cus_1', 'A', 'a', 0)`, server.A.ID)
	assert.ErrorContains(t, err, "row-level security")
	require.NoError(t, asB.Rollback())

	_, err = db.Exec(`TRUNCATE audit_entries`)
	assert.ErrorContains(t, err, "append-only")
}

func TestStartUpSaysWhatIsWrongWithAPostgresLogin(t *testing.T) {
	t.Parallel()
	apitest.NeedPostgres(t)
	installation := apitest.Install(t)
	assert.NotContains(t, installation.Serve().Log.String(), "BYPASSRLS")
	asSuperuser := installation.MovedTo(strings.Replace(installation.Database, pgtemp.Role+"@", pgtemp.Superuser+"@", 1))
	assert.Contains(t, asSuperuser.Serve().Log.String(), "BYPASSRLS")

	_, _, err := apitest.Command("", []string{"migrate", "--database", installation.Database})
	assert.ErrorContains(t, err, "needs NIAGA_MASTER_KEY")
	_, err = installation.MovedTo(strings.Replace(installation.Database, pgtemp.Role+"@", "nobody:hunter2@", 1)).Run("", "migrate")
	require.ErrorContains(t, err, `role "nobody" does not exist`)
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestPgBouncerInTransactionModeKeepsTenantsApart(t *testing.T) {
	t.Parallel()
	cluster := apitest.NeedPostgres(t)
	address, err := url.Parse(cluster.Database(t))
	require.NoError(t, err)
	address.Host = startPgBouncer(t, cluster)
	server := apitest.At(t, address.String()).WithTenants().Serve()
	shops := []*apitest.Shop{server.A, server.B}
	for i, shop := range shops {
		shop.Product("TEA", 100+i, 100)
	}

	apitest.Together(40, func(i int) bool {
		shop := shops[i%2]
		assert.Empty(t, shop.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1))).Code())
		return assert.Equal(t, fmt.Sprintf("[%d]", 100+i%2), shop.Do(`{ products { nodes { price } } }`).Get("data.products.nodes.#.price").Raw)
	})
	assert.Equal(t, []int{80, 80}, []int{server.A.Stock("TEA"), server.B.Stock("TEA")})
}

func startPgBouncer(t *testing.T, cluster *apitest.Postgres) (host string) {
	binary, err := exec.LookPath("pgbouncer")
	if err != nil {
		binary, err = exec.LookPath("/usr/sbin/pgbouncer")
	}
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("PgBouncer is not installed")
	}
	require.NoError(t, err)
	port, err := pgtemp.FreePort()
	require.NoError(t, err)
	settings := filepath.Join(cluster.Folder, fmt.Sprint(port, ".ini"))
	require.NoError(t, os.WriteFile(settings, fmt.Appendf(nil, `[databases]
* = host=127.0.0.1 port=%d user=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
`, cluster.Port, pgtemp.Role, port), 0o644))
	command, log := cluster.Command(binary, settings), &apitest.Buffer{}
	command.Stderr = log
	require.NoError(t, command.Start())
	t.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
	apitest.Eventually(t, "PgBouncer is up", func() bool { return strings.Contains(log.String(), "process up") })
	return fmt.Sprint("127.0.0.1:", port)
}

func TestAPostgresRestartLosesAndDoublesNothing(t *testing.T) {
	t.Parallel()
	cluster := apitest.OwnPostgres(t)
	server := apitest.At(t, cluster.Database(t)).WithTenants().Serve()
	server.A.Product("TEA", 100, 1000)
	ready := func() *apitest.Answer { return server.Anonymous().Get("/readyz").Send() }
	const clients, each = 8, 15
	var placed, refused atomic.Int32

	numbers := make(chan [][]int64)
	go func() {
		numbers <- apitest.Together(clients, func(int) (got []int64) {
			request := server.A.Request(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1)))
			for deadline := time.Now().Add(apitest.Patience); len(got) < each && time.Now().Before(deadline); {
				answer := request.Send()
				if answer.Code() == "" {
					placed.Add(1)
					assert.Positive(t, answer.Get("data.orderCreate.number").Int(), answer.Body)
					got, request.IdempotencyKey = append(got, answer.Get("data.orderCreate.number").Int()), request.IdempotencyKey+"+"
					continue
				}
				refused.Add(1)
				assert.Equal(t, "503 UNAVAILABLE 1", fmt.Sprint(answer.Status, " ", answer.Code(), " ", answer.Header.Get("Retry-After")), answer.Body)
				time.Sleep(20 * time.Millisecond)
			}
			return got
		})
	}()
	apitest.Eventually(t, "orders flow", func() bool { return placed.Load() >= clients })
	require.NoError(t, cluster.Crash())
	ready().Refused(http.StatusServiceUnavailable, "UNAVAILABLE")
	server.B.Do(`{ tenant { id } }`).Refused(http.StatusServiceUnavailable, "UNAVAILABLE")
	server.Anonymous().Get("/healthz").Send().OK()
	require.NoError(t, cluster.Up())

	distinct := map[int64]bool{}
	for _, ofClient := range <-numbers {
		for _, number := range ofClient {
			distinct[number] = true
		}
	}
	apitest.Eventually(t, "the server is ready again", func() bool { return ready().Code() == "" })
	assert.Positive(t, refused.Load())
	assert.Len(t, distinct, clients*each)
	assert.Equal(t, clients*each, server.A.Count("orders"))
	assert.Equal(t, 1000-clients*each, server.A.Stock("TEA"))
}

func TestATenantWaitingForItsLockLeavesThePoolToOthers(t *testing.T) {
	t.Parallel()
	apitest.NeedPostgres(t)
	server := apitest.Start(t, apitest.Config{Flags: []string{"--pool-size=3"}})
	db := server.SQL()
	holder, err := db.Begin()
	require.NoError(t, err)
	column(t, holder, `SELECT id FROM tenants WHERE id = $1 FOR NO KEY UPDATE`, server.A.ID)

	waiting := make(chan []*apitest.Answer)
	go func() {
		waiting <- apitest.Together(30, func(int) *apitest.Answer {
			return server.A.Do(`mutation { customerCreate(input: {name: "A"}) { id } }`)
		})
	}()
	apitest.Eventually(t, "A's writes wait for the lock", func() bool {
		return len(column(t, db, `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`)) > 0
	})
	for range 10 {
		server.B.Customer("Bagus")
	}
	assert.Zero(t, server.A.Count("customers"), "A can still read")

	require.NoError(t, holder.Rollback())
	assert.Equal(t, map[string]int{"": 30}, apitest.CountCodes(<-waiting))
}
