package app

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/niaga-api/niaga/client"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

const callTimeout = 2 * time.Minute

type clientSettings struct {
	URL    string `env:"NIAGA_URL" default:"http://127.0.0.1:8080" help:"The server."`
	Key    string `env:"NIAGA_KEY" required:"" help:"An API key."`
	Secret string `env:"NIAGA_SECRET" required:"" help:"Its secret."`
}

func (s clientSettings) client() *client.Client { return client.New(s.URL, s.Key, s.Secret) }

// ask decodes the operation's field "answer" into the target.
func (s clientSettings) ask(ctx context.Context, operation string, variables map[string]any, target any) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	response, err := s.client().Do(ctx, operation, variables)
	if err != nil && response != nil {
		return withProblems(err, response.Body)
	}
	if err != nil {
		return err
	}
	return json.Unmarshal(response.Data, &struct{ Answer any }{target})
}

// withProblems adds a line for each problem that the answer has with a file.
func withProblems(err error, body []byte) error {
	var answer struct {
		Errors []struct {
			Extensions struct{ Problems []*models.ImportProblem }
		}
	}
	_ = json.Unmarshal(body, &answer) // an answer that is not JSON has none
	for _, refusal := range answer.Errors {
		for _, problem := range refusal.Extensions.Problems {
			err = fmt.Errorf("%w\n%s", err, problem)
		}
	}
	return err
}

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
