package graphqlhttp

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/tracing"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

// A stream follows the tenant's audit log, which every replica can read and no reader can hold up.
// For each entry it runs the subscription afresh, in a read of its own and as the caller is by then.

const (
	eventStreamType = "text/event-stream"
	lastMessage     = "event: next\ndata: %s\n\nevent: complete\ndata:\n\n"
	// idleCheck is how often a quiet stream checks its credential, and shows proxies that it is alive.
	idleCheck = 3 * time.Second
	// streamWriteTimeout drops a reader that has stopped reading.
	streamWriteTimeout = 15 * time.Second
)

// wantsOnlyAStream is false for clients such as urql, which offer the type with every query.
func wantsOnlyAStream(r *http.Request) bool {
	return requests.Accepts(r, eventStreamType) > 0 && requests.Accepts(r, "application/json") == 0 && requests.Accepts(r, requests.GraphQLResponseType) == 0
}

func checkTransport(r *http.Request, kind middleware.Kind) error {
	if kind == middleware.Subscription && requests.Accepts(r, eventStreamType) == 0 {
		return models.Errorf(models.CodeBadRequest, "a subscription needs the header Accept: %s", eventStreamType)
	}
	// Validation misses two aliases of one field, and a field that is skipped.
	if kind == middleware.Subscription && len(rootFields(graphql.GetOperationContext(r.Context()))) != 1 {
		return models.Errorf(models.CodeBadRequest, "a subscription must select exactly one field")
	}
	// A stream's client connects again by itself, and could so run a mutation twice under two idempotency keys.
	if kind == middleware.Mutation && wantsOnlyAStream(r) {
		return models.Errorf(models.CodeBadRequest, "%s does not carry mutations; accept application/json", eventStreamType)
	}
	return nil
}

// writeAsStream answers with one message. graphql-sse's client retries on any status but 200 and hides the body,
// so only an error that a retry may clear gets a status.
func writeAsStream(w http.ResponseWriter, r *http.Request, result *middleware.Result) {
	if err := result.Err; err != nil && (concernsTheCaller(err.Code) || err.Code == models.CodeInternal || err.Code == models.CodeTimeout) {
		requests.Refuse(w, r, err)
		return
	}
	requests.WriteAs(w, r, http.StatusOK, eventStreamType, fmt.Appendf(nil, lastMessage, result.Body))
}

type stream struct {
	*Handler
	w        http.ResponseWriter
	follower *audit.Follower
}

// serveStream takes over once the subscription has passed the pipeline.
func (h *Handler) serveStream(w http.ResponseWriter, r *http.Request) {
	// A stream may last for days, and its trace would grow all the while.
	ctx := tracing.Off(r.Context())
	follower, err := h.feed.Follow(ctx, models.CallerFrom(ctx).TenantID())
	if err != nil {
		requests.Fail(w, r, err)
		return
	}
	defer follower.Close()
	w.Header().Set("Content-Type", eventStreamType+"; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no")
	requests.ShowCost(w, r)

	s := stream{h, w, follower}
	if err := s.follow(ctx); err != nil && ctx.Err() == nil {
		// After a passing fault the stream just ends, without "complete", so that the client connects again.
		public := requests.Public(ctx, err)
		if requests.From(ctx).Code = public.Code; public.Code != models.CodeUnavailable {
			body, _ := json.Marshal(graphql.Response{Errors: gqlerror.List{requests.GraphQLError(ctx, public)}}) // it always encodes
			s.write(lastMessage, body)
		}
	}
}

func (s stream) follow(ctx context.Context) error {
	keptAlive := time.Now()
	for connected := s.write(":\n\n"); connected; {
		entries, open, err := s.follower.Next(ctx, idleCheck)
		if err != nil || !open {
			return err
		}
		// After the entries were read, so that none made since a revocation is ever sent.
		caller, err := requests.From(ctx).Reauthenticate(ctx)
		if err != nil {
			return err
		}
		if caller.TenantID() != models.CallerFrom(ctx).TenantID() {
			return models.Errorf(models.CodeTenantUnauthorized, "this credential no longer selects the stream's tenant")
		}
		for _, entry := range entries {
			var result *middleware.Result
			err := requests.Part(ctx, func() (err error) {
				result, err = s.execute(audit.WithChange(models.WithCaller(ctx, caller), entry), &middleware.Operation{Kind: middleware.Subscription, Caller: caller})
				return err
			})
			if err != nil {
				return err
			}
			if result.Err != nil {
				return result.Err
			}
			if result.Body != nil && !s.write("event: next\ndata: %s\n\n", result.Body) {
				return nil
			}
		}
		requests.From(ctx).Release()
		// Whatever the entries were: a busy tenant may have none for this stream.
		if time.Since(keptAlive) >= idleCheck {
			connected, keptAlive = s.write(":\n\n"), time.Now()
		}
	}
	return nil
}

// write reports whether the reader is still there.
func (s stream) write(format string, args ...any) bool {
	controller := http.NewResponseController(s.w)
	_ = controller.SetWriteDeadline(time.Now().Add(streamWriteTimeout)) // fails only behind a plugin that hides the connection
	_, err := fmt.Fprintf(s.w, format, args...)
	return err == nil && controller.Flush() == nil
}
