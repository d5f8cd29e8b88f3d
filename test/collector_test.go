package test

import (
	"encoding/hex"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	otlp "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// collector takes OTLP over HTTP. Stop the server before reading it, which sends the last spans.
type collector struct {
	*apitest.Receiver
	t *testing.T
}

func newCollector(t *testing.T) collector { return collector{apitest.NewReceiver(t), t} }

func (c collector) config() apitest.Config {
	return apitest.Config{Flags: []string{"--traces-url=" + c.URL + "/v1/traces"}}
}

// span has its resource's attributes among its own.
type span struct {
	name, trace, id, parent string
	attributes              map[string]string
	failed                  bool
}

type spanList []span

func (c collector) spans() (all spanList) {
	for _, export := range c.Received() {
		var data otlp.TracesData
		require.NoError(c.t, proto.Unmarshal([]byte(export.Body), &data))
		for _, resource := range data.ResourceSpans {
			for _, scope := range resource.ScopeSpans {
				for _, sent := range scope.Spans {
					attributes := map[string]string{}
					for _, pair := range slices.Concat(resource.Resource.Attributes, sent.Attributes) {
						if attributes[pair.Key] = pair.Value.GetStringValue(); pair.Value.GetIntValue() != 0 {
							attributes[pair.Key] = strconv.FormatInt(pair.Value.GetIntValue(), 10)
						}
					}
					all = append(all, span{
						sent.Name, hex.EncodeToString(sent.TraceId), hex.EncodeToString(sent.SpanId), hex.EncodeToString(sent.ParentSpanId),
						attributes, sent.Status.GetCode() == otlp.Status_STATUS_CODE_ERROR,
					})
				}
			}
		}
	}
	return all
}

func (l spanList) where(wanted func(span) bool) spanList {
	return slices.DeleteFunc(slices.Clone(l), func(s span) bool { return !wanted(s) })
}

func (l spanList) named(name string) spanList {
	return l.where(func(s span) bool { return s.name == name })
}

// of returns the span of an answer's request, and its whole trace.
func (l spanList) of(t *testing.T, answer *apitest.Answer) (request span, trace spanList) {
	t.Helper()
	found := l.where(func(s span) bool { return s.attributes["niaga.request.id"] == answer.Header.Get("X-Request-Id") })
	require.Len(t, found, 1)
	return found[0], l.where(func(s span) bool { return s.trace == found[0].trace })
}

// path returns the names from the root down to a span.
func (l spanList) path(to span) []string {
	if parents := l.where(func(s span) bool { return s.id == to.parent }); len(parents) > 0 {
		return append(l.path(parents[0]), to.name)
	}
	return []string{to.name}
}
