package tracing_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/internal/tracing"
)

func TestWorkOutsideATraceAllocatesNothing(t *testing.T) {
	var off *tracing.Tracer
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		ctx, job := off.Job(t.Context(), "webhooks")
		ctx, wait := tracing.Start(ctx, "wait")
		for _, span := range []tracing.Span{job, wait, tracing.Call(ctx, "SQL")} {
			span.Set("key", "value")
			span.SetStatusCode(500)
			span.Fail("database")
			span.End()
		}
	}))
}
