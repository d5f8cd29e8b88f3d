// Package conversions serves the route that turns a file of any layout into batches for an import. It changes nothing.
package conversions

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"time"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/store/turns"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

// Pattern is the route. Its last part is one of Kinds.
const Pattern = "POST /imports/{kind}"

// Policy allows a file of 100 MB, which goes to disk as it arrives.
var Policy = requests.Policy{Name: "imports", Callers: requests.Staff, MaxBody: 100 << 20, Upload: true, Errors: requests.Envelope}

const (
	// startCost is charged to the rate limit before the file is read.
	startCost = 1000
	// transferTimeout is for the upload, and again for the answer.
	transferTimeout   = 10 * time.Minute
	conversionTimeout = 3 * time.Minute
	convertedAtOnce   = 2
)

// Handler answers with lines of JSON: a spreadsheets.Conversion, and then each of its batches.
type Handler struct {
	schema *ast.Schema
	admit  middleware.OperationHandler
	clock  func() time.Time
	files  *files
	// converting has a tenant convert one file at a time. Charging the rate limit for the time
	// instead would refuse the shop's orders after a long file.
	converting *turns.Queue[struct{}]
}

// New returns a handler whose requests pass the pipeline's operation stage as the kind's preview would.
func New(schema *ast.Schema, pipeline *middleware.Pipeline, clock func() time.Time) *Handler {
	nothingMore := func(context.Context, *middleware.Operation) (*middleware.Result, error) {
		return &middleware.Result{}, nil
	}
	return &Handler{schema, pipeline.WrapOperation(nothingMore), clock, &files{byTenant: map[string]int{}}, turns.New[struct{}](convertedAtOnce, 1)}
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := h.serve(w, r); err != nil {
		requests.Fail(w, r, err)
	}
}

func (h *Handler) serve(w http.ResponseWriter, r *http.Request) error {
	ctx, caller := r.Context(), models.CallerFrom(r.Context())
	kind, err := h.allowedKind(ctx, r.PathValue("kind"))
	if err != nil {
		return err
	}
	format, err := formatIn(r.URL.RawQuery, caller.Tenant)
	if err != nil {
		return err
	}
	leave, err := h.files.enter(caller.Tenant.ID)
	if err != nil {
		return err
	}
	defer leave()

	// These fail only behind a plugin that hides the connection.
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Now().Add(transferTimeout))
	_ = connection.SetWriteDeadline(time.Now().Add(2*transferTimeout + conversionTimeout))
	format.Now = h.clock()
	file, err := spreadsheets.Receive(r.Body)
	if _, isDisk := errors.AsType[*fs.PathError](err); isDisk {
		return err
	} else if err != nil {
		return requests.BodyError(err)
	}
	defer file.Close()
	_ = connection.SetReadDeadline(time.Time{})
	if err := h.convert(ctx, caller.Tenant.ID, file, kind, format); err != nil {
		return err
	}
	requests.Charge(ctx, 0)
	w.Header().Set("Content-Type", "application/x-ndjson")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	// A caller that gets fewer batches than the first line counts knows that the answer was cut off.
	if json.NewEncoder(w).Encode(file) == nil {
		_, _ = io.Copy(w, file.BatchLines())
	}
	return nil
}

func (h *Handler) allowedKind(ctx context.Context, name string) (spreadsheets.Kind, error) {
	kind, known := KindNamed(name)
	if !known {
		return kind, models.NotFound("", "kind of import")
	}
	caller, query := models.CallerFrom(ctx), kind.Name+"ImportPreview"
	if _, err := h.admit(ctx, &middleware.Operation{Kind: middleware.Query, RootFields: []string{query}, Cost: startCost, Depth: 1, Caller: caller}); err != nil {
		return kind, err
	}
	if err := caller.Require(graph.RoleOf(h.schema.Query.Fields.ForName(query))); err != nil {
		return kind, err
	}
	return kind, requests.Admit(ctx)
}

// convert takes its turn only once the file is here, so that a slow upload keeps nobody waiting.
func (h *Handler) convert(ctx context.Context, tenantID string, file *spreadsheets.Conversion, kind spreadsheets.Kind, format spreadsheets.Format) error {
	ctx, cancel := context.WithTimeout(ctx, conversionTimeout)
	defer cancel()
	turn, err := h.converting.Wait(ctx, tenantID, struct{}{})
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	defer turn.End()
	return file.Convert(ctx, kind, format)
}

func formatIn(query string, tenant *models.Tenant) (format spreadsheets.Format, err error) {
	parameters, err := url.ParseQuery(query)
	if err != nil {
		return format, models.Errorf(models.CodeBadRequest, "the URL's parameters cannot be read")
	}
	for name, values := range parameters {
		switch value := values[0]; {
		case name == "tenant", value == "":
		case name == "map":
			format.Map = values
		case name == "sheet":
			format.Sheet = value
		case name == "encoding":
			format.Encoding = value
		case name == "decimalMark" && (value == string(spreadsheets.Point) || value == string(spreadsheets.Comma)):
			format.DecimalMark = new(spreadsheets.DecimalMark(value))
		case name == "dateOrder" && (value == string(spreadsheets.DayFirst) || value == string(spreadsheets.MonthFirst)):
			format.DateOrder = new(spreadsheets.DateOrder(value))
		default:
			return format, models.Invalid(name, "the parameters are map, sheet, encoding, decimalMark (POINT or COMMA) and dateOrder (DAY_FIRST or MONTH_FIRST)")
		}
	}
	format.Currency = tenant.Currency
	format.Zone, err = time.LoadLocation(tenant.TimeZone)
	return format, err
}
