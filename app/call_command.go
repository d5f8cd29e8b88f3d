package app

import (
	"bytes"
	"context"
	"encoding/json"
	"time"

	"github.com/niaga-api/niaga/client"
	"github.com/niaga-api/niaga/internal/transport/requests"
)

const callTimeout = 2 * time.Minute

type clientSettings struct {
	URL    string `env:"NIAGA_URL" default:"http://127.0.0.1:8080" help:"The server."`
	Key    string `env:"NIAGA_KEY" required:"" help:"An API key."`
	Secret string `env:"NIAGA_SECRET" required:"" help:"Its secret."`
}

func (s clientSettings) client() *client.Client { return client.New(s.URL, s.Key, s.Secret) }

type callCommand struct {
	Query          string `arg:"" help:"A GraphQL query or mutation."`
	Variables      string `default:"{}" help:"Its variables, as a JSON object."`
	IdempotencyKey string `help:"Makes it safe to run this command again. A new key by default."`
	clientSettings
}

// Run prints the whole answer, and fails if it holds an error.
func (c *callCommand) Run(ctx context.Context, p *program) error {
	var variables map[string]any
	if err := requests.DecodeJSON("--variables", []byte(c.Variables), &variables); err != nil {
		return err
	}
	if c.IdempotencyKey != "" {
		ctx = client.WithIdempotencyKey(ctx, c.IdempotencyKey)
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	response, err := c.client().Do(ctx, c.Query, variables)
	if response != nil {
		var indented bytes.Buffer
		if err := json.Indent(&indented, response.Body, "", "  "); err != nil {
			return err
		}
		p.printf("%s\n", &indented)
	}
	return err
}
