package graphqlhttp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

// stepsPerCost prices parsing and validation, of which a step is a token or a visit.
const stepsPerCost = 20

// effort adds up what preparing has taken, so that a batch can be held to the limits of one operation.
type effort struct{ tokens, steps, argumentBytes int }

// load is prepare for a request that may be a persisted query.
func (h *Handler) load(ctx context.Context, parameters *parameters, spent *effort) (context.Context, *middleware.Operation, gqlerror.List) {
	if err := h.persisted.fill(models.CallerFrom(ctx), parameters); err != nil {
		return ctx, nil, gqlerror.List{presentRefusal(ctx, err)}
	}
	ctx, operation, problems := h.prepare(ctx, parameters, spent)
	if problems != nil {
		return ctx, nil, problems
	}
	if err := h.persisted.keep(parameters, operation); err != nil {
		return ctx, nil, gqlerror.List{presentRefusal(ctx, err)}
	}
	return ctx, operation, nil
}

// prepare parses, validates and measures. The context that it returns carries the operation.
func (h *Handler) prepare(ctx context.Context, parameters *parameters, spent *effort) (context.Context, *middleware.Operation, gqlerror.List) {
	read := h.documents.read(parameters.Query)
	requests.From(ctx).Bill.Add((read.tokens + read.steps) / stepsPerCost)
	spent.tokens += read.tokens
	spent.steps += read.steps
	if read.problems != nil {
		return ctx, nil, present(ctx, read.problems...)
	}
	parsed, size, err := h.bind(ctx, read, parameters)
	spent.argumentBytes += size.argumentBytes
	if err != nil {
		return ctx, nil, present(ctx, problem{Error: requests.Public(ctx, err)})
	}
	operation := &middleware.Operation{
		Name: parsed.Operation.Name, Kind: middleware.Kind(parsed.Operation.Operation),
		Cost: size.cost, Depth: size.depth, Caller: models.CallerFrom(ctx),
	}
	for _, field := range rootFields(parsed) {
		operation.RootFields = append(operation.RootFields, field.Name)
		operation.Sensitive = operation.Sensitive || field.Definition.Directives.ForName("sensitive") != nil
	}
	return graphql.WithOperationContext(ctx, parsed), operation, nil
}

// bind picks the operation from a valid document, and gives it its variables.
func (h *Handler) bind(ctx context.Context, read reading, parameters *parameters) (*graphql.OperationContext, size, error) {
	parsed := &graphql.OperationContext{
		RawQuery: parameters.Query, OperationName: parameters.OperationName, RecoverFunc: recoverAsInternal,
		Doc: read.document, Operation: read.document.Operations.ForName(parameters.OperationName),
	}
	if parsed.Operation == nil {
		return nil, size{}, models.Errorf(models.CodeValidationFailed, "operation %s not found", parameters.OperationName)
	}
	if err := requests.Hold(ctx, len(parameters.Query)+read.tokens*bytesPerToken); err != nil {
		return nil, size{}, err
	}
	given, err := decodeVariables(ctx, parameters.Variables)
	if err != nil {
		return nil, size{}, err
	}
	if parsed.Variables, err = coerceVariables(h.documents.schema, parsed.Operation, given); err != nil {
		return nil, size{}, err
	}
	measured, err := measure(parsed)
	return parsed, measured, err
}

var rootTypes = map[ast.Operation][]string{ast.Query: {"Query"}, ast.Mutation: {"Mutation"}, ast.Subscription: {"Subscription"}}

func rootFields(parsed *graphql.OperationContext) []graphql.CollectedField {
	return graphql.CollectFields(parsed, parsed.Operation.SelectionSet, rootTypes[parsed.Operation.Operation])
}

func present(ctx context.Context, problems ...problem) (presented gqlerror.List) {
	for _, problem := range problems {
		shown := requests.GraphQLError(ctx, problem.Error)
		shown.Locations = problem.locations
		presented = append(presented, shown)
	}
	return presented
}

func dotted(path ast.Path) string {
	parts := make([]string, len(path))
	for i, element := range path {
		parts[i] = fmt.Sprint(element)
	}
	return strings.Join(parts, ".")
}

// holdsNoSecret looks at the whole document, since the log shows its other operations too.
func holdsNoSecret(ctx context.Context, operation *middleware.Operation) bool {
	return !operation.Sensitive && len(graphql.GetOperationContext(ctx).Doc.Operations) == 1
}

func isSameForAll(ctx context.Context, operation *middleware.Operation) bool {
	if !operation.Caller.Buyer || operation.Caller.Signed {
		return false
	}
	return !slices.ContainsFunc(rootFields(graphql.GetOperationContext(ctx)), func(field graphql.CollectedField) bool {
		return field.Definition.Directives.ForName("cached") == nil && !strings.HasPrefix(field.Name, "__")
	})
}
