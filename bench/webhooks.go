package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/tidwall/gjson"
)

const eventsPerSecond = 100

type webhooksCommand struct{}

// Run counts from the event's own timestamp, which is the start of its transaction and so a little before the commit.
func (webhooksCommand) Run(l *lab) error {
	return l.eachDatabase(func(database string) error {
		server, err := l.serve(database, usual, unlimited, allowLoopback)
		if err != nil {
			return err
		}
		duration := time.Duration(l.Rounds) * l.Duration
		arrivals := make(chan time.Duration, 2*eventsPerSecond*int(duration.Seconds()+1))
		receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body) // a broken one shows as an absurd delay
			arrivals <- time.Since(gjson.GetBytes(body, "timestamp").Time())
		}))
		defer receiver.Close()
		shop := server.tenants[0]
		if _, err := server.ask(shop, `mutation($url: String!) { webhookEndpointCreate(input: {url: $url}) { secret } }`, vars{"url": receiver.URL}); err != nil {
			return err
		}
		const countEvents = `{ events { totalCount } }`
		earlier, err := server.ask(shop, countEvents, nil)
		if err != nil {
			return err
		}
		const senders = 10
		load, err := drive(l.ctx, duration, senders, senders*time.Second/eventsPerSecond, placeOrder.as(server, shop))
		if err != nil {
			return err
		}
		sent, err := server.ask(shop, countEvents, nil)
		if err != nil {
			return err
		}
		delays := make([]time.Duration, sent.Get("events.totalCount").Int()-earlier.Get("events.totalCount").Int())
		for i := range delays {
			select {
			case delays[i] = <-arrivals:
			case <-time.After(time.Minute):
				return errors.New("an event never arrived")
			}
		}
		fmt.Printf("%s: %d events at %.0f a second: p50 %s, p95 %s\n",
			database, len(delays), load.perSecond, milliseconds(percentile(delays, 50)), milliseconds(percentile(delays, 95)))
		return nil
	})
}
