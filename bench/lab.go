package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"github.com/niaga-api/niaga/internal/testing/pgtemp"
)

// lab owns the processes and files of one run.
type lab struct {
	settings
	ctx      context.Context
	cluster  *pgtemp.Cluster
	cleanUps []func()
}

func (l *lab) close() {
	for _, cleanUp := range slices.Backward(l.cleanUps) {
		cleanUp()
	}
	l.cleanUps, l.cluster = nil, nil
}

// eachDatabase frees one database's disk and memory before it measures the next.
func (l *lab) eachDatabase(measure func(database string) error) error {
	for _, database := range l.Databases {
		if err := measure(database); err != nil {
			return fmt.Errorf("%s: %w", database, err)
		}
		l.close()
	}
	return nil
}

func (l *lab) folder() (string, error) {
	folder, err := os.MkdirTemp("", "niaga-bench-")
	l.cleanUps = append(l.cleanUps, func() { _ = os.RemoveAll(folder) })
	return folder, err
}

// postgres has fsync on. Niaga and the peer share it.
func (l *lab) postgres() (_ *pgtemp.Cluster, err error) {
	if l.cluster == nil {
		if l.cluster, err = pgtemp.Start("shared_buffers=512MB", "max_wal_size=4GB"); err != nil {
			return nil, err
		}
		l.cleanUps = append(l.cleanUps, func() { _ = l.cluster.Close() })
	}
	return l.cluster, nil
}

// process is a server that the lab started.
type process struct {
	url  string
	pid  int
	stop func()
}

// start waits for a server to print its URL. Its log goes to a file, as it would in production.
func (l *lab) start(command *exec.Cmd) (*process, error) {
	folder, err := l.folder()
	if err != nil {
		return nil, err
	}
	log, err := os.Create(folder + "/log")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	command.Stderr = log
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, err
	}
	started := &process{pid: command.Process.Pid, stop: sync.OnceFunc(func() { _, _ = command.Process.Signal(syscall.SIGTERM), command.Wait() })}
	l.cleanUps = append(l.cleanUps, started.stop)
	line, _ := bufio.NewReader(stdout).ReadString('\n') // an early end leaves no URL
	_, started.url, _ = strings.Cut(strings.TrimSpace(line), "listening on ")
	if started.url == "" {
		text, _ := os.ReadFile(log.Name())
		return nil, fmt.Errorf("%s did not start: %s", command.Path, text)
	}
	return started, nil
}

var highWaterMark = regexp.MustCompile(`VmHWM:\s+(\d+) kB`)

// peakMegabytes is the most that the process has had resident. It is 0 without Linux, or once the process has gone.
func (p *process) peakMegabytes() int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.pid))
	match := highWaterMark.FindSubmatch(status)
	if match == nil {
		return 0
	}
	kibibytes, _ := strconv.Atoi(string(match[1]))
	return kibibytes * 1024 / 1_000_000
}

func (p *process) peakMemory() string {
	if megabytes := p.peakMegabytes(); megabytes > 0 {
		return fmt.Sprintf("%d MB", megabytes)
	}
	return "unknown"
}
