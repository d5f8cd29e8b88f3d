//go:build !unix

package sqlite

import "context"

// LockStart has no lock here. Of two processes that migrate at once, one fails and can be run again.
func LockStart(context.Context, string) (unlock func()) { return func() {} }
