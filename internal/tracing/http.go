package tracing

import (
	"net/http"
	"strconv"
)

// GatewayTransport is http.DefaultTransport with a span for each call. The span leaves out the path,
// and the call carries no traceparent, since a gateway is outside the operator's traces.
type GatewayTransport struct{}

// RoundTrip ends the span when the answer's headers have come.
func (GatewayTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	span := Call(request.Context(), "gateway")
	defer span.End()
	span.Set("http.request.method", request.Method)
	span.Set("server.address", request.URL.Hostname())
	response, err := http.DefaultTransport.RoundTrip(request)
	span.SetAnswer(response, err)
	return response, err
}

// SetAnswer adds the outcome of an HTTP call.
func (s Span) SetAnswer(response *http.Response, err error) {
	if err != nil {
		s.Fail("no_answer")
		return
	}
	s.SetStatusCode(response.StatusCode)
	if response.StatusCode >= http.StatusMultipleChoices {
		s.Fail(strconv.Itoa(response.StatusCode))
	}
}
