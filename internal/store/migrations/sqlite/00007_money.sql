-- +goose Up
-- Money that a gateway took back in a dispute, and the same again if it was reinstated.
CREATE TABLE chargebacks (
    tenant_id   TEXT NOT NULL,
    id          TEXT NOT NULL,
    payment_id  TEXT NOT NULL,
    reference   TEXT NOT NULL,
    reinstated  INTEGER NOT NULL,
    amount      INTEGER NOT NULL CHECK (amount > 0),
    occurred_at INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, payment_id, reference, reinstated),
    FOREIGN KEY (tenant_id, payment_id) REFERENCES payments (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER chargebacks_keep_tenant BEFORE UPDATE OF tenant_id ON chargebacks BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER chargebacks_no_update BEFORE UPDATE ON chargebacks BEGIN SELECT RAISE(ABORT, 'chargebacks is append-only'); END;
CREATE TRIGGER chargebacks_no_delete BEFORE DELETE ON chargebacks BEGIN SELECT RAISE(ABORT, 'chargebacks is append-only'); END;
CREATE TRIGGER chargebacks_no_replace BEFORE INSERT ON chargebacks
    WHEN EXISTS (SELECT 1 FROM chargebacks WHERE tenant_id = NEW.tenant_id AND id = NEW.id)
    BEGIN SELECT RAISE(ABORT, 'chargebacks is append-only'); END;
CREATE INDEX chargebacks_by_time ON chargebacks (tenant_id, occurred_at);

CREATE TABLE discrepancies (
    tenant_id          TEXT NOT NULL,
    id                 TEXT NOT NULL,
    cause_key          TEXT NOT NULL,
    kind               TEXT NOT NULL,
    message            TEXT NOT NULL,
    amount             INTEGER,
    order_id           TEXT,
    payment_request_id TEXT NOT NULL,
    created_at         INTEGER NOT NULL,
    resolved_at        INTEGER,
    resolution         TEXT,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, cause_key),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id),
    FOREIGN KEY (tenant_id, payment_request_id) REFERENCES payment_requests (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER discrepancies_keep_tenant BEFORE UPDATE OF tenant_id ON discrepancies BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE INDEX discrepancies_by_order ON discrepancies (tenant_id, order_id) WHERE order_id IS NOT NULL;
CREATE INDEX discrepancies_open ON discrepancies (tenant_id, id) WHERE resolved_at IS NULL;

ALTER TABLE orders ADD COLUMN amount_charged_back INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN open_discrepancies INTEGER NOT NULL DEFAULT 0;
ALTER TABLE payment_requests ADD COLUMN return_url TEXT;
ALTER TABLE refunds ADD COLUMN gateway_id TEXT;
