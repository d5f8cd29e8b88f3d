-- Customers' keys, search text and the search index need Unicode and phone numbers, which SQL lacks.

-- +goose Up
-- The program works these off when it opens the database. See internal/shop/reindex.
CREATE TABLE pending_indexes (
    tenant_id TEXT NOT NULL REFERENCES tenants,
    kind      INTEGER NOT NULL,
    last_id   TEXT NOT NULL,
    rows_done INTEGER NOT NULL,
    rows_all  INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, kind)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER pending_indexes_keep_tenant BEFORE UPDATE OF tenant_id ON pending_indexes BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

DELETE FROM search_terms WHERE kind IN (1, 2, 3);
INSERT INTO pending_indexes (tenant_id, kind, last_id, rows_done, rows_all)
SELECT tenant_id, 1, '', 0, COUNT(*) FROM orders GROUP BY tenant_id
UNION ALL SELECT tenant_id, 2, '', 0, COUNT(*) FROM customers GROUP BY tenant_id
UNION ALL SELECT tenant_id, 3, '', 0, COUNT(*) FROM products GROUP BY tenant_id;

CREATE INDEX payment_requests_by_account ON payment_requests (tenant_id, va_number) WHERE va_number IS NOT NULL;
