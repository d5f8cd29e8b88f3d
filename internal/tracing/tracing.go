// Package tracing makes OpenTelemetry spans. A span's context carries its tracer, so there is no global one,
// and work outside a sampled trace allocates nothing.
//
// Spans leave the server. Give them only text that Niaga wrote, and ids: never a value that a caller sent,
// or an error's message, which may quote one.
package tracing

import (
	"context"
	"net/http"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
)

const scope = "github.com/niaga-api/niaga"

// Tracer starts traces. It is nil while tracing is off.
type Tracer struct{ tracer trace.Tracer }

// New returns a tracer whose spans go to the provider.
func New(provider trace.TracerProvider) *Tracer { return &Tracer{provider.Tracer(scope)} }

// Request starts a request's span, in the caller's trace if it names one. It ignores tracestate, which is free text.
func (t *Tracer) Request(r *http.Request, name string) (context.Context, Span) {
	ctx := propagation.TraceContext{}.Extract(r.Context(), propagation.MapCarrier{"traceparent": r.Header.Get("Traceparent")})
	ctx, span := t.tracer.Start(ctx, name, trace.WithSpanKind(trace.SpanKindServer))
	return ctx, Span{span}
}

// Job starts a trace for background work.
func (t *Tracer) Job(ctx context.Context, kind string) (context.Context, Span) {
	if t == nil {
		return ctx, Span{}
	}
	ctx, span := t.tracer.Start(ctx, "job "+kind)
	return ctx, Span{span}
}

// On reports whether the work under the context is traced.
func On(ctx context.Context) bool { return trace.SpanContextFromContext(ctx).IsSampled() }

// Off ends the tracing of the work under the context.
func Off(ctx context.Context) context.Context {
	return trace.ContextWithSpanContext(ctx, trace.SpanContext{})
}

// Start begins a span inside the context's.
func Start(ctx context.Context, name string) (context.Context, Span) {
	return start(ctx, name, trace.SpanKindInternal)
}

// Call is Start for a wait on a database or on another server.
func Call(ctx context.Context, name string) Span {
	_, span := start(ctx, name, trace.SpanKindClient)
	return span
}

func start(ctx context.Context, name string, kind trace.SpanKind) (context.Context, Span) {
	if !On(ctx) {
		return ctx, Span{}
	}
	ctx, span := trace.SpanFromContext(ctx).TracerProvider().Tracer(scope).Start(ctx, name, trace.WithSpanKind(kind))
	return ctx, Span{span}
}

// Span does nothing if it is the zero value.
type Span struct{ span trace.Span }

// Set adds an attribute, unless the value is empty.
func (s Span) Set(key, value string) {
	if s.span != nil && value != "" {
		s.span.SetAttributes(attribute.String(key, value))
	}
}

// SetStatusCode adds the status of an HTTP answer.
func (s Span) SetStatusCode(status int) {
	if s.span != nil {
		s.span.SetAttributes(attribute.Int("http.response.status_code", status))
	}
}

// Fail marks the span with a kind of error.
func (s Span) Fail(kind string) {
	if s.span != nil {
		s.span.SetStatus(codes.Error, "")
		s.Set("error.type", kind)
	}
}

// End may be called more than once. Deferring the library's own End would put a panic's text in the span.
func (s Span) End() {
	if s.span != nil {
		s.span.End()
	}
}
