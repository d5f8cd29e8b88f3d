// Bench measures Niaga on loopback, on SQLite and on a throwaway PostgreSQL, with durable commits.
// Run it from the root of the checkout, through "make bench". docs/performance.md has the figures.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"time"

	"github.com/alecthomas/kong"
)

type settings struct {
	Binary    string        `default:"bin/niaga" type:"existingfile" help:"The server to measure."`
	Databases []string      `default:"sqlite,postgres" enum:"sqlite,postgres" help:"Which to measure."`
	Rounds    int           `default:"3" help:"Each figure is the median of this many rounds."`
	Duration  time.Duration `default:"5s" help:"The length of one round of one workload."`
}

type commands struct {
	settings
	Peer       peerCommand       `cmd:"" default:"withargs" help:"Throughput and latency against PostGraphile, memory, and one tenant's write ceiling."`
	Against    againstCommand    `cmd:"" help:"The rate of plain orders against that of another build."`
	Scale      scaleCommand      `cmd:"" help:"The same work at ten times the data, and the last page against the first."`
	Growth     growthCommand     `cmd:"" help:"Paying, refunding, matching a customer and searching, in one tenant at ten times the orders."`
	Flood      floodCommand      `cmd:"" help:"What a flooding tenant does to another, at the default rate limit."`
	Flash      flashCommand      `cmd:"" help:"A flash sale at the default rate limit, and a page of listings against a page of orders."`
	Webhooks   webhooksCommand   `cmd:"" help:"The time from commit to delivery, at 100 events a second."`
	Reports    reportsCommand    `cmd:"" help:"Reports against plain SQL, and the memory of an export, in one large tenant."`
	Statements statementsCommand `cmd:"" help:"Matching a long statement beside orders, and the rest of month end."`
	Archives   archivesCommand   `cmd:"" help:"Exporting, deleting and importing a large tenant, beside the orders of another."`
	Upgrade    upgradeCommand    `cmd:"" help:"The upgrade of a large database that the first release wrote, killed twice on the way."`
	Crowd      crowd             `cmd:"" hidden:"" help:"The buyers of one flash sale."`
}

func main() {
	debug.SetGCPercent(800) // the load shares its processors with the servers
	var cli commands
	command := kong.Parse(&cli)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	lab := &lab{settings: cli.settings, ctx: ctx}
	err := command.Run(lab)
	lab.close()
	stop()
	command.FatalIfErrorf(err)
}
