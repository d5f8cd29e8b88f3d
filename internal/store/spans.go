package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/tracing"
)

// maxTracedSQL is in characters. A large write sends hundreds of statements at once.
const maxTracedSQL = 4000

// spans are those of the units that one wait holds up.
type spans []tracing.Span

func (s spans) end(err error) {
	for _, span := range s {
		if err != nil {
			span.Fail("database")
		}
		span.End()
	}
}

// traceQueue starts a span for each traced unit that has statements in the queue, so that a trace shows no other write's.
// It has their text, and never their arguments.
func (t *transaction) traceQueue() (started spans) {
	for i, owner := range t.owners {
		if owner == nil || !owner.traced || slices.Index(t.owners, owner) < i {
			continue
		}
		var texts []string
		for j, statement := range t.queue {
			if t.owners[j] == owner {
				texts = append(texts, statement.Text)
			}
		}
		span := t.store.traceSQL(owner.lastAsker, "SQL")
		span.Set("db.query.text", fmt.Sprintf("%.*s", maxTracedSQL, strings.Join(texts, ";\n")))
		started = append(started, span)
	}
	return started
}

// traceCommit shows a group's commit in the trace of each write that waits for it.
func (s *Store) traceCommit(group []*write) (started spans) {
	for _, w := range group {
		if w.unit.traced {
			started = append(started, s.traceSQL(w.ctx, "COMMIT"))
		}
	}
	return started
}

func (s *Store) traceSQL(ctx context.Context, name string) tracing.Span {
	span, system := tracing.Call(ctx, name), "postgresql"
	if s.inProcess {
		system = "sqlite"
	}
	span.Set("db.system.name", system)
	return span
}
