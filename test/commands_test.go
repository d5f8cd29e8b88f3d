package test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestTenantCreateNamesTheFlagAtFault(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	create := func(password string, flags ...string) error {
		_, err := server.Run(password, append([]string{
			"tenant", "create", "--password-cost=4", "--name=New", "--slug=new", "--currency=IDR", "--time-zone=UTC", "--owner-email=new@example.com",
		}, flags...)...)
		return err
	}
	for flag, says := range map[string]string{
		"--time-zone=Mars/Olympus": "--time-zone: is not", "--time-zone=Local": "--time-zone: is not",
		"--currency=RUP": "--currency: is not", "--slug=SHOP-A": "--slug: the slug shop-a is taken", "--slug=a b": "--slug: must",
		"--code=TOOLONG": "--code: must", "--name= ": "--name: must", "--owner-email=nobody": "--owner-email: is not",
		"--owner-email=OWNER@shop-a.example.com": "add --existing-user", "--existing-user": "has no account",
	} {
		assert.ErrorContains(t, create(apitest.Password, flag), says)
	}
	assert.ErrorContains(t, create(""), "standard input")
	assert.ErrorContains(t, create("short"), "at least 8")
	assert.ErrorContains(t, create(strings.Repeat("é", 37)), "limit is 72")

	require.NoError(t, create("", "--existing-user", "--owner-email", server.A.OwnerEmail, "--code=tsjl", "--currency=usd"))
	assert.JSONEq(t, `{"code": "TSJL", "currency": "USD", "testMode": false}`,
		server.LogIn(server.A.OwnerEmail).In("new").Do(`{ tenant { code currency testMode } }`).Data("tenant").Raw)
}

func TestAWrongOrMissingMasterKeyStopsStartUp(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "shop.db")
	migrate := func(flags ...string) error {
		_, _, err := apitest.Command("", append([]string{"migrate", "--database", path}, flags...))
		return err
	}
	require.NoError(t, migrate())
	keyFile, err := os.Stat(path + ".key")
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, keyFile.Mode())

	assert.ErrorContains(t, migrate("--master-key", seal.NewKeyText()), "wrong master key")
	assert.ErrorContains(t, migrate("--master-key", "c2hvcnQ="), "32 bytes")
	require.NoError(t, os.Remove(path+".key"))
	assert.ErrorContains(t, migrate(), "missing master key")
}

// shell runs the installed binary in a folder outside the checkout.
type shell struct {
	t      *testing.T
	folder string
	env    []string
}

func newShell(t *testing.T) *shell {
	apitest.NeedSQLite(t)
	return &shell{t: t, folder: t.TempDir(), env: []string{"NIAGA_PASSWORD_COST=4"}}
}

func (s *shell) command(args ...string) *exec.Cmd {
	command := exec.Command(apitest.Binary(s.t), args...)
	command.Dir, command.Env, command.Stdin = s.folder, s.env, strings.NewReader(apitest.Password+"\r\n")
	return command
}

func (s *shell) run(args ...string) gjson.Result {
	output, err := s.command(args...).Output()
	require.NoError(s.t, err, "%s", output)
	return gjson.ParseBytes(output)
}

// start returns a server's output, and a function that stops it.
func (s *shell) start(args ...string) (*bufio.Scanner, func()) {
	command := s.command(append(args, "--listen=127.0.0.1:0")...)
	stdout, err := command.StdoutPipe()
	require.NoError(s.t, err)
	require.NoError(s.t, command.Start())
	s.t.Cleanup(func() { _ = command.Process.Kill() })
	lines := bufio.NewScanner(stdout)
	require.True(s.t, lines.Scan(), "the server printed nothing")
	return lines, func() {
		require.NoError(s.t, command.Process.Signal(syscall.SIGTERM))
		require.NoError(s.t, command.Wait())
	}
}

func (s *shell) callAs(url string, key gjson.Result) {
	s.env = append(s.env, "NIAGA_URL="+url, "NIAGA_KEY="+key.Get("key").Str, "NIAGA_SECRET="+key.Get("secret").Str)
}

func TestTheInstalledBinaryDoesTheMainJobInAnyFolder(t *testing.T) {
	t.Parallel()
	niaga := newShell(t)
	output, stop := niaga.start()
	url := strings.TrimPrefix(output.Text(), "Niaga is listening on ")
	require.True(t, output.Scan())
	assert.Contains(t, output.Text(), "no tenants yet")

	niaga.callAs(url, niaga.run("tenant", "create", "--json", "--name=Mine", "--slug=mine", "--currency=IDR", "--time-zone=Asia/Jakarta", "--owner-email=me@example.com"))
	niaga.run("call", `mutation { productCreate(input: {sku: "TEA", name: "Tea", price: 5500000, stock: 3}) { id } }`)
	place := []string{"call", apitest.PlaceOrder, "--variables", `{"input": {"items": [{"sku": "TEA", "quantity": 2}]}}`}
	id := niaga.run(place...).Get("data.orderCreate.id").Str
	niaga.run("call", `mutation { orderMarkPaid(id: "`+id+`") { id } }`)

	seen := niaga.run("call", `{ reports { topProducts { revenue } } auditLog(filter: {entityId: "`+id+`"}) { totalCount } }`)
	assert.JSONEq(t, `{"reports": {"topProducts": [{"revenue": 11000000}]}, "auditLog": {"totalCount": 2}}`, seen.Get("data").Raw)
	refusal, err := niaga.command(place...).CombinedOutput()
	assert.Error(t, err)
	assert.Contains(t, string(refusal), "INSUFFICIENT_STOCK")
	stop()
	assert.FileExists(t, filepath.Join(niaga.folder, "niaga.db"))
}

func TestTheDemoRunsTwiceWithTheSameFigures(t *testing.T) {
	t.Parallel()
	niaga := newShell(t)
	passwords := map[string]bool{}
	for range 2 {
		output, stop := niaga.start("demo", "--json")
		access := gjson.Parse(output.Text())
		passwords[access.Get("users.0.password").Str] = true

		niaga.callAs(access.Get("url").Str, access.Get("keys.0"))
		assert.JSONEq(t, `{"revenue": 349900000, "orderCount": 4, "averageOrderValue": 87475000}`, niaga.run("call",
			`{ reports { salesSummary(from: "2026-01-01T00:00:00Z", to: "2026-01-31T23:59:59Z") { revenue orderCount averageOrderValue } } }`,
		).Get("data.reports.salesSummary").Raw)
		niaga.callAs(access.Get("url").Str, access.Get("keys.1"))
		assert.Greater(t, niaga.run("call", `{ orders { totalCount } }`).Get("data.orders.totalCount").Int(), int64(365))
		stop()
	}
	assert.Len(t, passwords, 2)
}

func TestTheDemoKeepsAwayFromRealDataAndTheNetwork(t *testing.T) {
	t.Parallel()
	niaga := newShell(t)
	niaga.run("tenant", "create", "--name=Mine", "--slug=mine", "--currency=IDR", "--time-zone=UTC", "--owner-email=budi@example.com")

	for says, flags := range map[string][]string{
		"not made by the demo": {"--database=niaga.db", "--listen=127.0.0.1:0"},
		"loopback only":        {"--listen=:0"},
	} {
		output, err := niaga.command(append([]string{"demo"}, flags...)...).CombinedOutput()
		assert.Error(t, err)
		assert.Contains(t, string(output), says)
	}
}
