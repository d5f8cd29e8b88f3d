package requests

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"mime"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	jsonType = "application/json"
	// GraphQLResponseType is the media type under which a request error is not a 200.
	GraphQLResponseType = "application/graphql-response+json"
	// InternalMessage stands in for an error that the caller may not see.
	InternalMessage = "internal error; the server's log has it under this request's id"
)

var statuses = map[models.Code]int{
	models.CodeUnauthorized:           http.StatusUnauthorized,
	models.CodeTimestampExpired:       http.StatusUnauthorized,
	models.CodeTenantUnauthorized:     http.StatusUnauthorized,
	models.CodeInvalidSignature:       http.StatusUnauthorized,
	models.CodeSignatureReused:        http.StatusUnauthorized,
	models.CodeSignatureRequired:      http.StatusUnauthorized,
	models.CodeForbidden:              http.StatusForbidden,
	models.CodeNotFound:               http.StatusNotFound,
	models.CodeMethodNotAllowed:       http.StatusMethodNotAllowed,
	models.CodeIdempotencyKeyConflict: http.StatusConflict,
	models.CodeIdempotencyKeyInUse:    http.StatusConflict,
	models.CodeAlreadyExists:          http.StatusConflict,
	models.CodeRequestTooLarge:        http.StatusRequestEntityTooLarge,
	models.CodeUnsupportedMediaType:   http.StatusUnsupportedMediaType,
	models.CodeRateLimited:            http.StatusTooManyRequests,
	models.CodeInternal:               http.StatusInternalServerError,
	models.CodeUnavailable:            http.StatusServiceUnavailable,
	models.CodeTimeout:                http.StatusGatewayTimeout,
}

func statusOf(code models.Code) int {
	if status, ok := statuses[code]; ok {
		return status
	}
	return http.StatusBadRequest
}

// Public returns the form of an error that a caller may see, and logs what that leaves out.
func Public(ctx context.Context, err error) *models.Error {
	public, known := errors.AsType[*models.Error](store.Explain(err))
	if !known {
		public = &models.Error{Code: models.CodeInternal, Message: InternalMessage, Cause: err}
	}
	if public.Cause != nil {
		From(ctx).Log.Error("request failed", "request_id", models.RequestIDFrom(ctx), "code", public.Code, "error", public.Cause)
	}
	return public
}

// maxMessage is in characters. A message or a field's name may quote the caller's input, which can be of any length.
const maxMessage = 500

func shortened(text string) string {
	if len(text) <= maxMessage {
		return text
	}
	return fmt.Sprintf("%.*s", maxMessage, text)
}

func message(public *models.Error) string {
	return (&models.Error{Field: shortened(public.Field), Message: shortened(public.Message)}).Error()
}

// details are an error's extensions in GraphQL, and its other members elsewhere.
func details(ctx context.Context, public *models.Error) map[string]any {
	members := map[string]any{"code": public.Code}
	for name, value := range map[string]string{"requestId": models.RequestIDFrom(ctx), "field": shortened(public.Field), "existingId": public.ExistingID, "reason": public.Reason} {
		if value != "" {
			members[name] = value
		}
	}
	if public.Details != nil {
		members["details"] = public.Details
	}
	if public.Problems != nil {
		members["problems"] = public.Problems
	}
	return members
}

// GraphQLError gives an error the shape that it has in a GraphQL response.
func GraphQLError(ctx context.Context, public *models.Error) *gqlerror.Error {
	return &gqlerror.Error{Err: public, Message: message(public), Extensions: details(ctx, public)}
}

// Fail refuses a request, in the shape of its route and with the status of the error's code.
func Fail(w http.ResponseWriter, r *http.Request, err error) {
	Refuse(w, r, Public(r.Context(), err))
}

// Refuse is Fail for an error that has been through Public.
func Refuse(w http.ResponseWriter, r *http.Request, public *models.Error) {
	RefuseWithStatus(w, r, statusOf(public.Code), public)
}

