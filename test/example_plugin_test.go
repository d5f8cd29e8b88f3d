package test

import (
	"net/http"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestTheExamplePluginGuardsBothStages(t *testing.T) {
	t.Parallel()
	binary := filepath.Join(t.TempDir(), "plugin")
	output, err := exec.Command("go", "build", "-o", binary, "../examples/plugin").CombinedOutput()
	require.NoError(t, err, "%s", output)
	server := apitest.Install(t).SpawnFrom(binary, "--trusted-proxies=127.0.0.0/8")
	product := vars{"id": server.A.Product("TEA", 100, 1)}
	const adjust = `mutation($id: ID!) { renamed: stockAdjust(productId: $id, delta: 5) { stock } }`

	server.A.Do(adjust, product).Fails("FORBIDDEN", "")
	assert.EqualValues(t, 6, server.LogIn(server.A.OwnerEmail).Do(adjust, product).Data("renamed.stock").Int())

	fromOutside := server.B.Request(`{ tenant { id } }`)
	fromOutside.Header.Set("X-Forwarded-For", "192.0.2.1")
	fromOutside.Send().Refused(http.StatusForbidden, "FORBIDDEN")
}
