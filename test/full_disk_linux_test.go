package test

import (
	"net/http"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// A limit on the size of the server's files stands in for a full disk: its writes fail part of the way through.
func TestAFullDiskIsNeverASuccessAndTheServerRecovers(t *testing.T) {
	t.Parallel()
	apitest.NeedSQLite(t)
	server := apitest.Install(t).Spawn()
	server.A.Product("TEA", 100, 1000)
	limitFiles := func(size uint64) {
		require.NoError(t, unix.Prlimit(server.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
	}
	log, err := os.Stat(server.Database + "-wal")
	require.NoError(t, err)
	limitFiles(uint64(log.Size()) + 300_000)

	requests := make([]*apitest.Request, 60)
	var answers []*apitest.Answer
	for start := 0; start < len(requests); start += 4 {
		answers = append(answers, apitest.Together(4, func(i int) *apitest.Answer {
			requests[start+i] = namedOrder(server.A, "Filling")
			return requests[start+i].Send()
		})...)
	}
	codes := apitest.CountCodes(answers)
	require.Positive(t, codes["UNAVAILABLE"])
	require.Equal(t, len(requests), codes[""]+codes["UNAVAILABLE"], codes)
	assert.Equal(t, codes[""], server.A.Count("orders"), "reads go on, and show what was acknowledged")

	limitFiles(unix.RLIM_INFINITY)
	for i, request := range requests {
		retried := request.Send()
		retried.OK()
		assert.Equal(t, answers[i].Status == http.StatusOK, retried.Replayed())
	}
	assert.Equal(t, 1000-len(requests), server.A.Stock("TEA"))
	report, err := server.Run("", "check")
	assert.NoError(t, err, report)
}
