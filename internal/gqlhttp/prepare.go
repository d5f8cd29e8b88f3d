package gqlhttp

import (
	"context"
	"fmt"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler/lru"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/niaga-api/niaga/internal/exchange"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

const (
	// maxTokens bounds validation, whose time grows with the square of a document's size.
	maxTokens      = 2000
	maxProblems    = 20
	maxMessage     = 500
	cachedQueries  = 256
	maxCachedQuery = 4 << 10
)

// documentCache leaves out long documents, which would fill memory and are seldom sent twice.
type documentCache struct {
	graphql.Cache[*ast.QueryDocument]
}

func newDocumentCache() documentCache {
	return documentCache{lru.New[*ast.QueryDocument](cachedQueries)}
}

func (c documentCache) Add(ctx context.Context, query string, document *ast.QueryDocument) {
	if len(query) <= maxCachedQuery {
		c.Cache.Add(ctx, query, document)
	}
}

// prepare parses, validates and measures. The context that it returns carries the operation.
func (h *Handler) prepare(ctx context.Context, parameters *graphql.RawParams) (context.Context, *middleware.Operation, gqlerror.List) {
	parsed, problems := h.executor.CreateOperationContext(graphql.StartOperationTrace(ctx), parameters)
	if len(problems) > 0 {
		if err := unreadableNumber(parameters.Query); err != nil {
			return ctx, nil, gqlerror.List{exchange.GraphQLError(ctx, err)}
		}
		return ctx, nil, presentProblems(ctx, problems)
	}
	parsed.DisableIntrospection = false
	meter := newMeter(parsed)
	size := meter.measure(parsed.Operation.SelectionSet, 0)
	err := meter.problem
	if err == nil {
		err = h.checkEnumVariables(parsed)
	}
	if err != nil {
		return ctx, nil, gqlerror.List{exchange.GraphQLError(ctx, err)}
	}

	operation := &middleware.Operation{
		Name: parsed.Operation.Name, Kind: middleware.Kind(parsed.Operation.Operation),
		Cost: size.cost, Depth: size.depth, Caller: models.CallerFrom(ctx),
	}
	for _, field := range h.rootFields(parsed) {
		operation.RootFields = append(operation.RootFields, field.Name)
		operation.Sensitive = operation.Sensitive || field.Definition.Directives.ForName("sensitive") != nil
	}
	return graphql.WithOperationContext(ctx, parsed), operation, nil
}

func (h *Handler) rootFields(parsed *graphql.OperationContext) []graphql.CollectedField {
	root := map[ast.Operation]string{ast.Query: "Query", ast.Mutation: "Mutation", ast.Subscription: "Subscription"}
	return graphql.CollectFields(parsed, parsed.Operation.SelectionSet, []string{root[parsed.Operation.Operation]})
}

func presentProblems(ctx context.Context, problems gqlerror.List) gqlerror.List {
	var presented gqlerror.List
	for _, problem := range problems[:min(len(problems), maxProblems)] {
		// A message can quote a literal of any length.
		public := models.Errorf(models.CodeValidationFailed, "%.*s", maxMessage, problem.Message)
		switch {
		case strings.HasPrefix(problem.Message, "exceeded token limit"):
			public = models.Errorf(models.CodeQueryTooComplex, "the document has over %d tokens; send its data as variables", maxTokens)
		case problem.Extensions["code"] == string(models.CodeParseFailed):
			public.Code = models.CodeParseFailed
		case len(problem.Path) > 1:
			public.Field = dotted(problem.Path[1:]) // the path starts with "variable"
		}
		shown := exchange.GraphQLError(ctx, public)
		shown.Locations = problem.Locations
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

// checkEnumVariables closes a gap in gqlparser, which lets "owner" pass for OWNER and hands it on unchanged.
func (h *Handler) checkEnumVariables(parsed *graphql.OperationContext) *models.Error {
	for _, variable := range parsed.Operation.VariableDefinitions {
		if err := h.checkEnums(h.schema.Types[variable.Type.Name()], parsed.Variables[variable.Variable]); err != nil {
			return err.At(variable.Variable + err.Field)
		}
	}
	return nil
}

func (h *Handler) checkEnums(definition *ast.Definition, value any) *models.Error {
	if definition.Kind == ast.Scalar {
		return nil
	}
	switch value := value.(type) {
	case string:
		if definition.EnumValues.ForName(value) == nil {
			return models.Errorf(models.CodeValidationFailed, "%q is not a valid %s; write it in capitals", value, definition.Name)
		}
	case []string: // a single value that gqlparser has made into a list
		return h.checkEnums(definition, value[0])
	case []any:
		for i, element := range value {
			if err := h.checkEnums(definition, element); err != nil {
				return err.At(fmt.Sprintf(".%d%s", i, err.Field))
			}
		}
	case map[string]any:
		for _, field := range definition.Fields {
			if err := h.checkEnums(h.schema.Types[field.Type.Name()], value[field.Name]); err != nil {
				return err.At("." + field.Name + err.Field)
			}
		}
	}
	return nil
}

// unreadableNumber finds a root field's literal that is too large to read, for which gqlparser blames the whole input.
func unreadableNumber(query string) *models.Error {
	document, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: query}, maxTokens)
	if err != nil {
		return nil //nolint:nilerr // the caller has the same error already
	}
	for _, operation := range document.Operations {
		for _, selection := range operation.SelectionSet {
			if field, ok := selection.(*ast.Field); ok {
				for _, argument := range field.Arguments {
					if err := checkLiteral(argument.Value); err != nil {
						return err.At(argument.Name + err.Field)
					}
				}
			}
		}
	}
	return nil
}

// holdsNoSecret looks at the whole document, since the log shows its other operations too.
func holdsNoSecret(ctx context.Context, operation *middleware.Operation) bool {
	return !operation.Sensitive && len(graphql.GetOperationContext(ctx).Doc.Operations) == 1
}
