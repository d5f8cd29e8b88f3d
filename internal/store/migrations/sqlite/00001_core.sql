-- Times are microseconds since the Unix epoch, and money is in minor units.

-- +goose Up
CREATE TABLE installation (
    id           TEXT PRIMARY KEY CHECK (id = 'installation'),
    sealed_probe BLOB NOT NULL
) STRICT;

CREATE TABLE tenants (
    id         TEXT PRIMARY KEY,
    code       TEXT NOT NULL UNIQUE CHECK (length(code) = 4),
    slug       TEXT NOT NULL UNIQUE,
    name       TEXT NOT NULL,
    currency   TEXT NOT NULL,
    time_zone  TEXT NOT NULL,
    active     INTEGER NOT NULL,
    test_mode  INTEGER NOT NULL,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE users (
    id            TEXT PRIMARY KEY,
    email         TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    created_at    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX users_by_lower_email ON users (lower(email));

CREATE TABLE sessions (
    id            TEXT PRIMARY KEY,
    user_id       TEXT NOT NULL REFERENCES users,
    token_hash    TEXT NOT NULL UNIQUE,
    public_key    TEXT NOT NULL UNIQUE,
    sealed_secret BLOB NOT NULL,
    expires_at    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_by_user ON sessions (user_id);

CREATE TABLE memberships (
    tenant_id  TEXT NOT NULL REFERENCES tenants,
    id         TEXT NOT NULL,
    user_id    TEXT NOT NULL REFERENCES users,
    role       TEXT NOT NULL CHECK (role IN ('OWNER', 'ADMIN', 'MEMBER')),
    created_at INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX memberships_by_user ON memberships (user_id);

CREATE TABLE api_keys (
    tenant_id        TEXT NOT NULL REFERENCES tenants,
    id               TEXT NOT NULL,
    public_key       TEXT NOT NULL UNIQUE,
    sealed_secret    BLOB NOT NULL,
    name             TEXT NOT NULL,
    role             TEXT NOT NULL CHECK (role IN ('OWNER', 'ADMIN', 'MEMBER')),
    created_by_kind  TEXT NOT NULL,
    created_by_id    TEXT,
    created_by_label TEXT NOT NULL,
    created_at       INTEGER NOT NULL,
    revoked_at       INTEGER,
    read_only        INTEGER NOT NULL,
    last_used_at     INTEGER,
    rotated_at       INTEGER,
    sealed_old_secret     BLOB,
    old_secret_expires_at INTEGER,
    PRIMARY KEY (tenant_id, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE invitations (
    tenant_id        TEXT NOT NULL REFERENCES tenants,
    id               TEXT NOT NULL,
    token_hash       TEXT NOT NULL UNIQUE,
    email            TEXT NOT NULL,
    role             TEXT NOT NULL CHECK (role IN ('OWNER', 'ADMIN', 'MEMBER')),
    created_by_kind  TEXT NOT NULL,
    created_by_id    TEXT,
    created_by_label TEXT NOT NULL,
    created_at       INTEGER NOT NULL,
    expires_at       INTEGER NOT NULL,
    accepted_at      INTEGER,
    revoked_at       INTEGER,
    PRIMARY KEY (tenant_id, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE operator_keys (
    id            TEXT PRIMARY KEY,
    public_key    TEXT NOT NULL UNIQUE,
    sealed_secret BLOB NOT NULL,
    name          TEXT NOT NULL,
    created_at    INTEGER NOT NULL,
    revoked_at    INTEGER
) STRICT, WITHOUT ROWID;

CREATE TABLE operator_idempotency_records (
    caller_id       TEXT NOT NULL REFERENCES operator_keys,
    idempotency_key TEXT NOT NULL,
    id              TEXT NOT NULL,
    body_digest     BLOB NOT NULL,
    required_role   TEXT NOT NULL,
    sealed_response BLOB NOT NULL,
    expires_at      INTEGER NOT NULL,
    PRIMARY KEY (caller_id, idempotency_key)
) STRICT;

CREATE TABLE idempotency_records (
    tenant_id       TEXT NOT NULL REFERENCES tenants,
    idempotency_key TEXT NOT NULL,
    id              TEXT NOT NULL,
    caller_id       TEXT NOT NULL,
    body_digest     BLOB NOT NULL,
    required_role   TEXT NOT NULL,
    sealed_response BLOB,
    intent_id       TEXT,
    expires_at      INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, idempotency_key)
) STRICT;
CREATE INDEX idempotency_records_by_expiry ON idempotency_records (tenant_id, expires_at);
CREATE INDEX idempotency_records_by_intent ON idempotency_records (tenant_id, intent_id) WHERE intent_id IS NOT NULL;

CREATE TABLE signature_bindings (
    signature       BLOB PRIMARY KEY,
    idempotency_key TEXT NOT NULL,
    expires_at      INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX signature_bindings_by_expiry ON signature_bindings (expires_at);

CREATE TABLE audit_entries (
    tenant_id   TEXT NOT NULL REFERENCES tenants,
    sequence    INTEGER NOT NULL CHECK (sequence > 0),
    id          TEXT NOT NULL,
    action      TEXT NOT NULL,
    entity_type TEXT NOT NULL,
    entity_id   TEXT NOT NULL,
    actor_kind  TEXT NOT NULL CHECK (actor_kind IN ('USER', 'API_KEY', 'OPERATOR', 'SYSTEM')),
    actor_id    TEXT,
    actor_label TEXT NOT NULL,
    request_id  TEXT,
    occurred_at INTEGER NOT NULL,
    hash        TEXT NOT NULL,
    before_json TEXT,
    after_json  TEXT,
    PRIMARY KEY (tenant_id, sequence)
) STRICT;
CREATE INDEX audit_entries_by_entity ON audit_entries (tenant_id, entity_id, sequence);
CREATE INDEX audit_entries_by_actor ON audit_entries (tenant_id, actor_id, sequence);

CREATE TABLE products (
    tenant_id   TEXT NOT NULL REFERENCES tenants,
    id          TEXT NOT NULL,
    sku         TEXT NOT NULL,
    sku_key     TEXT NOT NULL,
    name        TEXT NOT NULL,
    price       INTEGER NOT NULL CHECK (price >= 0),
    stock       INTEGER CHECK (stock >= 0),
    archived    INTEGER NOT NULL,
    search_text TEXT NOT NULL,
    created_at  INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, sku_key)
) STRICT, WITHOUT ROWID;

CREATE TABLE customers (
    tenant_id   TEXT NOT NULL REFERENCES tenants,
    id          TEXT NOT NULL,
    name        TEXT NOT NULL,
    email       TEXT,
    email_key   TEXT,
    phone       TEXT,
    phone_key   TEXT,
    search_text TEXT NOT NULL,
    created_at  INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, email_key)
) STRICT, WITHOUT ROWID;
CREATE INDEX customers_by_phone ON customers (tenant_id, phone_key) WHERE phone_key IS NOT NULL;

CREATE TABLE projects (
    tenant_id  TEXT NOT NULL REFERENCES tenants,
    id         TEXT NOT NULL,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL,
    archived   INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, name_key)
) STRICT, WITHOUT ROWID;

CREATE TABLE orders (
    tenant_id       TEXT NOT NULL REFERENCES tenants,
    id              TEXT NOT NULL,
    number          INTEGER NOT NULL CHECK (number > 0),
    external_id     TEXT,
    status          TEXT NOT NULL CHECK (status IN ('PENDING', 'PAID', 'SHIPPED', 'COMPLETED', 'CANCELLED')),
    customer_id     TEXT,
    project_id      TEXT,
    currency        TEXT NOT NULL,
    subtotal        INTEGER NOT NULL,
    discount        INTEGER NOT NULL CHECK (discount BETWEEN 0 AND subtotal),
    shipping        INTEGER NOT NULL CHECK (shipping >= 0),
    tax             INTEGER NOT NULL CHECK (tax >= 0),
    total           INTEGER NOT NULL CHECK (total = subtotal - discount + shipping + tax),
    placed_at       INTEGER NOT NULL,
    expires_at      INTEGER,
    amount_paid           INTEGER NOT NULL CHECK (amount_paid >= 0),
    amount_refunded       INTEGER NOT NULL CHECK (amount_refunded >= 0),
    amount_refund_pending INTEGER NOT NULL CHECK (amount_refund_pending >= 0),
    amount_credited       INTEGER NOT NULL CHECK (amount_credited BETWEEN 0 AND amount_refunded),
    amount_due            INTEGER NOT NULL CHECK (amount_due >= 0),
    refund_due            INTEGER NOT NULL CHECK (refund_due >= 0),
    needs_attention       INTEGER NOT NULL,
    tracking_number TEXT,
    search_text     TEXT NOT NULL,
    cancel_reason   TEXT,
    note            TEXT,
    metadata        TEXT,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, number),
    FOREIGN KEY (tenant_id, customer_id) REFERENCES customers (tenant_id, id),
    FOREIGN KEY (tenant_id, project_id) REFERENCES projects (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX orders_by_external_id ON orders (tenant_id, external_id) WHERE external_id IS NOT NULL;
CREATE INDEX orders_by_time ON orders (tenant_id, placed_at, id);
CREATE INDEX orders_by_customer ON orders (tenant_id, customer_id, placed_at, id) WHERE customer_id IS NOT NULL;
CREATE INDEX orders_by_project ON orders (tenant_id, project_id, placed_at, id) WHERE project_id IS NOT NULL;
CREATE INDEX orders_for_attention ON orders (tenant_id, placed_at, id) WHERE needs_attention;
CREATE INDEX orders_by_expiry ON orders (expires_at) WHERE status = 'PENDING' AND expires_at IS NOT NULL;

CREATE TABLE order_items (
    tenant_id   TEXT NOT NULL,
    order_id    TEXT NOT NULL,
    id          TEXT NOT NULL,
    product_id  TEXT NOT NULL,
    sku         TEXT NOT NULL,
    name        TEXT NOT NULL,
    quantity    INTEGER NOT NULL CHECK (quantity > 0),
    unit_price  INTEGER NOT NULL CHECK (unit_price >= 0),
    total       INTEGER NOT NULL CHECK (total = quantity * unit_price),
    stock_taken INTEGER NOT NULL CHECK (stock_taken BETWEEN 0 AND quantity),
    quantity_refunded INTEGER NOT NULL CHECK (quantity_refunded BETWEEN 0 AND quantity),
    PRIMARY KEY (tenant_id, order_id, id),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id),
    FOREIGN KEY (tenant_id, product_id) REFERENCES products (tenant_id, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE stock_movements (
    tenant_id  TEXT NOT NULL,
    product_id TEXT NOT NULL,
    id         TEXT NOT NULL,
    delta      INTEGER NOT NULL CHECK (delta <> 0),
    reason     TEXT NOT NULL CHECK (reason IN ('OPENING', 'ORDER', 'CANCELLATION', 'RETURN', 'ADJUSTMENT')),
    order_id   TEXT,
    note       TEXT,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, product_id, id),
    FOREIGN KEY (tenant_id, product_id) REFERENCES products (tenant_id, id),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE gateway_accounts (
    tenant_id          TEXT NOT NULL REFERENCES tenants,
    id                 TEXT NOT NULL,
    gateway            TEXT NOT NULL,
    sealed_credentials BLOB NOT NULL,
    updated_at         INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, gateway)
) STRICT, WITHOUT ROWID;

CREATE TABLE payment_channels (
    tenant_id        TEXT NOT NULL REFERENCES tenants,
    id               TEXT NOT NULL,
    code             TEXT NOT NULL,
    active           INTEGER NOT NULL,
    flat_fee         INTEGER NOT NULL CHECK (flat_fee >= 0),
    fee_basis_points INTEGER NOT NULL CHECK (fee_basis_points BETWEEN 0 AND 10000),
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, code)
) STRICT, WITHOUT ROWID;

CREATE TABLE payment_requests (
    tenant_id       TEXT NOT NULL REFERENCES tenants,
    id              TEXT NOT NULL,
    external_id     TEXT,
    external_key    TEXT,
    order_id        TEXT,
    status          TEXT NOT NULL CHECK (status IN ('PENDING', 'PAID', 'EXPIRED', 'CANCELLED', 'FAILED', 'REVERSED')),
    channel         TEXT NOT NULL,
    payment_method  TEXT NOT NULL,
    currency        TEXT NOT NULL,
    amount          INTEGER NOT NULL CHECK (amount > 0),
    fee             INTEGER NOT NULL CHECK (fee >= 0),
    total           INTEGER NOT NULL CHECK (total = amount + fee),
    amount_received INTEGER NOT NULL CHECK (amount_received >= 0),
    gateway_id      TEXT NOT NULL,
    va_number       TEXT,
    biller_code     TEXT,
    qr_string       TEXT,
    payment_url     TEXT,
    failure_reason  TEXT,
    created_at      INTEGER NOT NULL,
    expires_at      INTEGER NOT NULL,
    paid_at         INTEGER,
    closed_at       INTEGER,
    unsettled       INTEGER NOT NULL,
    calls           INTEGER NOT NULL,
    busy_until      INTEGER NOT NULL,
    next_check_at   INTEGER,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, external_key),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX payment_requests_by_order ON payment_requests (tenant_id, order_id, id);
CREATE INDEX payment_requests_due ON payment_requests (next_check_at) WHERE next_check_at IS NOT NULL;

-- Money moves only through three append-only tables: payments, payment_reversals and refund_payouts.
CREATE TABLE payments (
    tenant_id          TEXT NOT NULL REFERENCES tenants,
    id                 TEXT NOT NULL,
    order_id           TEXT,
    payment_request_id TEXT,
    amount             INTEGER NOT NULL CHECK (amount > 0),
    fee                INTEGER NOT NULL CHECK (fee BETWEEN 0 AND amount),
    channel            TEXT,
    reference          TEXT,
    received_at        INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, payment_request_id, reference),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id),
    FOREIGN KEY (tenant_id, payment_request_id) REFERENCES payment_requests (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX payments_by_order ON payments (tenant_id, order_id, id);
CREATE INDEX payments_by_time ON payments (tenant_id, received_at, id);

CREATE TABLE payment_reversals (
    tenant_id   TEXT NOT NULL,
    payment_id  TEXT NOT NULL,
    reversed_at INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, payment_id),
    FOREIGN KEY (tenant_id, payment_id) REFERENCES payments (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX payment_reversals_by_time ON payment_reversals (tenant_id, reversed_at);

CREATE TABLE refunds (
    tenant_id        TEXT NOT NULL REFERENCES tenants,
    id               TEXT NOT NULL,
    external_id      TEXT,
    external_key     TEXT,
    order_id         TEXT,
    payment_id       TEXT,
    amount           INTEGER NOT NULL CHECK (amount > 0),
    status           TEXT NOT NULL CHECK (status IN ('PENDING', 'SUCCEEDED', 'FAILED')),
    reason           TEXT,
    manual_reference TEXT,
    lines            TEXT NOT NULL,
    restock          INTEGER NOT NULL,
    failure_reason   TEXT,
    created_at       INTEGER NOT NULL,
    unsettled        INTEGER NOT NULL,
    calls            INTEGER NOT NULL,
    busy_until       INTEGER NOT NULL,
    next_check_at    INTEGER,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, external_key),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id),
    FOREIGN KEY (tenant_id, payment_id) REFERENCES payments (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX refunds_by_order ON refunds (tenant_id, order_id, id);
CREATE INDEX refunds_by_payment ON refunds (tenant_id, payment_id);
CREATE INDEX refunds_due ON refunds (next_check_at) WHERE next_check_at IS NOT NULL;

CREATE TABLE refund_payouts (
    tenant_id TEXT NOT NULL,
    refund_id TEXT NOT NULL,
    amount    INTEGER NOT NULL CHECK (amount > 0),
    credit    INTEGER NOT NULL CHECK (credit BETWEEN 0 AND amount),
    channel   TEXT,
    paid_at   INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, refund_id),
    FOREIGN KEY (tenant_id, refund_id) REFERENCES refunds (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX refund_payouts_by_time ON refund_payouts (tenant_id, paid_at);

CREATE TABLE events (
    tenant_id   TEXT NOT NULL REFERENCES tenants,
    sequence    INTEGER NOT NULL CHECK (sequence > 0),
    id          TEXT NOT NULL,
    type        TEXT NOT NULL,
    occurred_at INTEGER NOT NULL,
    data        TEXT NOT NULL,
    PRIMARY KEY (tenant_id, sequence)
) STRICT;
CREATE INDEX events_checkpoints ON events (tenant_id, sequence) WHERE type = 'audit.checkpoint';

CREATE TABLE webhook_endpoints (
    tenant_id             TEXT NOT NULL REFERENCES tenants,
    id                    TEXT NOT NULL,
    url                   TEXT NOT NULL,
    event_types           TEXT NOT NULL,
    active                INTEGER NOT NULL,
    api_key_id            TEXT,
    sealed_secret         BLOB NOT NULL,
    sealed_old_secret     BLOB,
    old_secret_expires_at INTEGER,
    rotated_at            INTEGER,
    created_by_kind       TEXT NOT NULL,
    created_by_id         TEXT,
    created_by_label      TEXT NOT NULL,
    created_at            INTEGER NOT NULL,
    deleted_at            INTEGER,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, api_key_id) REFERENCES api_keys (tenant_id, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE webhook_deliveries (
    tenant_id       TEXT NOT NULL,
    id              TEXT NOT NULL,
    endpoint_id     TEXT NOT NULL,
    event_sequence  INTEGER NOT NULL,
    status          TEXT NOT NULL CHECK (status IN ('PENDING', 'SUCCEEDED', 'FAILED')),
    attempts        INTEGER NOT NULL,
    failures        INTEGER NOT NULL,
    last_attempt_at INTEGER,
    last_status     INTEGER,
    last_error      TEXT,
    next_attempt_at INTEGER,
    created_at      INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, endpoint_id) REFERENCES webhook_endpoints (tenant_id, id),
    FOREIGN KEY (tenant_id, event_sequence) REFERENCES events (tenant_id, sequence)
) STRICT, WITHOUT ROWID;
CREATE INDEX webhook_deliveries_by_endpoint ON webhook_deliveries (tenant_id, endpoint_id, id);
CREATE INDEX webhook_deliveries_due ON webhook_deliveries (tenant_id, endpoint_id, next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX webhook_deliveries_by_age ON webhook_deliveries (tenant_id, created_at);

-- Running totals for reports. Package rollup explains them, and can rebuild them.
CREATE TABLE sales_totals (
    tenant_id  TEXT NOT NULL REFERENCES tenants,
    project_id TEXT NOT NULL,
    unit       INTEGER NOT NULL,
    starts_at  INTEGER NOT NULL,
    subject    TEXT NOT NULL,
    orders     INTEGER NOT NULL,
    revenue    INTEGER NOT NULL,
    discounts  INTEGER NOT NULL,
    shipping   INTEGER NOT NULL,
    tax        INTEGER NOT NULL,
    refunds    INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, project_id, unit, starts_at, subject)
) STRICT, WITHOUT ROWID;

CREATE TABLE product_totals (
    tenant_id  TEXT NOT NULL REFERENCES tenants,
    project_id TEXT NOT NULL,
    unit       INTEGER NOT NULL,
    starts_at  INTEGER NOT NULL,
    subject    TEXT NOT NULL,
    quantity   INTEGER NOT NULL,
    revenue    INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, project_id, unit, starts_at, subject)
) STRICT, WITHOUT ROWID;

CREATE TABLE customer_totals (
    tenant_id  TEXT NOT NULL REFERENCES tenants,
    project_id TEXT NOT NULL,
    unit       INTEGER NOT NULL,
    starts_at  INTEGER NOT NULL,
    subject    TEXT NOT NULL,
    orders     INTEGER NOT NULL,
    revenue    INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, project_id, unit, starts_at, subject)
) STRICT, WITHOUT ROWID;

CREATE TABLE cash_totals (
    tenant_id  TEXT NOT NULL REFERENCES tenants,
    project_id TEXT NOT NULL,
    unit       INTEGER NOT NULL,
    starts_at  INTEGER NOT NULL,
    subject    TEXT NOT NULL,
    received   INTEGER NOT NULL,
    surcharges INTEGER NOT NULL,
    refunded   INTEGER NOT NULL,
    reversed   INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, project_id, unit, starts_at, subject)
) STRICT, WITHOUT ROWID;

-- History is append-only. INSERT OR REPLACE deletes without firing a delete trigger, so it has its own.
CREATE TRIGGER audit_entries_no_update BEFORE UPDATE ON audit_entries BEGIN SELECT RAISE(ABORT, 'audit_entries is append-only'); END;
CREATE TRIGGER audit_entries_no_delete BEFORE DELETE ON audit_entries BEGIN SELECT RAISE(ABORT, 'audit_entries is append-only'); END;
CREATE TRIGGER stock_movements_no_update BEFORE UPDATE ON stock_movements BEGIN SELECT RAISE(ABORT, 'stock_movements is append-only'); END;
CREATE TRIGGER stock_movements_no_delete BEFORE DELETE ON stock_movements BEGIN SELECT RAISE(ABORT, 'stock_movements is append-only'); END;
CREATE TRIGGER payments_no_update BEFORE UPDATE ON payments BEGIN SELECT RAISE(ABORT, 'payments is append-only'); END;
CREATE TRIGGER payments_no_delete BEFORE DELETE ON payments BEGIN SELECT RAISE(ABORT, 'payments is append-only'); END;
CREATE TRIGGER payment_reversals_no_update BEFORE UPDATE ON payment_reversals BEGIN SELECT RAISE(ABORT, 'payment_reversals is append-only'); END;
CREATE TRIGGER payment_reversals_no_delete BEFORE DELETE ON payment_reversals BEGIN SELECT RAISE(ABORT, 'payment_reversals is append-only'); END;
CREATE TRIGGER refund_payouts_no_update BEFORE UPDATE ON refund_payouts BEGIN SELECT RAISE(ABORT, 'refund_payouts is append-only'); END;
CREATE TRIGGER refund_payouts_no_delete BEFORE DELETE ON refund_payouts BEGIN SELECT RAISE(ABORT, 'refund_payouts is append-only'); END;
CREATE TRIGGER events_no_update BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'events is append-only'); END;
CREATE TRIGGER events_no_delete BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'events is append-only'); END;
CREATE TRIGGER audit_entries_no_replace BEFORE INSERT ON audit_entries
    WHEN EXISTS (SELECT 1 FROM audit_entries WHERE tenant_id = NEW.tenant_id AND sequence = NEW.sequence)
    BEGIN SELECT RAISE(ABORT, 'audit_entries is append-only'); END;
CREATE TRIGGER payments_no_replace BEFORE INSERT ON payments
    WHEN EXISTS (SELECT 1 FROM payments WHERE tenant_id = NEW.tenant_id AND id = NEW.id)
    BEGIN SELECT RAISE(ABORT, 'payments is append-only'); END;
CREATE TRIGGER payment_reversals_no_replace BEFORE INSERT ON payment_reversals
    WHEN EXISTS (SELECT 1 FROM payment_reversals WHERE tenant_id = NEW.tenant_id AND payment_id = NEW.payment_id)
    BEGIN SELECT RAISE(ABORT, 'payment_reversals is append-only'); END;
CREATE TRIGGER refund_payouts_no_replace BEFORE INSERT ON refund_payouts
    WHEN EXISTS (SELECT 1 FROM refund_payouts WHERE tenant_id = NEW.tenant_id AND refund_id = NEW.refund_id)
    BEGIN SELECT RAISE(ABORT, 'refund_payouts is append-only'); END;
CREATE TRIGGER events_no_replace BEFORE INSERT ON events
    WHEN EXISTS (SELECT 1 FROM events WHERE tenant_id = NEW.tenant_id AND sequence = NEW.sequence)
    BEGIN SELECT RAISE(ABORT, 'events is append-only'); END;

-- A row never changes tenant.
CREATE TRIGGER memberships_keep_tenant BEFORE UPDATE OF tenant_id ON memberships BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER api_keys_keep_tenant BEFORE UPDATE OF tenant_id ON api_keys BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER idempotency_records_keep_tenant BEFORE UPDATE OF tenant_id ON idempotency_records BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER products_keep_tenant BEFORE UPDATE OF tenant_id ON products BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER customers_keep_tenant BEFORE UPDATE OF tenant_id ON customers BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER orders_keep_tenant BEFORE UPDATE OF tenant_id ON orders BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER order_items_keep_tenant BEFORE UPDATE OF tenant_id ON order_items BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER invitations_keep_tenant BEFORE UPDATE OF tenant_id ON invitations BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER projects_keep_tenant BEFORE UPDATE OF tenant_id ON projects BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER gateway_accounts_keep_tenant BEFORE UPDATE OF tenant_id ON gateway_accounts BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER payment_channels_keep_tenant BEFORE UPDATE OF tenant_id ON payment_channels BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER payment_requests_keep_tenant BEFORE UPDATE OF tenant_id ON payment_requests BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER refunds_keep_tenant BEFORE UPDATE OF tenant_id ON refunds BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER webhook_endpoints_keep_tenant BEFORE UPDATE OF tenant_id ON webhook_endpoints BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER webhook_deliveries_keep_tenant BEFORE UPDATE OF tenant_id ON webhook_deliveries BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER sales_totals_keep_tenant BEFORE UPDATE OF tenant_id ON sales_totals BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER product_totals_keep_tenant BEFORE UPDATE OF tenant_id ON product_totals BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER customer_totals_keep_tenant BEFORE UPDATE OF tenant_id ON customer_totals BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE TRIGGER cash_totals_keep_tenant BEFORE UPDATE OF tenant_id ON cash_totals BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
