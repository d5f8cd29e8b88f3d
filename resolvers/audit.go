package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
)

func (query) AuditLog(ctx context.Context, first *int, after *string, last *int, before *string, filter *audit.Filter) (*graph.AuditEntryConnection, error) {
	return audit.Entries(ctx, input.OrZero(filter), pageRequest(ctx, first, after, last, before))
}

func (query) AuditVerify(ctx context.Context, after *int64, limit *int) (*audit.Verification, error) {
	return audit.Verify(ctx, audit.VerifyOptions{After: input.OrZero(after), Limit: limit})
}
