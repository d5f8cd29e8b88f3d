package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"
)

// buyersPatience ends a sale in which someone never gets an answer.
const buyersPatience = 2 * time.Minute

// crowd is the buyers of one sale, who all start at once.
type crowd struct {
	Variant      string   `arg:""`
	FirstAddress int      `arg:""`
	Servers      []string `arg:""`

	ctx                    context.Context
	sold, soldOut, retries atomic.Int64
}

func (c *crowd) Run(l *lab) error {
	ctx, cancel := context.WithTimeout(l.ctx, buyersPatience)
	defer cancel()
	c.ctx = ctx
	waits, started := make([]time.Duration, flashBuyers), time.Now()
	var group errgroup.Group
	for i := range flashBuyers {
		group.Go(func() error {
			defer func() { waits[i] = time.Since(started) }()
			return c.buy(c.Servers[i%len(c.Servers)], c.FirstAddress+i)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if c.sold.Load() != flashUnits {
		return fmt.Errorf("%d buyers got an order", c.sold.Load())
	}
	fmt.Printf("%d sold and %d told that it is sold out, half within %.1f s and all within %.1f s, after %d retries\n",
		c.sold.Load(), c.soldOut.Load(), percentile(waits, 50).Seconds(), time.Since(started).Seconds(), c.retries.Load())
	return nil
}

// buy gets a guest key and checks out, on a connection that stays open until the sale is over, as a browser's does.
// The address is only header text, from the range that is kept for benchmarks.
func (c *crowd) buy(server string, n int) error {
	browser := &http.Client{Transport: &http.Transport{DisableCompression: true}}
	address := fmt.Sprintf("198.18.%d.%d", n/256%256, n%256)
	admitted, err := c.insist(browser, address, func() *http.Request {
		request, _ := http.NewRequest(http.MethodPost, server+"/auth/guest", strings.NewReader(`{"shop":"shop-0"}`))
		request.Header.Set("Content-Type", "application/json")
		return request
	})
	if err != nil {
		return err
	}
	guest, key := tenant{key: admitted.Get("data.key").Str, secret: admitted.Get("data.secret").Str}, rand.Text()
	input := vars{
		"cart":    vars{"lines": []vars{{"variantId": c.Variant, "quantity": 1}}},
		"contact": vars{"name": "Buyer", "email": fmt.Sprintf("buyer-%d@example.com", n)}, "expectedTotal": flashPrice,
	}
	answer, err := c.insist(browser, address, func() *http.Request {
		request, body := post(server+shopAPI, `mutation($input: CheckoutInput!) { checkout(input: $input) { url total } }`, vars{"input": input})
		return guest.signUnder(key, request, body)
	})
	switch {
	case err != nil:
		return err
	case answer.Get("data.checkout.url").Exists():
		c.sold.Add(1)
	case answer.Get("errors.0.extensions.code").Str == "INSUFFICIENT_STOCK":
		c.soldOut.Add(1)
	default:
		return fmt.Errorf("a buyer got no clear answer: %.400s", answer.Raw)
	}
	return nil
}

// insist sends again for as long as the answer has a Retry-After, and waits that long first.
func (c *crowd) insist(browser *http.Client, address string, build func() *http.Request) (gjson.Result, error) {
	for {
		request := build().WithContext(c.ctx)
		request.Header.Set("X-Forwarded-For", address)
		response, err := browser.Do(request)
		if err != nil {
			return gjson.Result{}, err
		}
		body, err := io.ReadAll(response.Body)
		_ = response.Body.Close()
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")) // 0 if there is none
		if err != nil || seconds == 0 {
			return gjson.ParseBytes(body), err
		}
		c.retries.Add(1)
		select {
		case <-time.After(time.Duration(seconds) * time.Second):
		case <-c.ctx.Done():
		}
	}
}
