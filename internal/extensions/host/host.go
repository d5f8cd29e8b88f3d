// Package host is what an extension's code finds in its context: which extension it is, and what it may do there.
package host

import (
	"context"
	"errors"
	"fmt"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Host serves one run of an extension's code.
type Host struct {
	Extension string
	Store     *store.Store
	// Call runs an operation of Niaga's own API. It is nil in a command that starts no server.
	Call func(ctx context.Context, operation string, variables map[string]any, result any) error
	// NoWrites is why this code may change nothing, or nil if it may.
	NoWrites error

	depth int
}

// maxDepth ends handlers and rules that keep setting each other off.
const maxDepth = 10

type hostKey struct{}

// Begin returns the context for an extension's code that a request has reached.
func Begin(ctx context.Context, h Host) context.Context { return context.WithValue(ctx, hostKey{}, &h) }

// Enter is Begin for code that another extension's may have set off.
func Enter(ctx context.Context, h Host) (context.Context, error) {
	if outer, nested := ctx.Value(hostKey{}).(*Host); nested {
		h.depth = outer.depth + 1
	}
	if h.depth > maxDepth {
		return nil, fmt.Errorf("handlers and rules have set each other off %d times over", maxDepth)
	}
	return Begin(ctx, h), nil
}

func from(ctx context.Context) (*Host, error) {
	h, entered := ctx.Value(hostKey{}).(*Host)
	switch caller := models.CallerFrom(ctx); {
	case !entered:
		return nil, errors.New("extension: pass the context that Niaga gave to the extension")
	case store.StateOf(ctx) == store.Ended:
		return nil, errors.New("extension: this context's transaction has ended; work in the background with an AfterCommit handler")
	case caller == nil || caller.Tenant == nil:
		return nil, errors.New("extension: this request has no tenant")
	}
	return h, nil
}

// Read runs work in the context's transaction, or in a read of its own if there is none.
func Read(ctx context.Context, work func(context.Context) error) error {
	h, err := from(ctx)
	switch {
	case err != nil:
		return err
	case store.StateOf(ctx) == store.Outside:
		return h.Store.ReadAsCaller(ctx, work)
	}
	return work(ctx)
}

// MayWrite says why the context cannot change anything, if it cannot.
func MayWrite(ctx context.Context) error {
	h, err := from(ctx)
	switch {
	case err != nil:
		return err
	case h.NoWrites != nil:
		return h.NoWrites
	case store.StateOf(ctx) != store.Writing:
		return errors.New("extension: a change needs a mutation, a BeforeCommit handler or extension.Write")
	}
	return nil
}

// Call runs an operation of Niaga's own API.
func Call(ctx context.Context, operation string, variables map[string]any, result any) error {
	return Read(ctx, func(ctx context.Context) error {
		h, err := from(ctx)
		switch {
		case err != nil:
			return err
		case h.Call == nil:
			return errors.New("extension: Call needs a running server")
		}
		return h.Call(ctx, operation, variables, result)
	})
}

// Now is the transaction's time, if there is one.
func Now(ctx context.Context) models.Time {
	h, entered := ctx.Value(hostKey{}).(*Host)
	if state := store.StateOf(ctx); entered && (state == store.Outside || state == store.Ended) {
		return h.Store.Now()
	}
	return store.Now(ctx)
}
