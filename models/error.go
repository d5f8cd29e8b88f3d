// Package models holds Niaga's entities and the rules about them that need no I/O.
package models

import (
	"errors"
	"fmt"
	"time"
)

// Code tells a program what went wrong. Codes are added, never renamed.
type Code string

// The codes that docs/errors.md describes.
const (
	CodeUnauthorized       Code = "UNAUTHORIZED"
	CodeTimestampExpired   Code = "TIMESTAMP_EXPIRED"
	CodeTenantUnauthorized Code = "TENANT_UNAUTHORIZED"
	CodeInvalidSignature   Code = "INVALID_SIGNATURE"
	CodeSignatureReused    Code = "SIGNATURE_REUSED"
	CodeSignatureRequired  Code = "SIGNATURE_REQUIRED"

	CodeIdempotencyKeyRequired Code = "IDEMPOTENCY_KEY_REQUIRED"
	CodeIdempotencyKeyConflict Code = "IDEMPOTENCY_KEY_CONFLICT"
	CodeIdempotencyKeyInUse    Code = "IDEMPOTENCY_KEY_IN_USE"

	CodeBadRequest           Code = "BAD_REQUEST"
	CodeMethodNotAllowed     Code = "METHOD_NOT_ALLOWED"
	CodeUnsupportedMediaType Code = "UNSUPPORTED_MEDIA_TYPE"
	CodeRequestTooLarge      Code = "REQUEST_TOO_LARGE"
	CodeRateLimited          Code = "RATE_LIMITED"
	CodeUnavailable          Code = "UNAVAILABLE"

	CodeParseFailed      Code = "GRAPHQL_PARSE_FAILED"
	CodeValidationFailed Code = "GRAPHQL_VALIDATION_FAILED"
	CodeQueryTooComplex  Code = "QUERY_TOO_COMPLEX"

	CodePersistedQueryNotFound Code = "PERSISTED_QUERY_NOT_FOUND"

	CodeForbidden         Code = "FORBIDDEN"
	CodeNotFound          Code = "NOT_FOUND"
	CodeInvalidInput      Code = "INVALID_INPUT"
	CodeAlreadyExists     Code = "ALREADY_EXISTS"
	CodeInsufficientStock Code = "INSUFFICIENT_STOCK"
	CodeInvalidTransition Code = "INVALID_TRANSITION"
	CodeInvalidChannel    Code = "INVALID_CHANNEL"
	CodeInvalidVoucher    Code = "INVALID_VOUCHER"
	CodePriceChanged      Code = "PRICE_CHANGED"
	CodeGatewayRefused    Code = "GATEWAY_REFUSED"
	CodeTimeout           Code = "TIMEOUT"
	CodeInternal          Code = "INTERNAL"
)

// Error is a failure that the caller may see. Any other error is logged and shown as INTERNAL.
type Error struct {
	Code    Code
	Message string
	// Field is the dotted path of the input at fault, such as "input.items.1.quantity".
	Field string
	// ExistingID names the entity behind an ALREADY_EXISTS.
	ExistingID string
	// Reason names the rule that was broken, more finely than Code, and Details has the values that Message quotes.
	// With them a program can word the error in its reader's language.
	Reason  string
	Details Details
	// Problems are what is wrong with an imported file.
	Problems []*ImportProblem
	// RetryAfter becomes the Retry-After header when it is positive.
	RetryAfter time.Duration
	// Cause is for the log and never reaches the caller.
	Cause error
}

// Details are an error's values by name. docs/errors.md says which names hold money and times.
type Details map[string]any

// ImportProblem is something wrong with one line of a file.
type ImportProblem struct {
	Line    int     `json:"line"`
	Column  *string `json:"column"`
	Message string  `json:"message"`
	Reason  *string `json:"reason,omitempty"`
	Details *JSON   `json:"details,omitempty"`
}

func (p *ImportProblem) String() string {
	if p.Column == nil {
		return fmt.Sprintf("line %d: %s", p.Line, p.Message)
	}
	return fmt.Sprintf("line %d, column %s: %s", p.Line, *p.Column, p.Message)
}

// Errorf returns an error whose message is safe to show to the caller.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalid returns an INVALID_INPUT error about one field.
func Invalid(field, format string, args ...any) *Error {
	return Errorf(CodeInvalidInput, format, args...).At(field)
}

// NotFound does not repeat the id, so another tenant's id and an unknown one get the same answer.
func NotFound(field, noun string) *Error {
	return Errorf(CodeNotFound, "no such %s", noun).At(field)
}

// AlreadyExists names the entity that holds a unique value.
func AlreadyExists(field, existingID, format string, args ...any) *Error {
	err := Errorf(CodeAlreadyExists, format, args...).At(field)
	err.ExistingID = existingID
	return err
}

// Unavailable tells the caller to send the same request again.
func Unavailable(reason string, cause error) *Error {
	err := Errorf(CodeUnavailable, "%s; retry with the same idempotency key", reason)
	err.RetryAfter, err.Cause = time.Second, cause
	return err
}

// At returns a copy of the error that is about the given field.
func (e *Error) At(field string) *Error {
	located := *e
	located.Field = field
	return &located
}

// Because returns a copy of the error that has a reason. The details may be nil.
func (e *Error) Because(reason string, details Details) *Error {
	explained := *e
	explained.Reason, explained.Details = reason, details
	return &explained
}

func (e *Error) Error() string {
	if e.Field == "" {
		return e.Message
	}
	return e.Field + ": " + e.Message
}

func (e *Error) Unwrap() error { return e.Cause }

// Within puts the field of an input error under a parent, as "name" under "customer".
func Within(parent string, err error) error {
	if known, ok := errors.AsType[*Error](err); ok && known.Field != "" {
		return known.At(parent + "." + known.Field)
	}
	return err
}
