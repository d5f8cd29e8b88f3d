package main

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"github.com/niaga-api/niaga/internal/store"
)

// migration is what runs of "niaga migrate" took together.
type migration struct {
	took, processor time.Duration
	megabytes       int
	mostOnDisk      int64
}

var (
	upgradingTables = regexp.MustCompile(`upgrading tables`)
	upgradingOrders = regexp.MustCompile(`table=orders done=(\d+) of=(\d+)`)
)

func halfOfTheOrdersAreDone(line string) bool {
	match := upgradingOrders.FindStringSubmatch(line)
	if match == nil {
		return false
	}
	done, _ := strconv.Atoi(match[1]) // digits
	all, _ := strconv.Atoi(match[2])
	return 2*done >= all
}

// migrateWithKills kills the upgrade while it changes the tables, which undoes that work, and again halfway through the orders.
// The first run is left out of the figures.
func (l *lab) migrateWithKills(made *installation) (string, error) {
	before := made.sizeOnDisk()
	var undone, whole migration
	err := cmp.Or(
		l.migrate(made, &undone, func(line string) bool { return upgradingTables.MatchString(line) || upgradingOrders.MatchString(line) }),
		l.migrate(made, &whole, halfOfTheOrdersAreDone),
		l.migrate(made, &whole, func(string) bool { return false }),
	)
	return fmt.Sprintf("%.0f s (%.0f s of niaga's processor time) and %d MB of memory; on disk %d MB before, at most %d MB, and %d MB after",
		whole.took.Seconds(), whole.processor.Seconds(), whole.megabytes, before/1e6, whole.mostOnDisk/1e6, made.sizeOnDisk()/1e6), err
}

// migrate runs the command until it ends, or until it logs a line at which to kill it.
func (l *lab) migrate(made *installation, total *migration, killAt func(line string) bool) error {
	command, started := made.command(l.Binary, "migrate"), time.Now()
	log, err := command.StderrPipe()
	if err := cmp.Or(err, command.Start()); err != nil {
		return err
	}
	killed := false
	for lines := bufio.NewScanner(log); !killed && lines.Scan(); {
		fmt.Fprintln(os.Stderr, lines.Text())
		total.megabytes = max(total.megabytes, (&process{pid: command.Process.Pid}).peakMegabytes())
		total.mostOnDisk = max(total.mostOnDisk, made.sizeOnDisk())
		if killAt(lines.Text()) {
			time.Sleep(200 * time.Millisecond) // into the next write
			killed = command.Process.Kill() == nil
		}
	}
	if err := command.Wait(); err != nil && !killed {
		return err
	}
	total.took += time.Since(started)
	total.processor += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	return nil
}

// sizeOnDisk is in bytes, and has the write-ahead log.
func (i *installation) sizeOnDisk() (size int64) {
	if store.IsPostgres(i.database) {
		_ = i.direct.QueryRow(`SELECT pg_database_size(current_database()) + (SELECT SUM(size) FROM pg_ls_waldir())::BIGINT`).Scan(&size)
		return size
	}
	files, _ := filepath.Glob(i.database + "*") // the pattern is valid
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			size += info.Size()
		}
	}
	return size
}
