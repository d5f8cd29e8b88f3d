// Package exports streams lists as files, and serves an order's papers.
package exports

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transfer/papers"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

const (
	// startCost is charged to the rate limit once for each export.
	startCost   = 2000
	pageTimeout = time.Minute
)

// export is one file. It needs the role of its query, a root field of the schema.
type export struct {
	query, contentType string
	// parameters are those that its URL may have, besides "tenant".
	parameters []string
	// writePage writes the rows after a cursor, and the header if that is nil. It returns nil after the last page.
	writePage func(ctx context.Context, to io.Writer, parameters url.Values, after *string) (next *string, err error)
}

func (e export) describe(header http.Header, name string) {
	disposition := "attachment"
	if e.contentType == htmlType {
		disposition = "inline"
		header.Set("Content-Security-Policy", papers.ContentSecurityPolicy)
	}
	header.Set("Content-Type", e.contentType)
	header.Set("Content-Disposition", disposition+`; filename="`+name+`"`)
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
}

// Handler answers /exports/{file}.
type Handler struct {
	store  *store.Store
	schema *ast.Schema
	admit  middleware.OperationHandler
}

// New returns a handler whose exports pass the pipeline's operation stage as their queries would.
func New(database *store.Store, schema *ast.Schema, pipeline *middleware.Pipeline) *Handler {
	admit := pipeline.WrapOperation(func(context.Context, *middleware.Operation) (*middleware.Result, error) {
		return &middleware.Result{}, nil
	})
	return &Handler{database, schema, admit}
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	started, err := h.stream(w, r)
	if err != nil && !started {
		requests.Fail(w, r, err)
	} else if err != nil {
		// Only a broken connection tells the caller that half a file is not the whole.
		if r.Context().Err() == nil {
			requests.From(r.Context()).Code = requests.Public(r.Context(), err).Code
		}
		panic(http.ErrAbortHandler)
	}
}

// stream reads each page in a transaction of its own, so that a slow reader holds no connection or snapshot.
func (h *Handler) stream(w http.ResponseWriter, r *http.Request) (started bool, err error) {
	ctx, name := r.Context(), r.PathValue("file")
	file, known := files[name]
	if !known {
		return false, models.NotFound("", "export")
	}
	parameters, err := checkParameters(r.URL.RawQuery, file.parameters)
	if err := cmp.Or(err, requests.Admit(ctx)); err != nil {
		return false, err
	}
	first := models.CallerFrom(ctx)
	if _, err := h.admit(ctx, &middleware.Operation{Kind: middleware.Query, RootFields: []string{file.query}, Cost: startCost, Depth: 1, Caller: first}); err != nil {
		return false, err
	}
	role := graph.RoleOf(h.schema.Query.Fields.ForName(file.query))
	bill := &requests.From(ctx).Bill
	for after := (*string)(nil); !started || after != nil; started = true {
		var page bytes.Buffer
		caller, err := requests.From(ctx).Reauthenticate(ctx)
		if err != nil {
			return started, err
		}
		if err := caller.Require(role); err != nil {
			return started, err
		}
		err = requests.Part(ctx, func() error {
			// Should the credential now select another tenant, the cursor is refused there.
			return h.store.ReadAsCaller(models.WithCaller(ctx, caller), func(ctx context.Context) (err error) {
				defer bill.AddTime(time.Now())
				after, err = file.writePage(ctx, &page, parameters, after)
				bill.AddBytes(page.Len())
				return err
			})
		})
		if err := cmp.Or(err, requests.Hold(ctx, page.Len())); err != nil {
			return started, err
		}
		if !started {
			file.describe(w.Header(), name)
		}
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(pageTimeout)) // fails only behind a plugin that hides the connection
		if _, err := page.WriteTo(w); err != nil {
			return true, err
		}
		bill.Prepaid = 0 // startCost was for the first page
	}
	return true, nil
}
