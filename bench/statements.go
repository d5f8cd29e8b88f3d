package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/niaga-api/niaga/models"
)

type statementsCommand struct {
	Lines int      `default:"100000" help:"The month's payments, and the statement's lines."`
	Kinds []string `default:"gateway,bank,same-amount" enum:"gateway,bank,same-amount" help:"Which statements to load."`
}

var statementKinds = map[string]*takings{
	"gateway":     {Gateway: "sandbox", OwnAmountEvery: 1},
	"bank":        {OwnAmountEvery: 1},
	"same-amount": {OwnAmountEvery: 10},
}

// differEvery is how many payments there are for each line that differs, each that is missing, and each that is extra.
const differEvery = 10_000

func (c statementsCommand) Run(l *lab) error {
	for _, kind := range c.Kinds {
		err := l.eachDatabase(func(database string) error {
			server, err := l.serve(database, shape{Tenants: 1, Orders: c.Lines, Products: 1000, Customers: 1000, Paid: true, January: statementKinds[kind]})
			if err != nil {
				return err
			}
			if err := l.measureStatement(database+": "+kind, server); err != nil {
				return err
			}
			return l.measureMonthEnd(database+": "+kind, server)
		})
		if err != nil {
			return fmt.Errorf("%s: %w", kind, err)
		}
	}
	return nil
}

func (l *lab) measureStatement(name string, server *niaga) error {
	shop := server.tenants[0]
	if _, err := server.ask(shop, `mutation { paymentChannelConfigure(input: {code: "sandbox_qris"}) { code } }`, nil); err != nil {
		return err
	}
	file, err := l.writeStatement(server.installation)
	if err != nil {
		return err
	}
	refused := 0
	order := func() error {
		err := placeOrder.niaga(server, shop)
		if isRateLimited(err) {
			refused++
			return nil
		}
		return err
	}
	alone, err := drive(l.ctx, time.Duration(l.Rounds)*l.Duration, 1, quietPace, order)
	if err != nil {
		return err
	}
	refused = 0
	var loaded atomic.Bool
	var group errgroup.Group
	var beside []time.Duration
	group.Go(func() (err error) {
		beside, err = driveWhile(l.ctx, func() bool { return !loaded.Load() }, 1, quietPace, order)
		return err
	})
	source := "--bank=BCA"
	if server.January.Gateway != "" {
		source = "--gateway=" + server.January.Gateway
	}
	started, before := time.Now(), server.peakMemory()
	said, _ := exec.CommandContext(l.ctx, l.Binary, "statement", "load", file, source,
		"--url="+server.url, "--key="+shop.key, "--secret="+shop.secret).CombinedOutput() // a failure says something else
	took := time.Since(started)
	loaded.Store(true)
	if err := group.Wait(); err != nil {
		return err
	}
	each := server.Orders / differEvery
	want := fmt.Sprintf(": %d matched, %d differ, %[2]d only in the statement, %[2]d only in the ledger,", server.Orders-2*each, each)
	if !strings.Contains(string(said), want) {
		return fmt.Errorf("expected %q in %s", want, said)
	}
	during := percentile(beside, 99)
	fmt.Printf("%s: matched in %.1f s; at most %s resident before, and %s after\n", name, took.Seconds(), before, server.peakMemory())
	fmt.Printf("%s: an order's p99 is %s alone and %s meanwhile, %.1f times; of %d orders the slowest took %s, and the rate limit refused %d\n",
		name, milliseconds(alone.p99), milliseconds(during), during.Seconds()/alone.p99.Seconds(), len(beside), milliseconds(slices.Max(beside)), refused)
	return nil
}

// writeStatement lists the payments, with a few differences. A gateway gives times and fees, and a bank only days.
func (l *lab) writeStatement(shop *installation) (path string, _ error) {
	rows, err := shop.direct.Query(`SELECT received_at, COALESCE(reference, ''), amount FROM payments ORDER BY id`)
	if err != nil {
		return "", err
	}
	defer rows.Close()
	text := []byte("date,reference,description,amount,fee\n")
	for number := 1; rows.Next(); number++ {
		var micros, amount int64
		var reference string
		if err := rows.Scan(&micros, &reference, &amount); err != nil {
			return "", err
		}
		switch number % differEvery {
		case 0:
			amount++
		case differEvery - 1: // one line stands in for the payment's own, and is like no payment
			reference, amount = fmt.Sprint("unknown-", number), 700
		}
		at, layout, fee := time.UnixMicro(micros).In(jakarta), time.DateTime, 21
		if shop.January.Gateway == "" {
			if layout, fee = time.DateOnly, 0; number%10 == 0 && at.Day() < 31 {
				at = at.AddDate(0, 0, 1)
			}
		}
		text = fmt.Appendf(text, "%s,%s,TRSF E-BANKING CR %08d A BUYER'S NAME,%s,%d\n",
			at.Format(layout), reference, number*48271%100_000_000, models.Money(amount).Major("IDR"), fee)
	}
	if err := rows.Err(); err != nil {
		return "", err
	}
	folder, err := l.folder()
	if err != nil {
		return "", err
	}
	return folder + "/january.csv", os.WriteFile(folder+"/january.csv", text, 0o600)
}

// seededLog is all that "niaga check" may find, since seed_history.sql makes its hashes up.
var seededLog = regexp.MustCompile(`^shop-0: the audit log is broken at entry \d+\n$`)

func (l *lab) measureMonthEnd(name string, server *niaga) error {
	journal := func(by string, entries int) work {
		return func() error {
			rows, err := server.export("journal.csv?from=2025-01-01&to=2025-01-31&by=" + by)
			if err == nil && rows < 2*entries {
				return fmt.Errorf("%d rows are too few for %d entries", rows, entries)
			}
			return err
		}
	}
	for _, task := range []struct {
		name string
		do   work
	}{
		{"booksClose", func() error {
			_, err := server.ask(server.tenants[0], `mutation { booksClose(through: "2025-01-31") { booksClosedThrough } }`, nil)
			return err
		}},
		{"the journal by day", journal("DAY", 31)},
		{"the journal by entry", journal("ENTRY", 2*server.Orders)},
		{"niaga check", func() error {
			said, err := exec.CommandContext(l.ctx, l.Binary, "check", "--database", server.database, "--master-key", server.masterKey).Output()
			if !seededLog.Match(said) {
				return fmt.Errorf("%.800s (%w)", said, err)
			}
			return nil
		}},
	} {
		started := time.Now()
		if err := task.do(); err != nil {
			return fmt.Errorf("%s: %w", task.name, err)
		}
		fmt.Printf("%s: %s took %s\n", name, task.name, milliseconds(time.Since(started)))
	}
	return nil
}
