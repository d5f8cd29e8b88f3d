package test

import (
	"testing"

	"github.com/niaga-api/niaga/gateway/gatewaytest"
	"github.com/niaga-api/niaga/internal/money/gateways/midtrans/midtranstest"
	"github.com/niaga-api/niaga/internal/money/gateways/xendit/xendittest"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/internal/testing/fakeprovider"
)

type fakeProviders map[string]*fakeprovider.Server

func startProviders(t *testing.T) fakeProviders {
	return fakeProviders{"xendit": xendittest.New(t), "midtrans": midtranstest.New(t)}
}

// config replaces every base URL, so that no test can reach a real gateway.
func (p fakeProviders) config() apitest.Config {
	return apitest.Config{Flags: []string{
		"--xendit-url=" + p["xendit"].URL(), "--midtrans-url=" + p["midtrans"].URL(), "--midtrans-sandbox-url=" + p["midtrans"].URL(),
		"--midtrans-snap-url=" + p["midtrans"].URL(), "--midtrans-snap-sandbox-url=" + p["midtrans"].URL(), "--log-level=debug",
	}}
}

// gatewaySale is an unpaid order of Rp 55,000 in a shop that takes QRIS through one gateway.
type gatewaySale struct {
	shop                    *apitest.Shop
	provider                *fakeprovider.Server
	config                  apitest.Config
	gateway, channel, order string
}

const gatewaySaleTotal = 5_500_000

func newGatewaySale(t *testing.T, name string) *gatewaySale {
	t.Parallel()
	providers := startProviders(t)
	sale := &gatewaySale{provider: providers[name], config: providers.config(), gateway: name, channel: name + "_qris"}
	sale.shop = apitest.Start(t, sale.config).A
	sale.configure(sale.shop)
	sale.shop.Product("TEA", gatewaySaleTotal, 10)
	sale.order = sale.shop.Order(apitest.Line("TEA", 1))
	return sale
}

func onEachGateway(t *testing.T, test func(*testing.T, *gatewaySale)) {
	t.Parallel()
	for _, name := range []string{"xendit", "midtrans"} {
		t.Run(name, func(t *testing.T) { test(t, newGatewaySale(t, name)) })
	}
}

func (s *gatewaySale) configure(shop *apitest.Shop) {
	var credentials []apitest.Vars
	for name, value := range s.provider.Credentials() {
		credentials = append(credentials, apitest.Vars{"name": name, "value": value})
	}
	shop.Configure(apitest.Vars{"code": s.channel, "credentials": credentials})
}

func (s *gatewaySale) request() *apitest.Request {
	return s.shop.Request(apitest.RequestPayment, apitest.Vars{"input": apitest.Vars{"orderId": s.order, "channel": s.channel, "externalId": "inv-1"}})
}

func (s *gatewaySale) charge() string { return s.shop.Charge(s.order, s.channel) }

func (s *gatewaySale) balance() orderBalance { return balanceOf(s.shop, s.order) }

func (s *gatewaySale) deliver(callback gatewaytest.Callback) *apitest.Answer {
	return s.deliverTo(s.shop.ID, callback)
}

func (s *gatewaySale) deliverTo(tenantID string, callback gatewaytest.Callback) *apitest.Answer {
	request := s.shop.Server.Anonymous().Post("/callbacks/"+s.gateway+"/"+tenantID, nil)
	request.Header, request.Body = callback.Header, callback.Body
	return request.Send()
}

// stall sends a request, and returns once the gateway has acted on it and is keeping its answer back.
func (s *gatewaySale) stall(t *testing.T, request *apitest.Request) (finish func() *apitest.Answer) {
	reached, release := s.provider.HoldNext()
	answered := make(chan *apitest.Answer, 1)
	go func() { answered <- request.Send() }()
	select {
	case <-reached:
	case answer := <-answered:
		t.Fatalf("the gateway was not called: %s", answer.Body)
	}
	return func() *apitest.Answer {
		release()
		return <-answered
	}
}
