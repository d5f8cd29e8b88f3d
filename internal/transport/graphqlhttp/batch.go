package graphqlhttp

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

// batchEntry is one query of a batch. One that cannot run has its result from the start.
type batchEntry struct {
	ctx       context.Context
	operation *middleware.Operation
	result    *middleware.Result
}

// serveBatch answers each query in its place. Together they have the limits of one query.
func (h *Handler) serveBatch(w http.ResponseWriter, r *http.Request, batch []*parameters) {
	seen, together := requests.From(r.Context()), &requests.Batch{Started: time.Now()}
	ctx, _ := budget.Start(requests.WithBatch(r.Context(), together), &budget.Query)
	entries, err := h.loadBatch(ctx, batch)
	if err != nil {
		requests.Fail(w, r, err)
		return
	}
	announceBatch(seen, together, entries)
	bodies := make([][]byte, len(entries))
	for i, entry := range entries {
		result := entry.result
		if result == nil {
			result = h.runInBatch(entry)
		}
		if result.Err != nil {
			if concernsTheCaller(result.Err.Code) {
				requests.Refuse(w, r, result.Err)
				return
			}
			seen.Code = cmp.Or(seen.Code, result.Err.Code)
		}
		bodies[i] = result.Body
	}
	body := slices.Concat([]byte("["), bytes.Join(bodies, []byte(",")), []byte("]"))
	if err := requests.Hold(ctx, len(body)); err != nil {
		requests.Fail(w, r, err)
		return
	}
	requests.Write(w, r, http.StatusOK, body)
}

// loadBatch measures every query before any runs.
func (h *Handler) loadBatch(ctx context.Context, batch []*parameters) ([]batchEntry, error) {
	entries, spent := make([]batchEntry, len(batch)), &effort{}
	for i, parameters := range batch {
		loaded, operation, problems := h.load(ctx, parameters, spent)
		switch {
		case spent.steps > maxSteps:
			return nil, tooComplex("checking the batch takes over %d steps; send its queries apart", maxSteps)
		case spent.argumentBytes > maxArgumentBytes:
			return nil, tooComplex("the arguments of the batch come to over %d bytes; send its queries apart", maxArgumentBytes)
		case problems != nil:
			entries[i].result = notRun(problems)
		case operation.Kind != middleware.Query:
			entries[i].result = notRun(gqlerror.List{requests.GraphQLError(ctx, notAQuery(operation.Kind))})
		default:
			entries[i] = batchEntry{ctx: loaded, operation: operation}
		}
	}
	return entries, requests.Hold(ctx, spent.tokens*bytesPerToken)
}

func notAQuery(kind middleware.Kind) *models.Error {
	why := "an idempotency key covers one whole request"
	if kind == middleware.Subscription {
		why = "its answer is a stream"
	}
	return models.Errorf(models.CodeBadRequest, "a %s cannot be in a batch, because %s; send it alone", kind, why).Because("NOT_IN_A_BATCH", nil)
}

// announceBatch is announce for the queries together.
func announceBatch(seen *requests.State, together *requests.Batch, entries []batchEntry) {
	var names []string
	seen.FreeOfSecrets = true
	for _, entry := range entries {
		if entry.operation == nil {
			seen.FreeOfSecrets = false
			continue
		}
		if entry.operation.Name != "" {
			names = append(names, entry.operation.Name)
		}
		seen.FreeOfSecrets = seen.FreeOfSecrets && holdsNoSecret(entry.ctx, entry.operation)
		seen.HoldsSecret = seen.HoldsSecret || entry.operation.Sensitive
		together.Cost = min(together.Cost+entry.operation.Cost, ceiling)
	}
	seen.OperationName, seen.OperationKind, seen.Bill.Expected = strings.Join(names, ","), string(middleware.Query), together.Cost
}

func (h *Handler) runInBatch(entry batchEntry) *middleware.Result {
	result, err := h.run(entry.ctx, entry.operation)
	if err != nil {
		return notRun(gqlerror.List{presentRefusal(entry.ctx, err)})
	}
	return result
}

// notRun is the answer to an operation that was refused.
func notRun(problems gqlerror.List) *middleware.Result {
	body, _ := json.Marshal(map[string]gqlerror.List{"errors": problems}) // they always encode
	return &middleware.Result{Body: body, Err: publicOf(problems[0])}
}
