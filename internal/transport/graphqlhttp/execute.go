package graphqlhttp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

func newExecutor(schema graphql.ExecutableSchema) *executor.Executor {
	e := executor.New(schema)
	e.SetErrorPresenter(presentError)
	e.SetRecoverFunc(recoverAsInternal)
	return e
}

func recoverAsInternal(_ context.Context, cause any) error {
	return &models.Error{Code: models.CodeInternal, Message: requests.InternalMessage, Cause: fmt.Errorf("panic: %v\n%s", cause, debug.Stack())}
}

// resolve runs the operation within a budget, and adds what it used to the request's bill.
func (h *Handler) resolve(ctx context.Context, kind middleware.Kind) (*middleware.Result, error) {
	limits := &budget.Change
	if kind == middleware.Query {
		limits = &budget.Query
	}
	used := budget.From(ctx) // the queries of a batch share one
	if used == nil {
		ctx, used = budget.Start(ctx, limits)
	}
	bill, billed := &requests.From(ctx).Bill, used.Cost()
	defer bill.AddTime(time.Now())

	parsed := graphql.GetOperationContext(ctx)
	parsed.ResolverMiddleware, parsed.RootResolverMiddleware = guardFields(used, h.api.AroundResolver), runRootField
	if kind == middleware.Mutation {
		parsed.RootResolverMiddleware = stopAtFirstError
	}
	next, ctx := h.executor.DispatchOperation(ctx, parsed)
	response := next(ctx)
	bill.Add(used.Cost() - billed)
	switch {
	case used.Refusal() != nil:
		return failed(present(ctx, problem{Error: used.Refusal()}), nil)
	case response == nil:
		return &middleware.Result{}, ctx.Err() // a subscription with nothing to say, unless time ran out
	case len(response.Errors) > 0 && kind == middleware.Mutation:
		return failed(response.Errors, nil)
	}
	if err := requests.Hold(ctx, len(response.Data)); err != nil {
		return nil, err
	}
	if len(response.Errors) > 0 {
		return failed(response.Errors, response.Data)
	}
	return &middleware.Result{Body: slices.Concat([]byte(`{"data":`), response.Data, []byte(`}`))}, nil
}

// failed leaves the data as it is: encoding/json would escape it again, to up to six times its size.
func failed(problems gqlerror.List, data []byte) (*middleware.Result, error) {
	if data == nil {
		data = []byte("null")
	}
	text, err := json.Marshal(problems)
	return &middleware.Result{Body: slices.Concat([]byte(`{"errors":`), text, []byte(`,"data":`), data, []byte(`}`)), Err: publicOf(problems[0])}, err
}

// guardFields counts fields, and runs one resolver at a time: gqlgen resolves fields concurrently, and they share one transaction.
func guardFields(used *budget.Budget, around graphql.FieldMiddleware) graphql.FieldMiddleware {
	var turn sync.Mutex
	return func(ctx context.Context, next graphql.Resolver) (any, error) {
		if err := used.Spend(budget.Fields, 1); err != nil {
			return nil, err
		}
		if !graphql.GetFieldContext(ctx).IsResolver {
			return next(ctx)
		}
		turn.Lock()
		defer turn.Unlock()
		if err := cmp.Or(ctx.Err(), used.Spend(budget.LookUps, 1)); err != nil {
			return nil, err
		}
		return around(ctx, next)
	}
}

func runRootField(ctx context.Context, next graphql.RootResolver) graphql.Marshaler { return next(ctx) }

// stopAtFirstError skips a mutation's later fields, whose work would only be rolled back.
func stopAtFirstError(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
	if len(graphql.GetErrors(ctx)) > 0 {
		return graphql.Null
	}
	return next(ctx)
}

func presentError(ctx context.Context, err error) *gqlerror.Error {
	// gqlgen searches its list for each new error, so a long list would take time squared.
	if len(graphql.GetErrors(ctx)) >= maxProblems {
		return nil
	}
	located := graphql.DefaultErrorPresenter(ctx, err)
	path, field := located.Path, graphql.GetFieldContext(ctx)
	var public *models.Error
	// While it reads an argument, gqlgen continues the field's path into that argument.
	if depth := len(field.Path()); field != nil && len(path) > depth {
		known, coded := errors.AsType[*models.Error](err)
		if !coded {
			known = models.Invalid("", "%s", located.Message)
		}
		public, path = known.At(dotted(path[depth:])), path[:depth]
	} else {
		public = underArgument(field, requests.Public(ctx, err))
	}
	presented := requests.GraphQLError(ctx, public)
	presented.Path, presented.Locations = path, located.Locations
	return presented
}

// underArgument puts a service's "items.1.quantity" under the "input" that the caller wrote around it.
func underArgument(field *graphql.FieldContext, public *models.Error) *models.Error {
	if public.Field == "" || field == nil || field.Field.Field == nil {
		return public
	}
	first, _, _ := strings.Cut(public.Field, ".")
	if arguments := field.Field.Definition.Arguments; arguments.ForName(first) == nil && arguments.ForName("input") != nil {
		return public.At("input." + public.Field)
	}
	return public
}

// publicOf returns the error behind one that has been presented.
func publicOf(presented *gqlerror.Error) *models.Error {
	if public, ok := errors.AsType[*models.Error](presented); ok {
		return public
	}
	return models.Errorf(models.CodeInternal, "%s", presented.Message)
}
