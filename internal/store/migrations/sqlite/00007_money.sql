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

CREATE TABLE statements (
    tenant_id         TEXT NOT NULL REFERENCES tenants,
    id                TEXT NOT NULL,
    gateway           TEXT,
    bank              TEXT,
    name              TEXT,
    digest            TEXT,
    first_day         TEXT NOT NULL,
    last_day          TEXT NOT NULL,
    status            TEXT NOT NULL,
    failure_reason    TEXT,
    line_count        INTEGER,
    matched           INTEGER NOT NULL,
    differing         INTEGER NOT NULL,
    only_in_statement INTEGER NOT NULL,
    only_in_ledger    INTEGER NOT NULL,
    transfers         INTEGER NOT NULL,
    fees_booked       INTEGER NOT NULL,
    created_at        INTEGER NOT NULL,
    matched_at        INTEGER,
    file              TEXT,
    stage             TEXT NOT NULL,
    resume_at         TEXT NOT NULL,
    steps             INTEGER NOT NULL,
    queued_at         INTEGER,
    busy_until        INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, digest)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER statements_keep_tenant BEFORE UPDATE OF tenant_id ON statements BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE INDEX statements_queued ON statements (queued_at) WHERE queued_at IS NOT NULL;

CREATE TABLE statement_uploads (
    tenant_id  TEXT NOT NULL REFERENCES tenants,
    id         TEXT NOT NULL,
    size       INTEGER NOT NULL,
    claimed    INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    content    TEXT NOT NULL,
    PRIMARY KEY (tenant_id, id)
) STRICT;
CREATE TRIGGER statement_uploads_keep_tenant BEFORE UPDATE OF tenant_id ON statement_uploads BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

CREATE TABLE statement_lines (
    tenant_id     TEXT NOT NULL,
    statement_id  TEXT NOT NULL,
    id            TEXT NOT NULL,
    fingerprint   TEXT NOT NULL,
    outcome       TEXT NOT NULL,
    line          INTEGER,
    occurred_at   INTEGER NOT NULL,
    refs          TEXT NOT NULL,
    description   TEXT,
    currency      TEXT NOT NULL,
    amount        INTEGER,
    fee           INTEGER NOT NULL,
    movement_id   TEXT,
    ledger_amount INTEGER,
    order_id      TEXT,
    by_amount     INTEGER NOT NULL,
    channel       TEXT,
    fee_booked    INTEGER NOT NULL,
    sent_booked   INTEGER NOT NULL,
    booked_at     INTEGER,
    PRIMARY KEY (tenant_id, statement_id, id),
    FOREIGN KEY (tenant_id, statement_id) REFERENCES statements (tenant_id, id),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER statement_lines_keep_tenant BEFORE UPDATE OF tenant_id ON statement_lines BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE INDEX statement_lines_apart ON statement_lines (tenant_id, statement_id, outcome, id) WHERE outcome NOT IN ('MATCHED');
CREATE INDEX statement_lines_by_fingerprint ON statement_lines (tenant_id, fingerprint);
CREATE INDEX statement_lines_by_movement ON statement_lines (tenant_id, movement_id) WHERE movement_id IS NOT NULL;
CREATE INDEX statement_lines_by_booking ON statement_lines (tenant_id, booked_at, id) WHERE booked_at IS NOT NULL;
CREATE INDEX payments_by_reference ON payments (tenant_id, reference) WHERE reference IS NOT NULL;

CREATE TABLE discrepancies (
    tenant_id          TEXT NOT NULL,
    id                 TEXT NOT NULL,
    cause_key          TEXT NOT NULL,
    kind               TEXT NOT NULL,
    message            TEXT NOT NULL,
    amount             INTEGER,
    order_id           TEXT,
    payment_request_id TEXT,
    statement_id       TEXT,
    created_at         INTEGER NOT NULL,
    resolved_at        INTEGER,
    resolution         TEXT,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, cause_key),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id),
    FOREIGN KEY (tenant_id, payment_request_id) REFERENCES payment_requests (tenant_id, id),
    FOREIGN KEY (tenant_id, statement_id) REFERENCES statements (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER discrepancies_keep_tenant BEFORE UPDATE OF tenant_id ON discrepancies BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE INDEX discrepancies_by_order ON discrepancies (tenant_id, order_id) WHERE order_id IS NOT NULL;
CREATE INDEX discrepancies_open ON discrepancies (tenant_id, id) WHERE resolved_at IS NULL;

ALTER TABLE orders ADD COLUMN amount_charged_back INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN open_discrepancies INTEGER NOT NULL DEFAULT 0;
ALTER TABLE payment_requests ADD COLUMN return_url TEXT;
ALTER TABLE refunds ADD COLUMN gateway_id TEXT;
ALTER TABLE tenants ADD COLUMN books_closed_through TEXT;
ALTER TABLE cash_totals ADD COLUMN gateway_fees INTEGER NOT NULL DEFAULT 0;

CREATE TABLE closings (
    tenant_id    TEXT NOT NULL REFERENCES tenants,
    closed_until INTEGER NOT NULL,
    figures      TEXT NOT NULL,
    PRIMARY KEY (tenant_id, closed_until)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER closings_keep_tenant BEFORE UPDATE OF tenant_id ON closings BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER closings_no_update BEFORE UPDATE ON closings BEGIN SELECT RAISE(ABORT, 'closings is append-only'); END;
CREATE TRIGGER closings_no_delete BEFORE DELETE ON closings BEGIN SELECT RAISE(ABORT, 'closings is append-only'); END;
CREATE TRIGGER closings_no_replace BEFORE INSERT ON closings
    WHEN EXISTS (SELECT 1 FROM closings WHERE tenant_id = NEW.tenant_id AND closed_until = NEW.closed_until)
    BEGIN SELECT RAISE(ABORT, 'closings is append-only'); END;

-- What changes to orders of closed days did to each table of totals: taken from the time of the order, and added to that of the change.
CREATE TABLE late_changes (
    tenant_id  TEXT NOT NULL,
    at         INTEGER NOT NULL,
    order_id   TEXT NOT NULL,
    report     TEXT NOT NULL,
    project_id TEXT NOT NULL,
    subject    TEXT NOT NULL,
    orders     INTEGER NOT NULL DEFAULT 0,
    revenue    INTEGER NOT NULL DEFAULT 0,
    discounts  INTEGER NOT NULL DEFAULT 0,
    shipping   INTEGER NOT NULL DEFAULT 0,
    tax        INTEGER NOT NULL DEFAULT 0,
    refunds    INTEGER NOT NULL DEFAULT 0,
    deductions INTEGER NOT NULL DEFAULT 0,
    quantity   INTEGER NOT NULL DEFAULT 0,
    undone     INTEGER NOT NULL DEFAULT 0,
    collected  INTEGER NOT NULL DEFAULT 0,
    base       INTEGER NOT NULL DEFAULT 0,
    refunded   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tenant_id, at, order_id, report, project_id, subject),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER late_changes_keep_tenant BEFORE UPDATE OF tenant_id ON late_changes BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

CREATE TABLE journal_accounts (
    tenant_id TEXT NOT NULL REFERENCES tenants,
    id        TEXT NOT NULL,
    key       TEXT NOT NULL,
    code      TEXT NOT NULL,
    name      TEXT NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, key)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER journal_accounts_keep_tenant BEFORE UPDATE OF tenant_id ON journal_accounts BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