// RefuseWithStatus is Refuse with a status of the caller's choice.
func RefuseWithStatus(w http.ResponseWriter, r *http.Request, status int, public *models.Error) {
	From(r.Context()).Code = public.Code
	if public.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(public.RetryAfter.Seconds()))))
	}
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	if PolicyOf(r).Errors == GraphQL {
		WriteValue(w, r, status, map[string]gqlerror.List{"errors": {GraphQLError(r.Context(), public)}})
		return
	}
	if PolicyOf(r).Errors == Page {
		refuseWithPage(w, r, status)
		return
	}
	failure := details(r.Context(), public)
	failure["message"] = message(public)
	WriteValue(w, r, status, envelope{Error: failure})
}

type envelope struct {
	Success bool           `json:"success"`
	Data    any            `json:"data,omitempty"`
	Error   map[string]any `json:"error,omitempty"`
}

// JSON turns a function into a handler that answers in the envelope.
func JSON[T any](serve func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		data, err := serve(r)
		if err != nil {
			Fail(w, r, err)
			return
		}
		Succeed(w, r, http.StatusOK, data)
	}
}

// Succeed sends data in the envelope.
func Succeed(w http.ResponseWriter, r *http.Request, status int, data any) {
	WriteValue(w, r, status, envelope{Success: true, Data: data})
}

// WriteValue sends a value as JSON.
func WriteValue(w http.ResponseWriter, r *http.Request, status int, value any) {
	body, err := json.Marshal(value)
	if err != nil {
		panic(err) // answers are made of types that always encode
	}
	Write(w, r, status, body)
}

// Write sends JSON text.
func Write(w http.ResponseWriter, r *http.Request, status int, body []byte) {
	WriteAs(w, r, status, MediaType(r), body)
}

// sharedFor is how stale a cache's catalog may be. A checkout sees the prices and the stock as they are.
const sharedFor = "public, max-age=30"

// orderToken is the end of an order's link.
var orderToken = regexp.MustCompile(`ol_\d+_\w{26}`)

// WriteAs sends text of any type, and settles the request's bill.
func WriteAs(w http.ResponseWriter, r *http.Request, status int, mediaType string, body []byte) {
	state, header := From(r.Context()), w.Header()
	ShowCost(w, r)
	state.settle()
	state.HoldsSecret = state.HoldsSecret || orderToken.Match(body)
	header.Set("Content-Type", mediaType+"; charset=utf-8")
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	if state.Shared && state.Code == "" && status == http.StatusOK {
		header.Set("Cache-Control", sharedFor)
		// A weak tag holds for the answer whether or not it is then compressed.
		header.Set("ETag", fmt.Sprintf(`W/"%x"`, sha256.Sum224(append([]byte(mediaType), body...))))
		header.Add("Vary", "Accept")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
		return
	}
	header.Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // fails only when the caller has gone
}

// MediaType picks the newer GraphQL type when the caller likes it at least as well as plain JSON.
// That type is for a single response. Under it, Apollo's batch link would also hide the status of a refusal.
func MediaType(r *http.Request) string {
	if PolicyOf(r).Errors != GraphQL || From(r.Context()).IsBatch() {
		return jsonType
	}
	if quality := Accepts(r, GraphQLResponseType); quality > 0 && quality >= Accepts(r, jsonType) {
		return GraphQLResponseType
	}
	return jsonType
}

// Accepts returns the quality that the Accept header gives a media type by name, or 0.
func Accepts(r *http.Request, mediaType string) float64 {
	for offer := range strings.SplitSeq(r.Header.Get("Accept"), ",") {
		if offered, parameters, _ := mime.ParseMediaType(offer); offered == mediaType {
			if quality, err := strconv.ParseFloat(parameters["q"], 64); err == nil {
				return quality
			}
			return 1
		}
	}
	return 0
}
