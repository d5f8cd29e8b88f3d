package main

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

const (
	flashBuyers = 2000
	flashUnits  = 100
	flashPrice  = 5_000_000
	// behindProxy lets each buyer name an address of its own.
	behindProxy = "--trusted-proxies=127.0.0.0/8"
	shopAPI     = "/shop/shop-0"
)

type flashCommand struct{}

func (flashCommand) Run(l *lab) error {
	return l.eachDatabase(func(database string) error {
		first, err := l.serve(database, usual, behindProxy)
		if err != nil {
			return err
		}
		replicas := []*niaga{first}
		if database == "postgres" {
			second, err := l.serveAlso(first.installation, behindProxy)
			if err != nil {
				return err
			}
			replicas = append(replicas, second)
		}
		if _, err := first.ask(first.tenants[0], `mutation { tenantUpdate(input: {storefront: true}) { id } }`, nil); err != nil {
			return err
		}
		if err := l.flashSales(database, replicas); err != nil {
			return err
		}
		return l.comparePages(database, first.installation)
	})
}

func (l *lab) flashSales(database string, replicas []*niaga) error {
	staff := readOrder.as(replicas[0], replicas[0].tenants[0])
	var alone, beside []result
	for round := range l.Rounds {
		calm, err := drive(l.ctx, l.Duration, 1, quietPace, staff)
		if err != nil {
			return err
		}
		var over atomic.Bool
		var group errgroup.Group
		group.Go(func() error {
			defer over.Store(true)
			return l.flashSale(database, replicas, round)
		})
		group.Go(func() error {
			busy, err := driveWhile(l.ctx, func() bool { return !over.Load() }, 1, quietPace, staff)
			alone, beside = append(alone, calm), append(beside, result{p99: percentile(busy, 99)})
			return err
		})
		if err := group.Wait(); err != nil {
			return err
		}
	}
	before, during := median(alone).p99, median(beside).p99
	fmt.Printf("%s: the staff's p99 is %s alone and %s in the sale, %.2f times\n", database, milliseconds(before), milliseconds(during), during.Seconds()/before.Seconds())
	for _, replica := range replicas {
		fmt.Printf("%s: a server had at most %s resident\n", database, replica.peakMemory())
	}
	return nil
}

// flashSale fails unless the buyers' answers and the shop's stock agree that every unit was sold once.
func (l *lab) flashSale(database string, replicas []*niaga, round int) error {
	server, shop := replicas[0], replicas[0].tenants[0]
	product := vars{"sku": fmt.Sprint("FLASH-", round), "name": "Ticket", "price": flashPrice, "stock": flashUnits, "requiresShipping": false}
	variant, err := server.publish(vars{"title": "Ticket", "variants": []vars{{"product": product}}})
	if err != nil {
		return err
	}
	// In this process, the buyers' goroutines would hold up the one that times the staff.
	// Real buyers have processors of their own, so theirs gives way to the servers.
	self, err := os.Executable()
	if err != nil {
		return err
	}
	buyers := exec.CommandContext(l.ctx, "nice", "-n", "19", self, "--binary", l.Binary, "crowd", variant, fmt.Sprint(round*flashBuyers))
	for _, replica := range replicas {
		buyers.Args = append(buyers.Args, replica.url)
	}
	buyers.Stderr = os.Stderr
	report, err := buyers.Output()
	if err != nil {
		return err
	}
	fmt.Printf("%s: %s", database, report)
	left, err := server.ask(shop, `query($id: ID) { product(id: $id) { stock } }`, vars{"id": variant})
	if stock := left.Get("product.stock").Int(); stock != 0 {
		return fmt.Errorf("%d units are left", stock)
	}
	return err
}

// publish returns the id of a new listing's first variant.
func (n *niaga) publish(listing vars) (string, error) {
	listing["published"] = true
	made, err := n.ask(n.tenants[0], `mutation($input: ListingInput!) { listingCreate(input: $input) { variants { id } } }`, vars{"input": listing})
	return made.Get("listingCreate.variants.0.id").Str, err
}

// comparePages gives each listing three variants, as each order has three lines.
func (l *lab) comparePages(database string, made *installation) error {
	server, err := l.serveAlso(made, unlimited)
	for i := 0; i < 100 && err == nil; i++ {
		var variants []vars
		for j, size := range []string{"S", "M", "L"} {
			variants = append(variants, vars{"productId": seededID("prd", 3*i+j), "optionValues": []string{size}})
		}
		_, err = server.publish(vars{"title": fmt.Sprint("Shirt ", i), "description": strings.Repeat("Soft cotton. ", 20), "options": []string{"Size"}, "variants": variants})
	}
	if err != nil {
		return err
	}
	const page = `{ listings(first: 20) { nodes { handle title description images { url alt } variants { id sku optionValues price available } } } }`
	rates, err := l.compare(listOrders.as(server, server.tenants[1]), func() error {
		request, _ := http.NewRequest(http.MethodGet, server.url+shopAPI+"/graphql?query="+url.QueryEscape(page), nil)
		return expect(request, `"handle":`, 20)
	})
	if err == nil {
		fmt.Printf("%s: 20 orders: %s; 20 listings: %s, %.2f times the rate\n", database, rates[0], rates[1], rates[1].perSecond/rates[0].perSecond)
	}
	return err
}
