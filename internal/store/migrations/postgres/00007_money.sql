-- +goose Up
-- Money that a gateway took back in a dispute, and the same again if it was reinstated.
CREATE TABLE chargebacks (
    tenant_id   TEXT COLLATE "C" NOT NULL,
    id          TEXT COLLATE "C" NOT NULL,
    payment_id  TEXT COLLATE "C" NOT NULL,
    reference   TEXT COLLATE "C" NOT NULL,
    reinstated  BOOLEAN NOT NULL,
    amount      BIGINT NOT NULL CHECK (amount > 0),
    occurred_at BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, payment_id, reference, reinstated),
    FOREIGN KEY (tenant_id, payment_id) REFERENCES payments (tenant_id, id)
);
CALL niaga_own_by_tenant('chargebacks');
CALL niaga_append_only('chargebacks');
CREATE INDEX chargebacks_by_time ON chargebacks (tenant_id, occurred_at);

CREATE TABLE discrepancies (
    tenant_id          TEXT COLLATE "C" NOT NULL,
    id                 TEXT COLLATE "C" NOT NULL,
    cause_key          TEXT COLLATE "C" NOT NULL,
    kind               TEXT COLLATE "C" NOT NULL,
    message            TEXT COLLATE "C" NOT NULL,
    amount             BIGINT,
    order_id           TEXT COLLATE "C",
    payment_request_id TEXT COLLATE "C" NOT NULL,
    created_at         BIGINT NOT NULL,
    resolved_at        BIGINT,
    resolution         TEXT COLLATE "C",
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, cause_key),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id),
    FOREIGN KEY (tenant_id, payment_request_id) REFERENCES payment_requests (tenant_id, id)
);
CALL niaga_own_by_tenant('discrepancies');
CREATE INDEX discrepancies_by_order ON discrepancies (tenant_id, order_id) WHERE order_id IS NOT NULL;
CREATE INDEX discrepancies_open ON discrepancies (tenant_id, id) WHERE resolved_at IS NULL;

ALTER TABLE orders ADD COLUMN amount_charged_back BIGINT NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN open_discrepancies BIGINT NOT NULL DEFAULT 0;
ALTER TABLE payment_requests ADD COLUMN return_url TEXT COLLATE "C";
ALTER TABLE refunds ADD COLUMN gateway_id TEXT COLLATE "C";
