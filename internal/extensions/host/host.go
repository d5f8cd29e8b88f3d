// Package host is what an extension's code finds in its context: which extension it is, and what it may do there.
package host

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Host describes some code of an extension.
type Host struct {
	// Place names the extension and its route or handler. Each place has its own keys for Write.
	Place string
	Store *store.Store
	// Call runs an operation of Niaga's own API. It is nil in a command that starts no server.
	Call func(ctx context.Context, operation string, variables map[string]any, result any) error
	// NoWrites is why this code may change nothing, or nil if it may.
	NoWrites error
}

// run is one call of that code.
type run struct {
	Host
	depth int
	// turn lets the code's goroutines use its transaction one at a time.
	turn           sync.Mutex
	ended, inWrite atomic.Bool
}

// maxDepth ends handlers and rules that keep setting each other off.
const maxDepth = 10

type runKey struct{}

// Begin returns the context for code that a request has reached. It is of no use after end.
func Begin(ctx context.Context, h Host) (_ context.Context, end func()) {
	return (&run{Host: h}).begin(ctx)
}

// Enter is Begin for code that other such code may have set off.
func Enter(ctx context.Context, h Host) (_ context.Context, end func(), _ error) {
	r := &run{Host: h}
	if outer, nested := ctx.Value(runKey{}).(*run); nested {
		r.depth = outer.depth + 1
	}
	if r.depth > maxDepth {
		return nil, nil, fmt.Errorf("handlers and rules have set each other off %d times over", maxDepth)
	}
	ctx, end = r.begin(ctx)
	return ctx, end, nil
}

func (r *run) begin(ctx context.Context) (context.Context, func()) {
	return context.WithValue(ctx, runKey{}, r), func() {
		r.turn.Lock() // a goroutine that the code left behind may be in the middle of a call
		defer r.turn.Unlock()
		r.ended.Store(true)
	}
}

func from(ctx context.Context) (*run, error) {
	r, entered := ctx.Value(runKey{}).(*run)
	switch caller := models.CallerFrom(ctx); {
	case !entered:
		return nil, errors.New("extension: pass the context that Niaga gave to the extension")
	case r.ended.Load():
		return nil, errors.New("extension: the function that was given this context has returned; work in the background with an AfterCommit handler")
	case caller == nil || caller.Tenant == nil:
		return nil, errors.New("extension: this request has no tenant")
	}
	return r, nil
}

// writerFrom is from for code that wants to change something.
func writerFrom(ctx context.Context) (*run, error) {
	r, err := from(ctx)
	if err != nil {
		return nil, err
	}
	return r, r.NoWrites
}

// Use runs work in the context's transaction, or in a read of its own if there is none.
func Use(ctx context.Context, work func(context.Context) error) error {
	r, err := from(ctx)
	switch {
	case err != nil:
		return err
	case !store.InTransaction(ctx):
		return r.Store.ReadAsCaller(ctx, work)
	}
	r.turn.Lock()
	defer r.turn.Unlock()
	if _, err := from(ctx); err != nil { // it may have ended during the wait
		return err
	}
	return work(ctx)
}

// MayWrite is for the work of Use. It says why that cannot change anything, if it cannot.
func MayWrite(ctx context.Context) error {
	_, err := writerFrom(ctx)
	if err == nil && !store.IsWriting(ctx) {
		return errors.New("extension: a change needs a mutation, a BeforeCommit handler or extension.Write")
	}
	return err
}

// Call runs an operation of Niaga's own API.
func Call(ctx context.Context, operation string, variables map[string]any, result any) error {
	return Use(ctx, func(ctx context.Context) error {
		call := ctx.Value(runKey{}).(*run).Call
		if call == nil {
			return errors.New("extension: Call needs a running server")
		}
		return call(ctx, operation, variables, result)
	})
}

// Now is the transaction's time while there is one, and otherwise the clock's.
func Now(ctx context.Context) models.Time {
	r, entered := ctx.Value(runKey{}).(*run)
	if !entered {
		panic("extension: pass the context that Niaga gave to the extension")
	}
	r.turn.Lock()
	defer r.turn.Unlock()
	if r.ended.Load() || !store.InTransaction(ctx) {
		return r.Store.Now()
	}
	return store.Now(ctx)
}
