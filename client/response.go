package client

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// Response is the server's answer to one operation.
type Response struct {
	// Data is the "data" member. It is empty or null when the operation failed.
	Data   json.RawMessage
	Errors []Error
	// Body is the whole answer, byte for byte.
	Body []byte
	// Status is the HTTP status. Business failures come with 200.
	Status int
	// Replayed means that nothing ran: this is the stored answer to an earlier
	// call with the same idempotency key.
	Replayed bool
}

// Error is one GraphQL error. Find it with [errors.As].
type Error struct {
	Message string
	// Code is stable, unlike Message: "INSUFFICIENT_STOCK", for example.
	Code string
	// Field names the bad input, if any: "input.items.1.quantity".
	Field string
	// RequestID finds the request in the server's log.
	RequestID string
}

// Error gives the code, the message and the field, as far as they are known.
func (e Error) Error() string {
	text := e.Message
	if e.Code != "" {
		text = e.Code + ": " + text
	}
	if e.Field != "" && !strings.HasPrefix(e.Message, e.Field) {
		text += " (" + e.Field + ")"
	}
	return text
}

// graphQLBody is a GraphQL response as it is on the wire.
type graphQLBody struct {
	Data   json.RawMessage `json:"data"`
	Errors []struct {
		Message    string `json:"message"`
		Extensions struct {
			Code      string `json:"code"`
			Field     string `json:"field"`
			RequestID string `json:"requestId"`
		} `json:"extensions"`
	} `json:"errors"`
}

func readResponse(answer *http.Response) (*Response, error) {
	body, err := io.ReadAll(answer.Body)
	if err != nil {
		return nil, fmt.Errorf("read the answer (HTTP %s): %w", answer.Status, err)
	}
	data, errs := parseGraphQL(body)
	succeeded := answer.StatusCode/100 == 2 && len(data) > 0 && string(data) != "null"
	if !succeeded && len(errs) == 0 {
		return nil, fmt.Errorf("the server answered HTTP %s without a GraphQL response: %.200q", answer.Status, body)
	}
	return &Response{
		Data:     data,
		Errors:   errs,
		Body:     body,
		Status:   answer.StatusCode,
		Replayed: answer.Header.Get("Idempotent-Replayed") == "true",
	}, nil
}

// parseGraphQL returns neither data nor errors for a body that is not GraphQL.
func parseGraphQL(body []byte) (json.RawMessage, []Error) {
	var wire graphQLBody
	if json.Unmarshal(body, &wire) != nil {
		return nil, nil
	}
	var errs []Error
	for _, e := range wire.Errors {
		errs = append(errs, Error{
			Message:   e.Message,
			Code:      e.Extensions.Code,
			Field:     e.Extensions.Field,
			RequestID: e.Extensions.RequestID,
		})
	}
	return wire.Data, errs
}
