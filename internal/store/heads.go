package store

import (
	"context"

	"github.com/niaga-api/niaga/models"
)

// Heads is where a tenant's books stand. A transaction reads them once, and nobody else can move
// them while it has the lock. Code that queues a change to one of them also changes it here.
type Heads struct {
	OrderNumber int
	Turnover    models.Money
	// ClosedUntil is the first instant at which the books are open.
	ClosedUntil   models.Time
	AuditSequence int64
	AuditHash     string
	// Events counts all of them, and CatalogEvents those that go only to whoever names them.
	Events, CatalogEvents int64
	// Subscribers has a line for each active webhook endpoint: its id, a space, and its types of event as JSON.
	Subscribers string

	lastStamp models.Time
	loaded    bool
}

var selectHeads = MustSQL(`SELECT
	(SELECT number FROM orders WHERE tenant_id = $1 ORDER BY number DESC LIMIT 1),
	(SELECT amount FROM turnovers WHERE tenant_id = $1),
	(SELECT closed_until FROM closings WHERE tenant_id = $1 ORDER BY closed_until DESC LIMIT 1),
	(SELECT sequence FROM audit_entries WHERE tenant_id = $1 ORDER BY sequence DESC LIMIT 1),
	(SELECT hash FROM audit_entries WHERE tenant_id = $1 ORDER BY sequence DESC LIMIT 1),
	(SELECT sequence FROM events WHERE tenant_id = $1 ORDER BY sequence DESC LIMIT 1),
	(SELECT catalog_count FROM events WHERE tenant_id = $1 ORDER BY sequence DESC LIMIT 1),
	(SELECT string_agg(id || ' ' || event_types, $2) FROM webhook_endpoints WHERE tenant_id = $1 AND active),
	(` + selectLastStamp() + `)`)

// ExpectHeads asks for the heads along with whatever is sent next.
func ExpectHeads(ctx context.Context) {
	h := handleFrom(ctx)
	if h.tenantID == NoTenant || h.heads[h.tenantID] != nil {
		return
	}
	if h.heads == nil {
		h.heads = map[string]*Heads{}
	}
	heads := &Heads{}
	h.heads[h.tenantID] = heads
	selectHeads.bind(ctx, []any{"\n"}).each(func(row Row) error {
		heads.loaded = true
		h.fail(row.Scan(&heads.OrderNumber, &heads.Turnover, &heads.ClosedUntil, &heads.AuditSequence, &heads.AuditHash,
			&heads.Events, &heads.CatalogEvents, &heads.Subscribers, &heads.lastStamp))
		return nil
	})
}

// TenantHeads returns the heads of a write's tenant.
func TenantHeads(ctx context.Context) (*Heads, error) {
	h := handleFrom(ctx)
	if h.tenantID == NoTenant {
		return nil, errNeedsTenant
	}
	for {
		ExpectHeads(ctx)
		// An earlier write of the group that may still fail would take its part of the heads with it.
		if heads := h.heads[h.tenantID]; heads != nil && heads.loaded && !h.unconfirmed {
			return heads, h.err()
		}
		if err := h.flush(); err != nil {
			return nil, err
		}
	}
}

// ForgetHeads has them read again, after a change that was not made to them too.
func ForgetHeads(ctx context.Context) {
	h := handleFrom(ctx)
	delete(h.heads, h.tenantID)
}
