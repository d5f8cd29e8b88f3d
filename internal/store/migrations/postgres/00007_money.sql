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

CREATE TABLE statements (
    tenant_id         TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id                TEXT COLLATE "C" NOT NULL,
    gateway           TEXT COLLATE "C",
    bank              TEXT COLLATE "C",
    name              TEXT COLLATE "C",
    digest            TEXT COLLATE "C",
    first_day         TEXT COLLATE "C" NOT NULL,
    last_day          TEXT COLLATE "C" NOT NULL,
    status            TEXT COLLATE "C" NOT NULL,
    failure_reason    TEXT COLLATE "C",
    line_count        BIGINT,
    matched           BIGINT NOT NULL,
    differing         BIGINT NOT NULL,
    only_in_statement BIGINT NOT NULL,
    only_in_ledger    BIGINT NOT NULL,
    transfers         BIGINT NOT NULL,
    fees_booked       BIGINT NOT NULL,
    created_at        BIGINT NOT NULL,
    matched_at        BIGINT,
    file              TEXT COLLATE "C",
    stage             TEXT COLLATE "C" NOT NULL,
    resume_at         TEXT COLLATE "C" NOT NULL,
    steps             BIGINT NOT NULL,
    queued_at         BIGINT,
    busy_until        BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, digest)
);
CALL niaga_own_by_tenant('statements');
CREATE INDEX statements_queued ON statements (queued_at) WHERE queued_at IS NOT NULL;

CREATE TABLE statement_uploads (
    tenant_id  TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id         TEXT COLLATE "C" NOT NULL,
    size       BIGINT NOT NULL,
    claimed    BOOLEAN NOT NULL,
    created_at BIGINT NOT NULL,
    content    TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CALL niaga_own_by_tenant('statement_uploads');

CREATE TABLE statement_lines (
    tenant_id     TEXT COLLATE "C" NOT NULL,
    statement_id  TEXT COLLATE "C" NOT NULL,
    id            TEXT COLLATE "C" NOT NULL,
    fingerprint   TEXT COLLATE "C" NOT NULL,
    outcome       TEXT COLLATE "C" NOT NULL,
    line          BIGINT,
    occurred_at   BIGINT NOT NULL,
    refs          TEXT COLLATE "C" NOT NULL,
    description   TEXT COLLATE "C",
    currency      TEXT COLLATE "C" NOT NULL,
    amount        BIGINT,
    fee           BIGINT NOT NULL,
    movement_id   TEXT COLLATE "C",
    ledger_amount BIGINT,
    order_id      TEXT COLLATE "C",
    channel       TEXT COLLATE "C",
    fee_booked    BIGINT NOT NULL,
    sent_booked   BIGINT NOT NULL,
    by_amount     BOOLEAN NOT NULL,
    booked_at     BIGINT,
    PRIMARY KEY (tenant_id, statement_id, id),
    FOREIGN KEY (tenant_id, statement_id) REFERENCES statements (tenant_id, id),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id)
);
CALL niaga_own_by_tenant('statement_lines');
CREATE INDEX statement_lines_apart ON statement_lines (tenant_id, statement_id, outcome, id) WHERE outcome NOT IN ('MATCHED');
CREATE INDEX statement_lines_by_fingerprint ON statement_lines (tenant_id, fingerprint);
CREATE INDEX statement_lines_by_movement ON statement_lines (tenant_id, movement_id) WHERE movement_id IS NOT NULL;
CREATE INDEX statement_lines_by_booking ON statement_lines (tenant_id, booked_at, id) WHERE booked_at IS NOT NULL;
CREATE INDEX payments_by_reference ON payments (tenant_id, reference) WHERE reference IS NOT NULL;

CREATE TABLE discrepancies (
    tenant_id          TEXT COLLATE "C" NOT NULL,
    id                 TEXT COLLATE "C" NOT NULL,
    cause_key          TEXT COLLATE "C" NOT NULL,
    kind               TEXT COLLATE "C" NOT NULL,
    message            TEXT COLLATE "C" NOT NULL,
    amount             BIGINT,
    order_id           TEXT COLLATE "C",
    payment_request_id TEXT COLLATE "C",
    statement_id       TEXT COLLATE "C",
    created_at         BIGINT NOT NULL,
    resolved_at        BIGINT,
    resolution         TEXT COLLATE "C",
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, cause_key),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id),
    FOREIGN KEY (tenant_id, payment_request_id) REFERENCES payment_requests (tenant_id, id),
    FOREIGN KEY (tenant_id, statement_id) REFERENCES statements (tenant_id, id)
);
CALL niaga_own_by_tenant('discrepancies');
CREATE INDEX discrepancies_by_order ON discrepancies (tenant_id, order_id) WHERE order_id IS NOT NULL;
CREATE INDEX discrepancies_open ON discrepancies (tenant_id, id) WHERE resolved_at IS NULL;

ALTER TABLE orders ADD COLUMN amount_charged_back BIGINT NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN open_discrepancies BIGINT NOT NULL DEFAULT 0;
ALTER TABLE payment_requests ADD COLUMN return_url TEXT COLLATE "C";
ALTER TABLE refunds ADD COLUMN gateway_id TEXT COLLATE "C";
ALTER TABLE tenants ADD COLUMN books_closed_through TEXT COLLATE "C";
ALTER TABLE cash_totals ADD COLUMN gateway_fees BIGINT NOT NULL DEFAULT 0;

CREATE TABLE closings (
    tenant_id    TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    closed_until BIGINT NOT NULL,
    figures      TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant_id, closed_until)
);
CALL niaga_own_by_tenant('closings');
CALL niaga_append_only('closings');

-- What changes to orders of closed days did to each table of totals: taken from the time of the order, and added to that of the change.
CREATE TABLE late_changes (
    tenant_id  TEXT COLLATE "C" NOT NULL,
    at         BIGINT NOT NULL,
    order_id   TEXT COLLATE "C" NOT NULL,
    report     TEXT COLLATE "C" NOT NULL,
    project_id TEXT COLLATE "C" NOT NULL,
    subject    TEXT COLLATE "C" NOT NULL,
    orders     BIGINT NOT NULL DEFAULT 0,
    revenue    BIGINT NOT NULL DEFAULT 0,
    discounts  BIGINT NOT NULL DEFAULT 0,
    shipping   BIGINT NOT NULL DEFAULT 0,
    tax        BIGINT NOT NULL DEFAULT 0,
    refunds    BIGINT NOT NULL DEFAULT 0,
    deductions BIGINT NOT NULL DEFAULT 0,
    quantity   BIGINT NOT NULL DEFAULT 0,
    undone     BIGINT NOT NULL DEFAULT 0,
    collected  BIGINT NOT NULL DEFAULT 0,
    base       BIGINT NOT NULL DEFAULT 0,
    refunded   BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (tenant_id, at, order_id, report, project_id, subject),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id)
);
CALL niaga_own_by_tenant('late_changes');

CREATE TABLE journal_accounts (
    tenant_id TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id        TEXT COLLATE "C" NOT NULL,
    key       TEXT COLLATE "C" NOT NULL,
    code      TEXT COLLATE "C" NOT NULL,
    name      TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, key)
);
CALL niaga_own_by_tenant('journal_accounts');
