package main

import "fmt"

type scaleCommand struct{}

func (scaleCommand) Run(l *lab) error {
	return l.eachDatabase(func(database string) error {
		small, err := l.serve(database, usual, unlimited)
		if err != nil {
			return err
		}
		large, err := l.serve(database, shape{Tenants: usual.Tenants, Orders: 10 * usual.Orders, Products: 10 * usual.Products, Customers: 10 * usual.Customers}, unlimited)
		if err != nil {
			return err
		}
		one := large.tenants[0]
		end, err := large.ask(one, `{ orders(last: 21) { pageInfo { startCursor } } }`, nil)
		if err != nil {
			return err
		}
		cursor := end.Get("orders.pageInfo.startCursor").Str
		if err := l.ratio(database, "The last page against the first", listOrders.as(large, one), func() error { return large.page(one, cursor) }); err != nil {
			return err
		}
		for _, job := range workloads {
			if err := l.ratio(database, job.name+", at ten times the data", job.on(small), job.on(large)); err != nil {
				return err
			}
		}
		return nil
	})
}

func (l *lab) ratio(database, name string, base, other work) error {
	results, err := l.compare(base, other)
	if err == nil {
		fmt.Printf("%s: %s: %.2f (%s against %s)\n", database, name, results[1].perSecond/results[0].perSecond, results[1], results[0])
	}
	return err
}
