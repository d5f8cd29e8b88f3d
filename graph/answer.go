package graph

import (
	"bytes"
	"context"
	"io"

	"github.com/99designs/gqlgen/graphql"

	"github.com/niaga-api/niaga/internal/budget"
)

// "make generate" rewrites the executor to call the two functions here, so that every byte of
// an answer is counted against the operation's budget as it is written.

// MarshalSlice takes the place of graphql.MarshalSliceConcurrently. Relations are loaded before a list is
// written, so a goroutine for each element would gain nothing. Each element becomes text at once, which
// takes far less memory than gqlgen's closures. A panic is recovered by the field that holds the list.
func MarshalSlice(ctx context.Context, length int, _ int64, _ bool, element func(context.Context, int) graphql.Marshaler) graphql.Array {
	list := make(graphql.Array, length)
	out := &answerWriter{text: &bytes.Buffer{}, budget: budget.From(ctx)}
	for i := range list {
		if list[i] = element(graphql.WithFieldContext(ctx, &graphql.FieldContext{Index: &i}), i); list[i] == graphql.Null {
			continue // gqlgen looks for this very value
		}
		if out.text.Reset(); !out.write(list[i]) {
			return nil
		}
		list[i] = countedText(bytes.Clone(out.text.Bytes()))
	}
	return list
}

// WriteAnswer takes the place of the executor's last call of MarshalGQL.
func WriteAnswer(ctx context.Context, data graphql.Marshaler, to *bytes.Buffer) {
	out := &answerWriter{text: to, budget: budget.From(ctx)}
	if out.budget.Refusal() == nil {
		to.Grow(out.budget.Spent(budget.AnswerBytes) + bytes.MinRead)
		out.write(data)
	}
}

// countedText is a part of the answer that the budget has been charged for.
type countedText []byte

func (t countedText) MarshalGQL(w io.Writer) { w.(*answerWriter).text.Write(t) }

type answerWriter struct {
	text   *bytes.Buffer
	budget *budget.Budget
	// owed is charged in steps, because gqlgen writes a few bytes at a time.
	owed int
}

const chargeStep = 4 << 10

// overBudget is the panic that ends a write, since gqlgen ignores a writer's errors.
type overBudget struct{}

// write reports whether the budget had room for all of the value.
func (w *answerWriter) write(value graphql.Marshaler) (whole bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != (overBudget{}) {
			panic(cause)
		}
	}()
	value.MarshalGQL(w)
	w.charge()
	return true
}

func (w *answerWriter) count(size int) {
	w.owed += size
	if w.owed > chargeStep {
		w.charge()
	}
}

func (w *answerWriter) charge() {
	owed := w.owed
	w.owed = 0
	if w.budget.Spend(budget.AnswerBytes, owed) != nil {
		panic(overBudget{})
	}
}

func (w *answerWriter) Write(text []byte) (int, error) {
	w.count(len(text))
	return w.text.Write(text)
}

func (w *answerWriter) WriteString(text string) (int, error) {
	w.count(len(text))
	return w.text.WriteString(text)
}
