package graphqlhttp

import (
	"encoding/json"
	"net/http"

	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

// Run takes a query or mutation through the operation stage on behalf of another route, and decodes
// its data. It marks a replay in the headers, and leaves the rest of the answer to that route.
// The error has been through requests.Public.
func (h *Handler) Run(w http.ResponseWriter, r *http.Request, document string, variables map[string]any, data any) *models.Error {
	text, err := json.Marshal(variables)
	if err != nil {
		return requests.Public(r.Context(), err)
	}
	ctx, operation, problems := h.prepare(r.Context(), &parameters{Query: document, Variables: text}, &effort{})
	if problems != nil {
		return publicOf(problems[0])
	}
	h.announce(ctx, operation)
	result, err := h.run(ctx, operation)
	if err != nil {
		return publicOf(presentRefusal(ctx, err))
	}
	if result.Err != nil {
		return result.Err
	}
	if err := json.Unmarshal(result.Body, &struct{ Data any }{data}); err != nil {
		return requests.Public(ctx, err)
	}
	markReplay(w, r, result)
	return nil
}
