//go:build !unix

package store

import "context"

// lockStart has no lock here. Of two processes that migrate at once, one fails and can be run again.
func lockStart(context.Context, string) (unlock func()) { return func() {} }
