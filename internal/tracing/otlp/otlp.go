// Package otlp sends spans to a collector. The OpenTelemetry SDK reads most of the OTEL_* variables itself.
package otlp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"strings"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"

	"github.com/niaga-api/niaga/internal/tracing"
)

// stopGrace is how long a collector that is down can delay a stop.
const stopGrace = 5 * time.Second

// Start returns a nil tracer unless a collector is named. stop sends the spans that are left.
func Start(ctx context.Context, tracesURL string, log *slog.Logger) (_ *tracing.Tracer, stop func(), _ error) {
	if base := os.Getenv("OTEL_EXPORTER_OTLP_ENDPOINT"); tracesURL == "" && base != "" {
		tracesURL = strings.TrimRight(base, "/") + "/v1/traces"
	}
	if tracesURL == "" || !wanted(log) {
		return nil, func() {}, nil
	}
	if parsed, err := url.Parse(tracesURL); err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		return nil, nil, errors.New("traces: the collector's address must be a URL, such as http://127.0.0.1:4318")
	}
	service, err := resource.New(ctx, resource.WithAttributes(attribute.String("service.name", "niaga")), resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		return nil, nil, fmt.Errorf("traces: OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	exporter, err := otlptracehttp.New(ctx, otlptracehttp.WithEndpointURL(tracesURL))
	if err != nil {
		return nil, nil, fmt.Errorf("traces: %w", err)
	}
	provider := sdk.NewTracerProvider(sdk.WithResource(service), sdk.WithBatcher(loggingExporter{exporter, log}))
	return tracing.New(provider), func() {
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopGrace)
		defer cancel()
		if err := provider.Shutdown(grace); err != nil {
			log.Warn("the last spans were not sent", "error", err)
		}
	}, nil
}

// wanted only warns of what Niaga cannot do, because a platform may set these variables for all of its programs.
func wanted(log *slog.Logger) bool {
	exporters := strings.ToLower(cmp.Or(os.Getenv("OTEL_TRACES_EXPORTER"), "otlp"))
	switch {
	case strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true"), exporters == "none":
		return false
	case !strings.Contains(exporters, "otlp"), cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL"), os.Getenv("OTEL_EXPORTER_OTLP_PROTOCOL")) == "grpc":
		log.Warn("tracing is off: Niaga exports only OTLP over HTTP; see OTEL_TRACES_EXPORTER and OTEL_EXPORTER_OTLP_PROTOCOL")
		return false
	}
	return true
}

// loggingExporter keeps failures from the SDK's global handler, whose lines are not JSON.
type loggingExporter struct {
	sdk.SpanExporter
	log *slog.Logger
}

func (e loggingExporter) ExportSpans(ctx context.Context, spans []sdk.ReadOnlySpan) error {
	if err := e.SpanExporter.ExportSpans(ctx, spans); err != nil {
		e.log.Warn("spans were not sent", "spans", len(spans), "error", err)
	}
	return nil
}
