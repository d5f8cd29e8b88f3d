package gqlhttp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/niaga-api/niaga/internal/exchange"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

func newExecutor(schema graphql.ExecutableSchema) *executor.Executor {
	e := executor.New(schema)
	e.SetParserTokenLimit(maxTokens)
	e.SetQueryCache(newDocumentCache())
	e.SetErrorPresenter(presentError)
	e.SetRecoverFunc(func(_ context.Context, cause any) error {
		return &models.Error{Code: models.CodeInternal, Message: exchange.InternalMessage, Cause: fmt.Errorf("panic: %v\n%s", cause, debug.Stack())}
	})
	return e
}

func (h *Handler) resolve(ctx context.Context, kind middleware.Kind) (*middleware.Result, error) {
	parsed := graphql.GetOperationContext(ctx)
	parsed.ResolverMiddleware = guardFields(kind)
	if kind == middleware.Mutation {
		parsed.RootResolverMiddleware = stopAtFirstError
	}
	next, ctx := h.executor.DispatchOperation(ctx, parsed)
	response := next(ctx)
	if response == nil {
		return &middleware.Result{}, ctx.Err() // a subscription with nothing to say, unless time ran out
	}
	if len(response.Errors) == 0 {
		return &middleware.Result{Body: slices.Concat([]byte(`{"data":`), response.Data, []byte(`}`))}, nil
	}
	if kind == middleware.Mutation || publicOf(response.Errors[0]).Code == models.CodeQueryTooComplex {
		response.Data = nil
	}
	body, err := json.Marshal(response)
	return &middleware.Result{Body: body, Err: publicOf(response.Errors[0])}, err
}

// The cost of an operation guesses the length of lists such as an order's items. These limits count what really runs.
const (
	maxQueryFields = 200_000
	maxOtherFields = 20_000
)

// guardFields bounds the answer, and runs one resolver at a time: gqlgen resolves fields concurrently, and they share one transaction.
func guardFields(kind middleware.Kind) graphql.FieldMiddleware {
	var turn sync.Mutex
	var fields atomic.Int64
	var limit int64 = maxOtherFields
	if kind == middleware.Query {
		limit = maxQueryFields
	}
	return func(ctx context.Context, next graphql.Resolver) (any, error) {
		if fields.Add(1) > limit {
			return nil, models.Errorf(models.CodeQueryTooComplex, "the answer would have over %d fields; ask for smaller pages or fewer fields", limit)
		}
		if !graphql.GetFieldContext(ctx).IsResolver {
			return next(ctx)
		}
		turn.Lock()
		defer turn.Unlock()
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return next(ctx)
	}
}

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
			known = models.Invalid("", "%.*s", maxMessage, located.Message)
		}
		public, path = known.At(dotted(path[depth:])), path[:depth]
	} else {
		public = underArgument(field, exchange.Public(ctx, err))
	}
	presented := exchange.GraphQLError(ctx, public)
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
