package apitest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

var install = sync.OnceValues(func() (string, error) {
	command := exec.Command("go", "install", "github.com/niaga-api/niaga")
	command.Env = append(os.Environ(), "GOBIN="+scratch)
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go install: %w\n%s", err, output)
	}
	return filepath.Join(scratch, "niaga"), nil
})

// Binary returns the program as "go install" builds it.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := install()
	require.NoError(t, err)
	return path
}

// Process is a server in a process of its own, on the real clock.
type Process struct {
	*Server
	process *os.Process
	ended   chan struct{}
	err     error
}

// Spawn serves the installation from the binary, in a folder outside the checkout.
func (i *Installation) Spawn(flags ...string) *Process {
	i.t.Helper()
	return i.SpawnFrom(Binary(i.t), flags...)
}

// SpawnFrom is Spawn with another build of the program.
func (i *Installation) SpawnFrom(binary string, flags ...string) *Process {
	i.t.Helper()
	stdout, log, failed := &Buffer{}, &Buffer{}, make(chan error, 1)
	command := exec.Command(binary, i.serveArgs(Config{Flags: flags})...)
	command.Dir, command.Stdout, command.Stderr = i.t.TempDir(), stdout, log
	require.NoError(i.t, command.Start())
	spawned := &Process{process: command.Process, ended: make(chan struct{})}
	go func() {
		spawned.err = command.Wait()
		failed <- spawned.err
		close(spawned.ended)
	}()
	i.t.Cleanup(func() { _ = spawned.End(syscall.SIGKILL) })
	spawned.Server = i.await(stdout, log, failed, func() { _ = spawned.End(syscall.SIGTERM) })
	return spawned
}

// End sends a signal, waits for the process to go, and returns how it went.
func (p *Process) End(signal syscall.Signal) error {
	_ = p.process.Signal(signal) // it may be gone already
	<-p.ended
	return p.err
}

// PID is the process's id.
func (p *Process) PID() int { return p.process.Pid }
