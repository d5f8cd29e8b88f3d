package middleware

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/niaga-api/niaga/internal/tracing"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

// The pipeline puts these around its stages only while tracing is on.

// knownMethods keeps a caller's own text out of a span's name.
var knownMethods = []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions}

// traceRequest gives the route's pattern and not the path, which may hold an order's token.
func traceRequest(tracer *tracing.Tracer, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		method, route := "_OTHER", requests.RouteOf(r)
		if slices.Contains(knownMethods, r.Method) {
			method = r.Method
		}
		ctx, span := tracer.Request(r, strings.TrimSpace(method+" "+route))
		answer, aborted := &recorder{ResponseWriter: w}, true
		defer func() {
			seen, status := requests.From(ctx), cmp.Or(answer.status, http.StatusOK)
			span.Set("http.request.method", method)
			span.Set("http.route", route)
			span.SetStatusCode(status)
			span.Set("niaga.request.id", w.Header().Get(requestIDHeader))
			span.Set("niaga.error.code", string(seen.Code))
			if seen.Caller != nil {
				span.Set("niaga.tenant.id", seen.Caller.TenantID())
			}
			if aborted {
				span.Fail("aborted")
			} else if status >= http.StatusInternalServerError || isFault(seen.Code) {
				span.Fail(cmp.Or(string(seen.Code), strconv.Itoa(status)))
			}
			span.End()
		}()
		next.ServeHTTP(answer, r.WithContext(ctx))
		aborted = false
	})
}

// isFault tells the server's failures from the caller's mistakes.
func isFault(code models.Code) bool {
	return code == models.CodeInternal || code == models.CodeTimeout || code == models.CodeUnavailable
}

// traceOperation names the span after the root fields, which come from the schema.
func traceOperation(next OperationHandler) OperationHandler {
	return func(ctx context.Context, operation *Operation) (*Result, error) {
		fields := slices.Compact(slices.Sorted(slices.Values(operation.RootFields)))
		ctx, span := tracing.Start(ctx, string(operation.Kind)+" "+strings.Join(fields, ","))
		defer span.End()
		span.Set("graphql.operation.type", string(operation.Kind))
		// The name is the one text of a caller's that a span has, so a stranger's is left out.
		if operation.Caller != nil && !operation.Caller.Buyer {
			span.Set("graphql.operation.name", shorten(withoutOrderTokens(operation.Name)))
		}
		result, err := next(ctx, operation)
		code := codeOf(result, err)
		span.Set("niaga.error.code", string(code))
		if isFault(code) {
			span.Fail(string(code))
		}
		return result, err
	}
}

func codeOf(result *Result, err error) models.Code {
	if public, known := errors.AsType[*models.Error](err); known {
		return public.Code
	}
	if err != nil {
		return models.CodeInternal
	}
	if result != nil && result.Err != nil {
		return result.Err.Code
	}
	return ""
}

func (p *Pipeline) httpSpan(name string, next http.Handler) http.Handler {
	if p.config.Tracer == nil {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, span := tracing.Start(r.Context(), name)
		defer span.End()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func (p *Pipeline) operationSpan(name string, next OperationHandler) OperationHandler {
	if p.config.Tracer == nil {
		return next
	}
	return func(ctx context.Context, operation *Operation) (*Result, error) {
		ctx, span := tracing.Start(ctx, name)
		defer span.End()
		return next(ctx, operation)
	}
}
