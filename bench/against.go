package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/access/seal"
)

type againstCommand struct {
	Other string `arg:"" type:"existingfile" help:"Another build of the server."`
}

func (c againstCommand) Run(l *lab) error {
	return l.eachDatabase(func(database string) error {
		other, err := l.sellWith(c.Other, database, 1)
		if err != nil {
			return err
		}
		own, err := l.sellWith(l.Binary, database, 2)
		if err != nil {
			return err
		}
		return l.ratio(database, placeOrder.name+", against the other build", other, own)
	})
}

// openWith has a build make a test-mode tenant in an empty database, and serve it.
func (l *lab) openWith(binary string, made *installation, flags ...string) (*niaga, error) {
	create := made.command(binary, "tenant", "create", "--json", "--test-mode",
		"--name=Shop", "--slug=shop", "--currency=IDR", "--time-zone=Asia/Jakarta", "--owner-email=owner@example.test")
	create.Stdin = strings.NewReader(seal.NewKeyText())
	printed, err := create.Output()
	if err != nil {
		return nil, err
	}
	made.tenants = []tenant{{key: gjson.GetBytes(printed, "key").Str, secret: gjson.GetBytes(printed, "secret").Str}}
	return l.serveWith(binary, made, append(flags, unlimited)...)
}

// sellWith starts from an empty database and uses only commands and the API, since two builds may differ in their tables.
func (l *lab) sellWith(binary, database string, number int) (work, error) {
	made := &installation{shape: shape{Tenants: number}, masterKey: seal.NewKeyText()}
	if err := l.create(made, database); err != nil {
		return nil, err
	}
	l.cleanUps = append(l.cleanUps, func() { _ = made.direct.Close() })
	server, err := l.openWith(binary, made)
	if err != nil {
		return nil, err
	}
	shop := made.tenants[0]
	var products, customers []string
	for i := range usual.Products {
		data, err := server.ask(shop, `mutation($name: String!) {
			productCreate(input: {sku: $name, name: $name, price: 50000, stock: 100000000}) { id } customerCreate(input: {name: $name}) { id } }`, vars{"name": fmt.Sprint("N", i)})
		if err != nil {
			return nil, err
		}
		products, customers = append(products, data.Get("productCreate.id").Str), append(customers, data.Get("customerCreate.id").Str)
	}
	return func() error {
		return server.place(shop, customers[rand.IntN(len(customers))], func(i int) any { return products[i] })
	}, nil
}
