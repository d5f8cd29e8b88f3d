// Package apitest runs the real program for tests, on a real database, always with two tenants.
package apitest

import (
	"bytes"
	"context"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/app"
)

// Patience bounds every wait. It is no measure of speed.
const Patience = 60 * time.Second

// Server is a running Niaga.
type Server struct {
	*Installation
	URL string
	// Log is the server's standard error: a JSON object on each line.
	Log *Buffer
	// A and B are two tenants, each with an owner and an OWNER key.
	A, B *Shop
	// Stop ends the server gently. The end of the test does so too.
	Stop func()
}

// Config is how a test's server differs from the usual one.
type Config struct {
	// Flags are added to "serve". The rate limit is off unless they set it.
	Flags   []string
	Options []app.Option
}

// Start makes an installation with two tenants and serves it in this process.
func Start(t testing.TB, config ...Config) *Server {
	t.Helper()
	return Install(t).Serve(config...)
}

// Serve starts a server on the installation. Several may run at once.
func (i *Installation) Serve(configs ...Config) *Server {
	i.t.Helper()
	config := merge(configs)
	ctx, cancel := context.WithCancel(context.Background())
	stdout, log, ended := &Buffer{}, &Buffer{}, make(chan error, 1)
	go func() {
		process := app.Process{Args: i.serveArgs(config), Stdout: stdout, Stderr: log}
		ended <- app.Run(ctx, process, append(config.Options, app.WithClock(i.Clock.Now))...)
	}()
	return i.await(stdout, log, ended, func() {
		cancel()
		require.NoError(i.t, <-ended)
	})
}

func merge(configs []Config) (merged Config) {
	for _, config := range configs {
		merged.Flags, merged.Options = append(merged.Flags, config.Flags...), append(merged.Options, config.Options...)
	}
	return merged
}

// noStripe has no host, so a test that forgets its stand-in cannot reach the real service.
const noStripe = "--stripe-url=none:"

func (i *Installation) serveArgs(config Config) []string {
	return slices.Concat([]string{"serve", "--listen=127.0.0.1:0", "--rate-limit=0", cheapPasswords, noStripe}, i.databaseFlags(), config.Flags)
}

var listening = regexp.MustCompile(`listening on (\S+)\n`)

// await returns once the server has said where it listens.
func (i *Installation) await(stdout, log *Buffer, ended <-chan error, stop func()) *Server {
	i.t.Helper()
	for deadline := time.After(Patience); !listening.MatchString(stdout.String()); {
		select {
		case err := <-ended:
			i.t.Fatalf("the server did not start: %v\n%s", err, log)
		case <-deadline:
			i.t.Fatalf("the server did not start in time:\n%s", log)
		case <-time.After(2 * time.Millisecond):
		}
	}
	server := &Server{Installation: i, URL: listening.FindStringSubmatch(stdout.String())[1], Log: log}
	server.A, server.B = server.Open(i.a), server.Open(i.b)
	server.Stop = sync.OnceFunc(func() {
		// A connection that was opened and never used would hold a gentle stop for five seconds.
		i.http.CloseIdleConnections()
		stop()
	})
	i.t.Cleanup(func() {
		server.Stop()
		for line := range strings.Lines(log.String()) {
			if i.t.Failed() && strings.Contains(line, `"level":"ERROR"`) {
				i.t.Log(line)
			}
		}
	})
	return server
}

// Buffer collects output from other goroutines.
type Buffer struct {
	mutex   sync.Mutex
	content bytes.Buffer
}

var _ io.Writer = (*Buffer)(nil)

func (b *Buffer) Write(content []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.content.Write(content)
}

func (b *Buffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.content.String()
}

// Clock runs with the real one, and can be moved.
type Clock struct{ offset atomic.Int64 }

// Now is the time of the installation's in-process servers, commands and callers.
func (c *Clock) Now() time.Time { return time.Now().Add(time.Duration(c.offset.Load())) }

// Advance moves the clock on.
func (c *Clock) Advance(by time.Duration) { c.offset.Add(int64(by)) }

// Set moves the clock to an instant, from which it runs on.
func (c *Clock) Set(to time.Time) { c.offset.Store(int64(time.Until(to))) }

// Together runs work n times at once, and returns the results in order.
func Together[T any](n int, work func(i int) T) []T {
	results := make([]T, n)
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { results[i] = work(i) })
	}
	group.Wait()
	return results
}

// Eventually waits for something that happens in the background.
func Eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !happened(); time.Sleep(10 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "gave up waiting until %s", what)
	}
}
