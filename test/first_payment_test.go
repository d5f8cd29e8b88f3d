package test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

var shellBlock = regexp.MustCompile("(?ms)^```sh\n(.*?)^```$")

func TestTheFirstPaymentPageRunsAsWritten(t *testing.T) {
	t.Parallel()
	needPrograms(t, "sh", "curl", "jq", "php")
	page, err := os.ReadFile("../docs/first-payment.md")
	require.NoError(t, err)
	var script strings.Builder
	for _, block := range shellBlock.FindAllSubmatch(page, -1) {
		script.Write(block[1])
	}
	binary, installation := apitest.Binary(t), apitest.Empty(t)
	ports := strings.NewReplacer("127.0.0.1:8080", freeLoopbackAddress(t), "127.0.0.1:9000", freeLoopbackAddress(t))

	ctx, cancel := context.WithTimeout(t.Context(), apitest.Patience)
	defer cancel()
	// The wait returns only if the page has stopped all that it started.
	command := exec.CommandContext(ctx, "sh", "-euc", ports.Replace(script.String())+"wait")
	command.Env = append(os.Environ(),
		"PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"), "TMPDIR="+t.TempDir(),
		"NIAGA_DATABASE="+installation.Database, "NIAGA_MASTER_KEY="+installation.MasterKey, "NIAGA_PASSWORD_COST=4")
	output := &apitest.Buffer{}
	command.Dir, command.Stdin, command.Stdout, command.Stderr = "..", strings.NewReader(apitest.Password+"\n"), output, output
	// In a group of its own, the servers of a script that fails halfway can be ended too.
	command.SysProcAttr, command.WaitDelay = &syscall.SysProcAttr{Setpgid: true}, time.Second
	require.NoError(t, command.Start())
	if err := command.Wait(); err != nil {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL)
		t.Fatalf("%v\n%s", err, output)
	}

	assert.Contains(t, output.String(), `"total": 11000000`)
	assert.Contains(t, output.String(), "handled order.paid for order 1 (evt_")
	server := installation.WithTenants().Serve()
	seen := server.LogIn("you@example.com").Do(`{ orders { nodes { externalId status total amountDue } } }`)
	assert.JSONEq(t, `[{"externalId": "cart-1001", "status": "PAID", "total": 11000000, "amountDue": 0}]`, seen.Data("orders.nodes").Raw)
	assert.Zero(t, server.A.Count("orders"))
}
