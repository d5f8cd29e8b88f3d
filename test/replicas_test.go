package test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestReplicasThatStartAtOnceMigrateSafely(t *testing.T) {
	t.Parallel()
	apitest.NeedPostgres(t)
	installation := apitest.Empty(t)
	for _, err := range apitest.Together(6, func(int) error {
		_, err := installation.Run("", "migrate")
		return err
	}) {
		assert.NoError(t, err)
	}
	assert.Zero(t, installation.WithTenants().Serve().A.Count("orders"))
}

func TestTwoProcessesActAsOneServer(t *testing.T) {
	t.Parallel()
	installation := apitest.Install(t)
	replicas := []*apitest.Server{installation.Spawn().Server, installation.Spawn().Server}
	shop := replicas[0].A
	shop.Product("TEA", 100, 100)
	shop.Product("LAST", 100, 1)

	twin := shop.Request(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1)))
	twins := apitest.Together(20, func(i int) *apitest.Answer {
		sent := *twin
		sent.Server = replicas[i%2]
		return sent.Send()
	})
	for _, answer := range twins {
		answer.OK()
		assert.Equal(t, twins[0].Body, answer.Body)
	}
	assert.Equal(t, 99, shop.Stock("TEA"))

	assert.Equal(t, map[string]int{"": 1, "INSUFFICIENT_STOCK": 19}, apitest.CountCodes(apitest.Together(20, func(i int) *apitest.Answer {
		return replicas[i%2].A.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("LAST", 1)))
	})))
	assert.Equal(t, map[string]int{"": 20}, apitest.CountCodes(apitest.Together(20, func(i int) *apitest.Answer {
		return replicas[i%2].A.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1)))
	})))
	requireWholeChain(t, replicas[1].A)

	fourLines := shop.Request(`mutation { customerCreate(input: {name: "Ayu"}) { id } }`)
	fourLines.FourLines, fourLines.Timestamp = true, installation.Clock.Now().Format("2006-01-02T15:04:05Z07:00")
	fourLines.Send().OK()
	fourLines.Server, fourLines.IdempotencyKey = replicas[1], "another"
	fourLines.Send().Refused(http.StatusUnauthorized, "SIGNATURE_REUSED")

	person := replicas[0].LogIn(shop.OwnerEmail)
	person.At(replicas[1]).Do(`{ tenant { id } }`).OK()
	person.Unsigned().Post("/auth/logout", nil).Send().OK()
	_, err := installation.SQL().Exec(`UPDATE api_keys SET revoked_at = 1 WHERE public_key = $1`, shop.Key)
	require.NoError(t, err)
	for _, replica := range replicas {
		person.At(replica).Do(`{ tenant { id } }`).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
		replica.A.Do(`{ tenant { id } }`).Refused(http.StatusUnauthorized, "TENANT_UNAUTHORIZED")
		assert.Zero(t, replica.B.Count("orders"))
	}
}

func TestTwoReplicasKeepOneTenantsNumbersAndChainUnbroken(t *testing.T) {
	t.Parallel()
	const clients, each = 12, 15
	installation := apitest.Install(t)
	replicas := []*apitest.Server{installation.Serve(), installation.Serve()}
	replicas[0].A.Product("TEA", 100, 1000)

	numbers := slices.Concat(apitest.Together(clients, func(client int) (numbers []int64) {
		for range each {
			shop := replicas[client%2].A
			assert.Equal(t, "INSUFFICIENT_STOCK", shop.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 5000))).Code())
			numbers = append(numbers, namedOrder(shop, "Placed").Send().Get("data.orderCreate.number").Int())
		}
		return numbers
	})...)
	slices.Sort(numbers)
	for i, number := range numbers {
		require.EqualValues(t, i+1, number)
	}
	assert.Equal(t, 1000-clients*each, replicas[1].A.Stock("TEA"))
	assert.True(t, replicas[1].A.Do(`{ auditVerify { valid } }`).Data("auditVerify.valid").Bool())
	report, err := installation.Run("", "check")
	assert.NoError(t, err, report)
}
