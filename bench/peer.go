package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
)

type peerCommand struct{}

func (peerCommand) Run(l *lab) error {
	peer, err := l.servePeer()
	if err != nil {
		return err
	}
	var servers []*niaga
	for _, database := range l.Databases {
		server, err := l.serve(database, usual, unlimited)
		if err != nil {
			return err
		}
		servers = append(servers, server)
	}
	for _, job := range workloads {
		contenders := []work{func() error { return job.peer(peer.url, rand.IntN(usual.Tenants)) }}
		for _, server := range servers {
			contenders = append(contenders, job.on(server))
		}
		results, err := l.compare(contenders...)
		if err != nil {
			return fmt.Errorf("%s: %w", job.name, err)
		}
		fmt.Printf("%s\n  %-9s %s\n", job.name, "peer", results[0])
		for i, measured := range results[1:] {
			fmt.Printf("  %-9s %s, %.2f times the peer\n", l.Databases[i], measured, measured.perSecond/results[0].perSecond)
		}
	}
	for i, server := range servers {
		ceiling, err := l.compare(placeOrder.as(server, server.tenants[0]))
		if err != nil {
			return err
		}
		fmt.Printf("On %s: one tenant alone places %s; at most %s resident\n", l.Databases[i], ceiling[0], server.peakMemory())
	}
	return nil
}

func (l *lab) servePeer() (*process, error) {
	cluster, err := l.postgres()
	if err != nil {
		return nil, err
	}
	schema, err := os.ReadFile("bench/peer/schema.sql")
	if err != nil {
		return nil, err
	}
	if _, err := cluster.CreateDatabase("peer", "template0"); err != nil {
		return nil, err
	}
	// VACUUM cannot share a transaction with the rest.
	rest, _, _ := strings.Cut(string(schema), "vacuum analyze;")
	for _, statements := range []string{rest, "vacuum analyze"} {
		if err := cluster.Exec("peer", statements); err != nil {
			return nil, err
		}
	}
	command := exec.Command("node", "bench/peer/server.js")
	command.Env = append(os.Environ(), "NODE_ENV=production", "DATABASE_URL="+cluster.URL("api", "peer"))
	return l.start(command)
}
