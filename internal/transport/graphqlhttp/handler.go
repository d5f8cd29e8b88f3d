// Package graphqlhttp serves GraphQL over HTTP. It is used instead of gqlgen's transports, which
// cannot give a refusal its own status and let a mutation in by more ways than a JSON POST.
package graphqlhttp

import (
	"context"
	"net/http"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

// Handler answers the staff's API or the storefront's.
type Handler struct {
	documents documents
	executor  *executor.Executor
	store     *store.Store
	feed      *audit.Feed
	persisted persistedCache
	api       API
	run       middleware.OperationHandler
}

// API is a schema with its resolvers.
type API struct {
	Schema graphql.ExecutableSchema
	// AroundResolver wraps each field that has a resolver.
	AroundResolver graphql.FieldMiddleware
	// PrepareWrite does the slow part of a mutation's root field, such as reading a file, before the write begins.
	// It returns a context that carries the result to the field's resolver.
	PrepareWrite func(context.Context, graphql.CollectedField) (context.Context, error)
}

// New returns a handler whose operations pass through the pipeline's operation stage.
func New(api API, database *store.Store, feed *audit.Feed, pipeline *middleware.Pipeline) *Handler {
	h := &Handler{
		documents: newDocuments(api.Schema.Schema()), executor: newExecutor(api.Schema), api: api,
		store: database, feed: feed, persisted: newPersistedCache(),
	}
	h.run = pipeline.WrapOperation(h.execute)
	return h
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	parameters, batch, err := readParameters(w, r)
	if err == nil {
		err = requests.Admit(r.Context())
	}
	if err != nil {
		requests.Fail(w, r, err)
		return
	}
	if batch != nil {
		h.serveBatch(w, r, batch)
		return
	}
	ctx, operation, problems := h.load(r.Context(), parameters, &effort{})
	if problems != nil {
		writeErrors(w, r, problems)
		return
	}
	h.announce(ctx, operation)
	if operation.Kind == middleware.Mutation && r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		requests.Fail(w, r, models.Errorf(models.CodeMethodNotAllowed, "a mutation must be sent by POST"))
		return
	}
	requests.From(ctx).Shared = r.Method == http.MethodGet && isSameForAll(ctx, operation)
	if err := checkTransport(r.WithContext(ctx), operation.Kind); err != nil {
		writeError(w, r, err)
		return
	}
	result, err := h.run(ctx, operation)
	if err != nil {
		writeError(w, r, err)
		return
	}
	if operation.Kind == middleware.Subscription && result.Err == nil {
		h.serveStream(w, r.WithContext(ctx))
		return
	}
	writeResult(w, r, result)
}

// announce tells the plugins of the HTTP stage what the request has turned out to be.
func (h *Handler) announce(ctx context.Context, operation *middleware.Operation) {
	seen := requests.From(ctx)
	seen.OperationName, seen.OperationKind, seen.FreeOfSecrets = operation.Name, string(operation.Kind), holdsNoSecret(ctx, operation)
	seen.Bill.Expected, seen.BeforeWrite, seen.HoldsSecret = operation.Cost, h.beforeWrite, operation.Sensitive
}

func (h *Handler) beforeWrite(ctx context.Context) (context.Context, error) {
	if h.api.PrepareWrite == nil {
		return ctx, nil
	}
	for _, field := range rootFields(graphql.GetOperationContext(ctx)) {
		prepared, err := h.api.PrepareWrite(ctx, field)
		if err != nil {
			refusal := requests.GraphQLError(ctx, requests.Public(ctx, err))
			refusal.Path = ast.Path{ast.PathName(field.Alias)}
			return nil, refusal
		}
		ctx = prepared
	}
	return ctx, nil
}

// execute is the innermost step of the operation stage. A mutation is already in its transaction.
func (h *Handler) execute(ctx context.Context, operation *middleware.Operation) (result *middleware.Result, err error) {
	if operation.Kind == middleware.Mutation {
		return h.resolve(ctx, operation.Kind)
	}
	err = h.store.Read(ctx, operation.Caller.TenantID(), func(ctx context.Context) (err error) {
		result, err = h.resolve(ctx, operation.Kind)
		return err
	})
	if result != nil && result.Err != nil {
		return result, nil //nolint:nilerr // a failed statement is already among the result's errors
	}
	return result, err
}

func writeResult(w http.ResponseWriter, r *http.Request, result *middleware.Result) {
	if result.Err != nil {
		requests.From(r.Context()).Code = result.Err.Code
	}
	switch {
	case wantsOnlyAStream(r):
		writeAsStream(w, r, result)
	case result.Err != nil && refusesRequest(result.Err.Code):
		requests.Refuse(w, r, result.Err)
	default:
		markReplay(w, r, result)
		requests.Write(w, r, http.StatusOK, result.Body)
	}
}

func markReplay(w http.ResponseWriter, r *http.Request, result *middleware.Result) {
	if result.Replayed {
		seen := requests.From(r.Context())
		seen.Replayed = true
		seen.Bill.AddBytes(len(result.Body))
		w.Header().Set("Idempotent-Replayed", "true")
	}
}

func writeError(w http.ResponseWriter, r *http.Request, err error) {
	writeErrors(w, r, gqlerror.List{presentRefusal(r.Context(), err)})
}

func presentRefusal(ctx context.Context, err error) *gqlerror.Error {
	if presented, ok := err.(*gqlerror.Error); ok { //nolint:errorlint // a wrapped one is only a cause, which the caller may not see
		return presented
	}
	return requests.GraphQLError(ctx, requests.Public(ctx, err))
}

// writeErrors answers an operation that did not run.
func writeErrors(w http.ResponseWriter, r *http.Request, problems gqlerror.List) {
	first := publicOf(problems[0])
	requests.From(r.Context()).Code = first.Code
	switch {
	case wantsOnlyAStream(r):
		writeAsStream(w, r, notRun(problems))
	case refusesRequest(first.Code):
		requests.Refuse(w, r, first)
	case first.Code == models.CodeParseFailed, first.Code == models.CodeValidationFailed, first.Code == models.CodeQueryTooComplex:
		status := http.StatusOK
		if requests.MediaType(r) == requests.GraphQLResponseType {
			status = http.StatusBadRequest
		}
		requests.WriteValue(w, r, status, map[string]gqlerror.List{"errors": problems})
	default:
		requests.WriteValue(w, r, http.StatusOK, graphql.Response{Errors: problems})
	}
}

// refusesRequest tells the codes that have an HTTP status from the errors of execution, which come with 200.
func refusesRequest(code models.Code) bool {
	switch code {
	case models.CodeUnauthorized, models.CodeInvalidSignature, models.CodeTenantUnauthorized, models.CodeSignatureReused, models.CodeSignatureRequired,
		models.CodeIdempotencyKeyRequired, models.CodeIdempotencyKeyConflict, models.CodeIdempotencyKeyInUse,
		models.CodeBadRequest, models.CodeRateLimited, models.CodeUnavailable:
		return true
	}
	return false
}

// concernsTheCaller tells the refusals that are about the credential or the load, and not about one operation.
// They keep their status in a batch or a stream, because clients go by it to sign in again or to wait.
func concernsTheCaller(code models.Code) bool {
	return refusesRequest(code) && code != models.CodeBadRequest
}
