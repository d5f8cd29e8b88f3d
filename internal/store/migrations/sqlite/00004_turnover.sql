-- +goose Up
-- What a tenant's orders come to in all, which bounds every sales report.
CREATE TABLE turnovers (
    tenant_id TEXT PRIMARY KEY REFERENCES tenants,
    amount    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TRIGGER turnovers_keep_tenant BEFORE UPDATE OF tenant_id ON turnovers BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

INSERT INTO turnovers (tenant_id, amount)
SELECT tenant_id, CAST(MIN(TOTAL(subtotal + shipping + tax), 1 << 62) AS INTEGER) FROM orders WHERE status <> 'CANCELLED' GROUP BY tenant_id;
