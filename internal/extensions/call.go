package extensions

import (
	"context"

	"github.com/niaga-api/niaga/internal/access/idempotency"
	"github.com/niaga-api/niaga/internal/extensions/host"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transport/graphqlhttp"
)

// Offer lets extensions call Niaga's own API.
func (s *Set) Offer(inside *graphqlhttp.Inside) {
	s.call = func(ctx context.Context, operation string, variables map[string]any, result any) error {
		changing := false
		err := inside.Call(idempotency.LeaveToJobs(ctx), operation, variables, result, func() error {
			changing = true
			return host.MayWrite(ctx)
		})
		// Half of the mutation may be in the transaction, so it must not commit even if the error is ignored.
		if err != nil && changing && store.IsWriting(ctx) {
			store.Fail(ctx, err)
		}
		return err
	}
}
