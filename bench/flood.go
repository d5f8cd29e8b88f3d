package main

import (
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// quietPace is that of the tenant whose latency is measured: 50 requests a second, within its own limit.
const quietPace = 20 * time.Millisecond

type floodCommand struct{}

func (floodCommand) Run(l *lab) error {
	return l.eachDatabase(func(database string) error {
		server, err := l.serve(database, usual)
		if err != nil {
			return err
		}
		for _, job := range []workload{readOrder, placeOrder} {
			quiet, flooding := job.as(server, server.tenants[0]), ignoringRefusals(job.as(server, server.tenants[1]))
			var alone, flooded []result
			for range l.Rounds {
				calm, err := drive(l.ctx, l.Duration, 1, quietPace, quiet)
				if err != nil {
					return err
				}
				beside, err := l.beside(flooding, quiet)
				if err != nil {
					return err
				}
				alone, flooded = append(alone, calm), append(flooded, beside)
			}
			before, during := median(alone).p99, median(flooded).p99
			fmt.Printf("%s: %s: p99 %s alone and %s beside a flood of the same, %.2f times\n",
				database, job.name, milliseconds(before), milliseconds(during), during.Seconds()/before.Seconds())
		}
		return nil
	})
}

// beside measures from the flood's first request, so that its opening burst counts.
func (l *lab) beside(flooding, quiet work) (measured result, _ error) {
	var group errgroup.Group
	group.Go(func() error {
		_, err := drive(l.ctx, l.Duration, connections, 0, flooding)
		return err
	})
	group.Go(func() (err error) {
		measured, err = drive(l.ctx, l.Duration, 1, quietPace, quiet)
		return err
	})
	err := group.Wait()
	return measured, err
}

// ignoringRefusals is a client that pays no heed to Retry-After.
func ignoringRefusals(do work) work {
	return func() error {
		if err := do(); !isRateLimited(err) {
			return err
		}
		return nil
	}
}

func isRateLimited(err error) bool {
	return err != nil && strings.Contains(err.Error(), "RATE_LIMITED")
}
