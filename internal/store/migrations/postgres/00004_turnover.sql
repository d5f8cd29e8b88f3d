-- +goose Up
-- What a tenant's orders come to in all, which bounds every sales report.
CREATE TABLE turnovers (
    tenant_id TEXT COLLATE "C" PRIMARY KEY REFERENCES tenants,
    amount    BIGINT NOT NULL
);
CALL niaga_own_by_tenant('turnovers');

SET LOCAL niaga.tenant = '*';
INSERT INTO turnovers (tenant_id, amount)
SELECT tenant_id, LEAST(SUM(subtotal + shipping + tax), 1::BIGINT << 62) FROM orders WHERE status <> 'CANCELLED' GROUP BY tenant_id;
