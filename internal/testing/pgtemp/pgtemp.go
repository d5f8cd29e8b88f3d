// Package pgtemp runs a throwaway PostgreSQL from the installed server binaries, for tests and benchmarks.
package pgtemp

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/jackc/pgx/v5"
)

// The cluster's logins. Role is an ordinary one, to which row-level security applies.
const (
	Role      = "niaga"
	Superuser = "postgres"
)

// ErrNotInstalled means that there are no server binaries.
var ErrNotInstalled = errors.New("found no PostgreSQL server binaries (initdb) on PATH or in /usr/lib/postgresql")

// Cluster is a server on a free loopback port, with its files in a temporary folder.
type Cluster struct {
	Folder   string
	Port     int
	binaries string
	options  string
}

// Start makes a cluster. Settings have the form "fsync=off".
func Start(settings ...string) (*Cluster, error) {
	binaries, err := findBinaries()
	if err != nil {
		return nil, err
	}
	c := &Cluster{binaries: binaries}
	if c.Port, err = FreePort(); err != nil {
		return nil, err
	}
	c.options = fmt.Sprintf("-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories=''", c.Port)
	for _, setting := range settings {
		c.options += " -c " + setting
	}
	if c.Folder, err = os.MkdirTemp("", "niaga-postgres-"); err != nil {
		return nil, err
	}
	if err := c.initialise(); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *Cluster) initialise() error {
	if owner := unprivileged(); owner != nil {
		if err := os.Chown(c.Folder, int(owner.Uid), int(owner.Gid)); err != nil {
			return err
		}
	}
	if err := c.run("initdb", "--username", Superuser, "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"); err != nil {
		return err
	}
	if err := c.Up(); err != nil {
		return err
	}
	return c.Exec("postgres", "CREATE ROLE "+Role+" LOGIN")
}

func findBinaries() (string, error) {
	if path, err := exec.LookPath("initdb"); err == nil {
		path, err = filepath.EvalSymlinks(path)
		return filepath.Dir(path), err
	}
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // the pattern is valid
	if len(debian) == 0 {
		return "", ErrNotInstalled
	}
	return filepath.Dir(debian[len(debian)-1]), nil
}

// FreePort returns a loopback port that was free a moment ago.
func FreePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

// unprivileged returns whom to run as when this process is root, which PostgreSQL and PgBouncer refuse to be.
func unprivileged() *syscall.Credential {
	nobody, err := user.Lookup("nobody")
	if os.Geteuid() != 0 || err != nil {
		return nil
	}
	uid, _ := strconv.Atoi(nobody.Uid) // decimal on every Unix
	gid, _ := strconv.Atoi(nobody.Gid)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}

// Command prepares a program to run in the cluster's folder, as its owner.
func (c *Cluster) Command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir, command.SysProcAttr = c.Folder, &syscall.SysProcAttr{Credential: unprivileged()}
	return command
}

func (c *Cluster) run(program string, args ...string) error {
	command := c.Command(filepath.Join(c.binaries, program), append(args, "--pgdata=data")...)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

// Up starts the server, and returns once it takes connections.
func (c *Cluster) Up() error {
	return c.run("pg_ctl", "start", "--wait", "--log=log", "--options", c.options)
}

// Crash stops the server without a checkpoint, so that Up has to recover.
func (c *Cluster) Crash() error { return c.run("pg_ctl", "stop", "--wait", "--mode=immediate") }

// Close stops the server and deletes its files.
func (c *Cluster) Close() error { return errors.Join(c.Crash(), os.RemoveAll(c.Folder)) }

// URL is the address of a database.
func (c *Cluster) URL(role, database string) string {
	return fmt.Sprintf("postgres://%s@127.0.0.1:%d/%s?sslmode=disable", role, c.Port, database)
}

// Exec runs statements as the superuser.
func (c *Cluster) Exec(database, statements string) error {
	ctx := context.Background()
	connection, err := pgx.Connect(ctx, c.URL(Superuser, database))
	if err != nil {
		return err
	}
	_, err = connection.Exec(ctx, statements)
	return errors.Join(err, connection.Close(ctx))
}

// CreateDatabase copies a template, such as "template0", into a database that Role owns.
func (c *Cluster) CreateDatabase(name, template string) (url string, err error) {
	return c.URL(Role, name), c.Exec("postgres", fmt.Sprintf("CREATE DATABASE %s OWNER %s TEMPLATE %s", name, Role, template))
}
