package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/access/seal"
)

type upgradeCommand struct {
	Old    string `arg:"" type:"existingfile" help:"A build of the first release."`
	Orders int    `default:"1000000" help:"The orders of the one tenant, in hundreds."`
	Keep   string `type:"existingdir" help:"A folder that keeps the old database for later runs, since writing it takes longest."`
}

// oldShop is a SQLite file of the first release, with what that release said about it.
type oldShop struct {
	File, MasterKey, Key, Secret string
	Answer                       string
}

// aboutTheShop must have the same answer before and after.
const aboutTheShop = `{
	reports { salesSummary(from: "2025-01-01T00:00:00+07:00", to: "2025-12-30T00:00:00+07:00") { revenue orderCount discounts shipping tax refunds netRevenue }
		topProducts(limit: 20) { quantity revenue } topCustomers(limit: 20) { orderCount } }
	orders(last: 50) { totalCount nodes { id number status total amountPaid amountRefunded customer { email } items { sku quantity unitPrice } } }
	found: orders(first: 20, filter: {search: "buyer77@example.test"}) { nodes { number } }
	customers { totalCount } auditLog(last: 5) { nodes { sequence hash } } }`

func (c upgradeCommand) Run(l *lab) error {
	folder, err := os.MkdirTemp("", "niaga-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	shop, err := c.oldShopIn(l, cmp.Or(c.Keep, folder))
	if err != nil {
		return err
	}
	return l.eachDatabase(func(database string) error {
		made, err := c.copyOf(l, shop, database)
		if err != nil {
			return err
		}
		figures, err := l.migrateWithKills(made)
		if err != nil {
			return err
		}
		fmt.Printf("%s: %s\n", database, figures)
		return l.seeItWhole(made, shop)
	})
}

func (c upgradeCommand) oldShopIn(l *lab, folder string) (shop oldShop, _ error) {
	description := filepath.Join(folder, "shop.json")
	if kept, err := os.ReadFile(description); !errors.Is(err, fs.ErrNotExist) {
		return shop, cmp.Or(err, json.Unmarshal(kept, &shop))
	}
	defer l.close()
	refusing := httptest.NewServer(http.NotFoundHandler())
	defer refusing.Close()
	made := &installation{database: filepath.Join(folder, "niaga.db"), masterKey: seal.NewKeyText()}
	old, err := l.openWith(c.Old, made, allowLoopback)
	if err != nil {
		return shop, err
	}
	if err := l.fillThroughTheAPI(old, c.Orders); err != nil {
		return shop, err
	}
	if err := l.leaveWorkOpen(old, refusing.URL); err != nil {
		return shop, err
	}
	// A server that started on the file itself would settle the refunds.
	shop = oldShop{File: made.database, MasterKey: made.masterKey, Key: made.tenants[0].key, Secret: made.tenants[0].secret}
	copied, err := c.copyOf(l, shop, "sqlite")
	if err != nil {
		return shop, err
	}
	if old, err = l.serveWith(c.Old, copied); err != nil {
		return shop, err
	}
	answer, err := old.ask(copied.tenants[0], aboutTheShop, nil)
	shop.Answer = answer.Raw
	text, _ := json.Marshal(shop) // plain text
	return shop, cmp.Or(err, os.WriteFile(description, text, 0o600))
}

// copyOf has the first release copy its file, to SQLite or to PostgreSQL.
func (c upgradeCommand) copyOf(l *lab, shop oldShop, database string) (*installation, error) {
	made := &installation{masterKey: shop.MasterKey, tenants: []tenant{{key: shop.Key, secret: shop.Secret}}}
	if err := l.create(made, database); err != nil {
		return nil, err
	}
	l.cleanUps = append(l.cleanUps, func() { _ = made.direct.Close() })
	args := []string{"backup", "--database", shop.File, made.database}
	if database == "postgres" {
		args = []string{"copy", "--from", shop.File, "--to", made.database, "--master-key", shop.MasterKey}
	}
	if output, err := exec.CommandContext(l.ctx, c.Old, args...).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%s: %w: %s", args[0], err, output)
	}
	return made, made.settle()
}

// seeItWhole compares the answers, lets the open work finish, and checks the books.
func (l *lab) seeItWhole(made *installation, shop oldShop) error {
	open, err := made.openWork()
	if err != nil || min(open.requests, open.refunds, open.webhooks) == 0 {
		return cmp.Or(err, fmt.Errorf("the old database lacks a kind of open work: %+v", open))
	}
	// The endpoint has come back, and the time of each retry has come.
	endpoint := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer endpoint.Close()
	_, urlErr := made.direct.Exec(`UPDATE webhook_endpoints SET url = $1`, endpoint.URL)
	_, dueErr := made.direct.Exec(`UPDATE webhook_deliveries SET next_attempt_at = 1 WHERE status = 'PENDING'`)
	server, err := l.serveAlso(made, allowLoopback, unlimited)
	if err := cmp.Or(urlErr, dueErr, err); err != nil {
		return err
	}
	if answer, err := server.ask(made.tenants[0], aboutTheShop, nil); answer.Raw != shop.Answer {
		return cmp.Or(err, fmt.Errorf("the answer was %s\nand is now %s", shop.Answer, answer.Raw))
	}
	if err := server.finishOpenWork(); err != nil {
		return err
	}
	started := time.Now()
	report, err := made.command(l.Binary, "check").CombinedOutput()
	fmt.Printf("  The answers are the same, and %d payment requests, %d refunds and %d webhooks that were open have ended well.\n  In %.0f s, check said: %s\n",
		open.requests, open.refunds, open.webhooks, time.Since(started).Seconds(), strings.TrimSpace(string(report)))
	return err
}

type openWork struct{ requests, refunds, webhooks int }

func (i *installation) openWork() (open openWork, _ error) {
	err := i.direct.QueryRow(`SELECT (SELECT COUNT(*) FROM payment_requests WHERE status <> 'PAID'),
		(SELECT COUNT(*) FROM refunds WHERE status <> 'SUCCEEDED'), (SELECT COUNT(*) FROM webhook_deliveries WHERE status <> 'SUCCEEDED')`).
		Scan(&open.requests, &open.refunds, &open.webhooks)
	return open, err
}

func (n *niaga) finishOpenWork() error {
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(time.Second) {
		waiting, err := n.ask(n.tenants[0], `{ paymentRequests(first: 100, status: PENDING) { nodes { id } } }`, nil)
		for _, request := range waiting.Get("paymentRequests.nodes.#.id").Array() {
			if err == nil {
				_, err = n.one("sandboxPay", "paymentRequestId", "ID!", request.Str)
			}
		}
		open, countErr := n.openWork()
		if err := cmp.Or(err, countErr); err != nil || open == (openWork{}) {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("still open: %+v", open)
		}
	}
}
