package graphqlhttp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"

	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

// Inside runs operations for Go code that is in a transaction already, so they do not pass the pipeline.
type Inside struct {
	handler *Handler
	log     *slog.Logger
	// readsFile names the mutations that need the API's PrepareWrite.
	readsFile func(field string) bool
}

// NewInside returns a runner that refuses the mutations which read a file.
func NewInside(api API, readsFile func(field string) bool, log *slog.Logger) *Inside {
	return &Inside{&Handler{documents: newDocuments(api.Schema.Schema()), executor: newExecutor(api.Schema), api: api}, log, readsFile}
}

// Call decodes an operation's data into result, unless that is nil. A mutation runs only if mayChange agrees.
func (i *Inside) Call(ctx context.Context, document string, variables map[string]any, result any, mayChange func() error) error {
	text, err := json.Marshal(variables)
	if err != nil {
		return err
	}
	ctx = requests.With(ctx, &requests.State{Log: i.log, Memory: &requests.Memory{}, Caller: models.CallerFrom(ctx)})
	ctx, operation, problems := i.handler.prepare(ctx, &parameters{Query: document, Variables: text}, &effort{})
	if problems != nil {
		// Its code would tell the request's sender that their own document is at fault.
		return fmt.Errorf("the operation is not valid: %s", problems[0].Message)
	}
	if err := i.admit(operation, mayChange); err != nil {
		return err
	}
	// It gets a budget of its own, since the request's sender did not ask for it.
	answer, err := i.handler.resolve(budget.With(ctx, nil), operation.Kind)
	switch {
	case err != nil:
		return err
	case answer.Err != nil:
		return answer.Err
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer.Body, &struct{ Data any }{result})
}

func (i *Inside) admit(operation *middleware.Operation, mayChange func() error) error {
	switch {
	case operation.Kind == middleware.Subscription:
		return errors.New("a subscription cannot run inside a transaction")
	case operation.Sensitive:
		return errors.New("an operation on credentials or access must be sent by its own signed request")
	case operation.Kind == middleware.Query:
		return nil
	}
	for _, field := range operation.RootFields {
		if i.readsFile(field) {
			return fmt.Errorf("%s reads a file, which is too slow for a transaction", field)
		}
	}
	return mayChange()
}
