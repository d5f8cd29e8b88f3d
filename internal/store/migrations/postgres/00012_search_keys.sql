-- Customers' keys, search text and the search index need Unicode and phone numbers, which SQL lacks.

-- +goose Up
-- The program works these off when it opens the database. See internal/shop/reindex.
CREATE TABLE pending_indexes (
    tenant_id TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    kind      SMALLINT NOT NULL,
    last_id   TEXT COLLATE "C" NOT NULL,
    rows_done BIGINT NOT NULL,
    rows_all  BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, kind)
);
CALL niaga_own_by_tenant('pending_indexes');

-- Row-level security applies to a migration too, and would show it no rows.
SET LOCAL niaga.tenant = '*';

DELETE FROM search_terms WHERE kind IN (1, 2, 3);
INSERT INTO pending_indexes (tenant_id, kind, last_id, rows_done, rows_all)
SELECT tenant_id, 1, '', 0, COUNT(*) FROM orders GROUP BY tenant_id
UNION ALL SELECT tenant_id, 2, '', 0, COUNT(*) FROM customers GROUP BY tenant_id
UNION ALL SELECT tenant_id, 3, '', 0, COUNT(*) FROM products GROUP BY tenant_id;

CREATE INDEX payment_requests_by_account ON payment_requests (tenant_id, va_number) WHERE va_number IS NOT NULL;
