package main

import (
	"fmt"
	"os"
	"os/exec"
	"time"
)

type archivesCommand struct {
	Orders int `default:"100000" help:"The orders of each of two tenants."`
}

func (c archivesCommand) Run(l *lab) error {
	return l.eachDatabase(func(database string) error {
		server, err := l.serve(database, shape{Tenants: 2, Orders: c.Orders, Products: 5000, Customers: c.Orders / 5, Paid: true}, unlimited)
		if err != nil {
			return err
		}
		folder, err := l.folder()
		if err != nil {
			return err
		}
		if _, err := server.direct.ExecContext(l.ctx, `UPDATE tenants SET active = FALSE WHERE slug = 'shop-1'`); err != nil {
			return err
		}
		file := folder + "/shop-1.niaga"
		for _, args := range [][]string{{"export", "--slug=shop-1", file}, {"delete", "--slug=shop-1", "--yes"}, {"import", file}} {
			figures, err := l.besideOrders(server, append([]string{"tenant"}, args...))
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			fmt.Printf("%s: %s took %s\n", database, args[0], figures)
		}
		written, err := os.Stat(file)
		if err == nil {
			fmt.Printf("%s: the archive has %d MB\n", database, written.Size()/1_000_000)
		}
		return err
	})
}

// besideOrders runs a command while the first tenant places ten orders a second.
func (l *lab) besideOrders(server *niaga, args []string) (figures string, _ error) {
	command := exec.CommandContext(l.ctx, l.Binary, append(args, "--database", server.database, "--master-key", server.masterKey)...)
	command.Stderr = os.Stderr
	started := time.Now()
	if err := command.Start(); err != nil {
		return "", err
	}
	ended, peak := make(chan struct{}), make(chan string)
	go func() { peak <- (&process{pid: command.Process.Pid}).lastPeakMemory(ended) }()
	var failure error
	var took, slowest time.Duration
	go func() {
		failure, took = command.Wait(), time.Since(started)
		close(ended)
	}()
	for refused := 0; ; {
		select {
		case memory := <-peak:
			return fmt.Sprintf("%.1f s (%.1f s of processor time) and %s; another tenant's slowest order took %s, and %d were refused",
				took.Seconds(), (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds(), memory, milliseconds(slowest), refused), failure
		case <-time.After(100 * time.Millisecond):
		}
		sent := time.Now()
		if server.place(server.tenants[0], seededID("cus", 0), func(i int) any { return seededID("prd", i) }) != nil {
			refused++
		}
		slowest = max(slowest, time.Since(sent))
	}
}

// lastPeakMemory keeps looking, since the figure goes with the process.
func (p *process) lastPeakMemory(ended <-chan struct{}) (last string) {
	for {
		select {
		case <-ended:
			return last
		case <-time.After(20 * time.Millisecond):
		}
		if peak := p.peakMemory(); peak != "unknown" {
			last = peak
		}
	}
}
