package test

import (
	"bytes"
	"net"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// postgresProxy stands between a server and its database.
type postgresProxy struct {
	// roundTrips counts the times that the database began to answer.
	roundTrips atomic.Int64
	// cutAt, if set, is the round trip whose answer is lost with its connection.
	cutAt atomic.Int64
	// cutAfterCommit loses the next answer that confirms a commit.
	cutAfterCommit atomic.Bool
}

// serveThroughProxy needs the PostgreSQL round.
func serveThroughProxy(t *testing.T, configs ...apitest.Config) (*apitest.Server, *postgresProxy) {
	apitest.NeedPostgres(t)
	installation, proxy := apitest.Install(t), &postgresProxy{}
	address, err := url.Parse(installation.Database)
	require.NoError(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func(database string) {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			if server, err := net.Dial("tcp", database); err == nil {
				proxy.join(client, server)
			}
		}
	}(address.Host)
	address.Host = listener.Addr().String()
	return installation.MovedTo(address.String()).Serve(configs...), proxy
}

func (p *postgresProxy) join(client, server net.Conn) {
	var asked atomic.Bool
	go relay(client, server, func([]byte) bool { asked.Store(true); return true })
	go relay(server, client, func(answer []byte) bool {
		if asked.Swap(false) && p.roundTrips.Add(1) == p.cutAt.Load() {
			return false
		}
		return !bytes.Contains(answer, []byte("COMMIT\x00")) || !p.cutAfterCommit.Swap(false)
	})
}

func relay(from, to net.Conn, passes func([]byte) bool) {
	defer from.Close()
	defer to.Close()
	for buffer := make([]byte, 1<<16); ; {
		size, err := from.Read(buffer)
		if err != nil || !passes(buffer[:size]) {
			return
		}
		if _, err := to.Write(buffer[:size]); err != nil {
			return
		}
	}
}
