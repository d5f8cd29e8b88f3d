-- Times are microseconds since the Unix epoch, and money is in minor units.
-- Text is collated "C", so that it sorts and matches as on SQLite, whatever the database's locale.

-- +goose Up
-- +goose StatementBegin
CREATE FUNCTION niaga_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION '%', TG_ARGV[0];
END $$;
-- +goose StatementEnd

-- Call this for every table with a tenant_id. The store sets niaga.tenant in each transaction,
-- to a tenant's id or to * for its cross-tenant door. With neither, the table looks empty.
-- +goose StatementBegin
CREATE PROCEDURE niaga_own_by_tenant(name text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', name);
    EXECUTE format($policy$CREATE POLICY tenant_isolation ON %I
        USING (tenant_id = current_setting('niaga.tenant', true) OR current_setting('niaga.tenant', true) = '*')$policy$, name);
    EXECUTE format('CREATE TRIGGER keep_tenant BEFORE UPDATE OF tenant_id ON %I FOR EACH ROW EXECUTE FUNCTION niaga_refuse(%L)',
        name, 'tenant_id cannot change');
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE PROCEDURE niaga_append_only(name text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON %I FOR EACH STATEMENT EXECUTE FUNCTION niaga_refuse(%L)',
        name, name || ' is append-only');
END $$;
-- +goose StatementEnd

CREATE TABLE installation (
    id           TEXT COLLATE "C" PRIMARY KEY CHECK (id = 'installation'),
    sealed_probe BYTEA NOT NULL
);

CREATE TABLE tenants (
    id         TEXT COLLATE "C" PRIMARY KEY,
    code       TEXT COLLATE "C" NOT NULL UNIQUE CHECK (length(code) = 4),
    slug       TEXT COLLATE "C" NOT NULL UNIQUE,
    name       TEXT COLLATE "C" NOT NULL,
    currency   TEXT COLLATE "C" NOT NULL,
    time_zone  TEXT COLLATE "C" NOT NULL,
    active     BOOLEAN NOT NULL,
    test_mode  BOOLEAN NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE users (
    id            TEXT COLLATE "C" PRIMARY KEY,
    email         TEXT COLLATE "C" NOT NULL UNIQUE,
    password_hash TEXT COLLATE "C" NOT NULL,
    created_at    BIGINT NOT NULL
);
CREATE UNIQUE INDEX users_by_lower_email ON users (lower(email));

CREATE TABLE sessions (
    id            TEXT COLLATE "C" PRIMARY KEY,
    user_id       TEXT COLLATE "C" NOT NULL REFERENCES users,
    token_hash    TEXT COLLATE "C" NOT NULL UNIQUE,
    public_key    TEXT COLLATE "C" NOT NULL UNIQUE,
    sealed_secret BYTEA NOT NULL,
    expires_at    BIGINT NOT NULL
);
CREATE INDEX sessions_by_user ON sessions (user_id);

CREATE TABLE memberships (
    tenant_id  TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id         TEXT COLLATE "C" NOT NULL,
    user_id    TEXT COLLATE "C" NOT NULL REFERENCES users,
    role       TEXT COLLATE "C" NOT NULL CHECK (role IN ('OWNER', 'ADMIN', 'MEMBER')),
    created_at BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, user_id)
);
CREATE INDEX memberships_by_user ON memberships (user_id);

CREATE TABLE api_keys (
    tenant_id        TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id               TEXT COLLATE "C" NOT NULL,
    public_key       TEXT COLLATE "C" NOT NULL UNIQUE,
    sealed_secret    BYTEA NOT NULL,
    name             TEXT COLLATE "C" NOT NULL,
    role             TEXT COLLATE "C" NOT NULL CHECK (role IN ('OWNER', 'ADMIN', 'MEMBER')),
    created_by_kind  TEXT COLLATE "C" NOT NULL,
    created_by_id    TEXT COLLATE "C",
    created_by_label TEXT COLLATE "C" NOT NULL,
    created_at       BIGINT NOT NULL,
    revoked_at       BIGINT,
    read_only        BOOLEAN NOT NULL,
    last_used_at     BIGINT,
    rotated_at       BIGINT,
    sealed_old_secret     BYTEA,
    old_secret_expires_at BIGINT,
    PRIMARY KEY (tenant_id, id)
);

CREATE TABLE invitations (
    tenant_id        TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id               TEXT COLLATE "C" NOT NULL,
    token_hash       TEXT COLLATE "C" NOT NULL UNIQUE,
    email            TEXT COLLATE "C" NOT NULL,
    role             TEXT COLLATE "C" NOT NULL CHECK (role IN ('OWNER', 'ADMIN', 'MEMBER')),
    created_by_kind  TEXT COLLATE "C" NOT NULL,
    created_by_id    TEXT COLLATE "C",
    created_by_label TEXT COLLATE "C" NOT NULL,
    created_at       BIGINT NOT NULL,
    expires_at       BIGINT NOT NULL,
    accepted_at      BIGINT,
    revoked_at       BIGINT,
    PRIMARY KEY (tenant_id, id)
);

CREATE TABLE operator_keys (
    id            TEXT COLLATE "C" PRIMARY KEY,
    public_key    TEXT COLLATE "C" NOT NULL UNIQUE,
    sealed_secret BYTEA NOT NULL,
    name          TEXT COLLATE "C" NOT NULL,
    created_at    BIGINT NOT NULL,
    revoked_at    BIGINT
);

CREATE TABLE operator_idempotency_records (
    caller_id       TEXT COLLATE "C" NOT NULL REFERENCES operator_keys,
    idempotency_key TEXT COLLATE "C" NOT NULL,
    id              TEXT COLLATE "C" NOT NULL,
    body_digest     BYTEA NOT NULL,
    required_role   TEXT COLLATE "C" NOT NULL,
    sealed_response BYTEA NOT NULL,
    expires_at      BIGINT NOT NULL,
    PRIMARY KEY (caller_id, idempotency_key)
);

CREATE TABLE idempotency_records (
    tenant_id       TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    idempotency_key TEXT COLLATE "C" NOT NULL,
    id              TEXT COLLATE "C" NOT NULL,
    caller_id       TEXT COLLATE "C" NOT NULL,
    body_digest     BYTEA NOT NULL,
    required_role   TEXT COLLATE "C" NOT NULL,
    sealed_response BYTEA,
    intent_id       TEXT COLLATE "C",
    expires_at      BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, idempotency_key)
);
CREATE INDEX idempotency_records_by_expiry ON idempotency_records (tenant_id, expires_at);
CREATE INDEX idempotency_records_by_intent ON idempotency_records (tenant_id, intent_id) WHERE intent_id IS NOT NULL;

CREATE TABLE signature_bindings (
    signature       BYTEA PRIMARY KEY,
    idempotency_key TEXT COLLATE "C" NOT NULL,
    expires_at      BIGINT NOT NULL
);
CREATE INDEX signature_bindings_by_expiry ON signature_bindings (expires_at);

CREATE TABLE audit_entries (
    tenant_id   TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    sequence    BIGINT NOT NULL CHECK (sequence > 0),
    id          TEXT COLLATE "C" NOT NULL,
    action      TEXT COLLATE "C" NOT NULL,
    entity_type TEXT COLLATE "C" NOT NULL,
    entity_id   TEXT COLLATE "C" NOT NULL,
    actor_kind  TEXT COLLATE "C" NOT NULL CHECK (actor_kind IN ('USER', 'API_KEY', 'OPERATOR', 'SYSTEM')),
    actor_id    TEXT COLLATE "C",
    actor_label TEXT COLLATE "C" NOT NULL,
    request_id  TEXT COLLATE "C",
    occurred_at BIGINT NOT NULL,
    hash        TEXT COLLATE "C" NOT NULL,
    before_json TEXT COLLATE "C",
    after_json  TEXT COLLATE "C",
    PRIMARY KEY (tenant_id, sequence)
);
CREATE INDEX audit_entries_by_entity ON audit_entries (tenant_id, entity_id, sequence);
CREATE INDEX audit_entries_by_actor ON audit_entries (tenant_id, actor_id, sequence);

CREATE TABLE products (
    tenant_id   TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id          TEXT COLLATE "C" NOT NULL,
    sku         TEXT COLLATE "C" NOT NULL,
    sku_key     TEXT COLLATE "C" NOT NULL,
    name        TEXT COLLATE "C" NOT NULL,
    price       BIGINT NOT NULL CHECK (price >= 0),
    stock       BIGINT CHECK (stock >= 0),
    archived    BOOLEAN NOT NULL,
    search_text TEXT COLLATE "C" NOT NULL,
    created_at  BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, sku_key)
);

CREATE TABLE customers (
    tenant_id   TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id          TEXT COLLATE "C" NOT NULL,
    name        TEXT COLLATE "C" NOT NULL,
    email       TEXT COLLATE "C",
    email_key   TEXT COLLATE "C",
    phone       TEXT COLLATE "C",
    phone_key   TEXT COLLATE "C",
    search_text TEXT COLLATE "C" NOT NULL,
    created_at  BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, email_key)
);
CREATE INDEX customers_by_phone ON customers (tenant_id, phone_key) WHERE phone_key IS NOT NULL;

CREATE TABLE projects (
    tenant_id  TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id         TEXT COLLATE "C" NOT NULL,
    name       TEXT COLLATE "C" NOT NULL,
    name_key   TEXT COLLATE "C" NOT NULL,
    archived   BOOLEAN NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, name_key)
);

CREATE TABLE orders (
    tenant_id       TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id              TEXT COLLATE "C" NOT NULL,
    number          BIGINT NOT NULL CHECK (number > 0),
    external_id     TEXT COLLATE "C",
    status          TEXT COLLATE "C" NOT NULL CHECK (status IN ('PENDING', 'PAID', 'SHIPPED', 'COMPLETED', 'CANCELLED')),
    customer_id     TEXT COLLATE "C",
    project_id      TEXT COLLATE "C",
    currency        TEXT COLLATE "C" NOT NULL,
    subtotal        BIGINT NOT NULL,
    discount        BIGINT NOT NULL CHECK (discount BETWEEN 0 AND subtotal),
    shipping        BIGINT NOT NULL CHECK (shipping >= 0),
    tax             BIGINT NOT NULL CHECK (tax >= 0),
    total           BIGINT NOT NULL CHECK (total = subtotal - discount + shipping + tax),
    placed_at       BIGINT NOT NULL,
    expires_at      BIGINT,
    amount_paid           BIGINT NOT NULL CHECK (amount_paid >= 0),
    amount_refunded       BIGINT NOT NULL CHECK (amount_refunded >= 0),
    amount_refund_pending BIGINT NOT NULL CHECK (amount_refund_pending >= 0),
    amount_credited       BIGINT NOT NULL CHECK (amount_credited BETWEEN 0 AND amount_refunded),
    amount_due            BIGINT NOT NULL CHECK (amount_due >= 0),
    refund_due            BIGINT NOT NULL CHECK (refund_due >= 0),
    needs_attention       BOOLEAN NOT NULL,
    tracking_number TEXT COLLATE "C",
    search_text     TEXT COLLATE "C" NOT NULL,
    cancel_reason   TEXT COLLATE "C",
    note            TEXT COLLATE "C",
    metadata        TEXT COLLATE "C",
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, number),
    FOREIGN KEY (tenant_id, customer_id) REFERENCES customers (tenant_id, id),
    FOREIGN KEY (tenant_id, project_id) REFERENCES projects (tenant_id, id)
);
CREATE UNIQUE INDEX orders_by_external_id ON orders (tenant_id, external_id) WHERE external_id IS NOT NULL;
CREATE INDEX orders_by_time ON orders (tenant_id, placed_at, id);
CREATE INDEX orders_by_customer ON orders (tenant_id, customer_id, placed_at, id) WHERE customer_id IS NOT NULL;
CREATE INDEX orders_by_project ON orders (tenant_id, project_id, placed_at, id) WHERE project_id IS NOT NULL;
CREATE INDEX orders_for_attention ON orders (tenant_id, placed_at, id) WHERE needs_attention;
CREATE INDEX orders_by_expiry ON orders (expires_at) WHERE status = 'PENDING' AND expires_at IS NOT NULL;

CREATE TABLE order_items (
    tenant_id   TEXT COLLATE "C" NOT NULL,
    order_id    TEXT COLLATE "C" NOT NULL,
    id          TEXT COLLATE "C" NOT NULL,
    product_id  TEXT COLLATE "C" NOT NULL,
    sku         TEXT COLLATE "C" NOT NULL,
    name        TEXT COLLATE "C" NOT NULL,
    quantity    BIGINT NOT NULL CHECK (quantity > 0),
    unit_price  BIGINT NOT NULL CHECK (unit_price >= 0),
    total       BIGINT NOT NULL CHECK (total = quantity * unit_price),
    stock_taken BIGINT NOT NULL CHECK (stock_taken BETWEEN 0 AND quantity),
    quantity_refunded BIGINT NOT NULL CHECK (quantity_refunded BETWEEN 0 AND quantity),
    PRIMARY KEY (tenant_id, order_id, id),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id),
    FOREIGN KEY (tenant_id, product_id) REFERENCES products (tenant_id, id)
);

CREATE TABLE stock_movements (
    tenant_id  TEXT COLLATE "C" NOT NULL,
    product_id TEXT COLLATE "C" NOT NULL,
    id         TEXT COLLATE "C" NOT NULL,
    delta      BIGINT NOT NULL CHECK (delta <> 0),
    reason     TEXT COLLATE "C" NOT NULL CHECK (reason IN ('OPENING', 'ORDER', 'CANCELLATION', 'RETURN', 'ADJUSTMENT')),
    order_id   TEXT COLLATE "C",
    note       TEXT COLLATE "C",
    created_at BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, product_id, id),
    FOREIGN KEY (tenant_id, product_id) REFERENCES products (tenant_id, id),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id)
);

CREATE TABLE gateway_accounts (
    tenant_id          TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id                 TEXT COLLATE "C" NOT NULL,
    gateway            TEXT COLLATE "C" NOT NULL,
    sealed_credentials BYTEA NOT NULL,
    updated_at         BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, gateway)
);

CREATE TABLE payment_channels (
    tenant_id        TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id               TEXT COLLATE "C" NOT NULL,
    code             TEXT COLLATE "C" NOT NULL,
    active           BOOLEAN NOT NULL,
    flat_fee         BIGINT NOT NULL CHECK (flat_fee >= 0),
    fee_basis_points BIGINT NOT NULL CHECK (fee_basis_points BETWEEN 0 AND 10000),
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, code)
);

CREATE TABLE payment_requests (
    tenant_id       TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id              TEXT COLLATE "C" NOT NULL,
    external_id     TEXT COLLATE "C",
    external_key    TEXT COLLATE "C",
    order_id        TEXT COLLATE "C",
    status          TEXT COLLATE "C" NOT NULL CHECK (status IN ('PENDING', 'PAID', 'EXPIRED', 'CANCELLED', 'FAILED', 'REVERSED')),
    channel         TEXT COLLATE "C" NOT NULL,
    payment_method  TEXT COLLATE "C" NOT NULL,
    currency        TEXT COLLATE "C" NOT NULL,
    amount          BIGINT NOT NULL CHECK (amount > 0),
    fee             BIGINT NOT NULL CHECK (fee >= 0),
    total           BIGINT NOT NULL CHECK (total = amount + fee),
    amount_received BIGINT NOT NULL CHECK (amount_received >= 0),
    gateway_id      TEXT COLLATE "C" NOT NULL,
    va_number       TEXT COLLATE "C",
    biller_code     TEXT COLLATE "C",
    qr_string       TEXT COLLATE "C",
    payment_url     TEXT COLLATE "C",
    failure_reason  TEXT COLLATE "C",
    created_at      BIGINT NOT NULL,
    expires_at      BIGINT NOT NULL,
    paid_at         BIGINT,
    closed_at       BIGINT,
    unsettled       BOOLEAN NOT NULL,
    calls           BIGINT NOT NULL,
    busy_until      BIGINT NOT NULL,
    next_check_at   BIGINT,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, external_key),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id)
);
CREATE INDEX payment_requests_by_order ON payment_requests (tenant_id, order_id, id);
CREATE INDEX payment_requests_due ON payment_requests (next_check_at) WHERE next_check_at IS NOT NULL;

-- Money moves only through three append-only tables: payments, payment_reversals and refund_payouts.
CREATE TABLE payments (
    tenant_id          TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id                 TEXT COLLATE "C" NOT NULL,
    order_id           TEXT COLLATE "C",
    payment_request_id TEXT COLLATE "C",
    amount             BIGINT NOT NULL CHECK (amount > 0),
    fee                BIGINT NOT NULL CHECK (fee BETWEEN 0 AND amount),
    channel            TEXT COLLATE "C",
    reference          TEXT COLLATE "C",
    received_at        BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, payment_request_id, reference),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id),
    FOREIGN KEY (tenant_id, payment_request_id) REFERENCES payment_requests (tenant_id, id)
);
CREATE INDEX payments_by_order ON payments (tenant_id, order_id, id);
CREATE INDEX payments_by_time ON payments (tenant_id, received_at, id);

CREATE TABLE payment_reversals (
    tenant_id   TEXT COLLATE "C" NOT NULL,
    payment_id  TEXT COLLATE "C" NOT NULL,
    reversed_at BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, payment_id),
    FOREIGN KEY (tenant_id, payment_id) REFERENCES payments (tenant_id, id)
);
CREATE INDEX payment_reversals_by_time ON payment_reversals (tenant_id, reversed_at);

CREATE TABLE refunds (
    tenant_id        TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id               TEXT COLLATE "C" NOT NULL,
    external_id      TEXT COLLATE "C",
    external_key     TEXT COLLATE "C",
    order_id         TEXT COLLATE "C",
    payment_id       TEXT COLLATE "C",
    amount           BIGINT NOT NULL CHECK (amount > 0),
    status           TEXT COLLATE "C" NOT NULL CHECK (status IN ('PENDING', 'SUCCEEDED', 'FAILED')),
    reason           TEXT COLLATE "C",
    manual_reference TEXT COLLATE "C",
    lines            TEXT COLLATE "C" NOT NULL,
    restock          BOOLEAN NOT NULL,
    failure_reason   TEXT COLLATE "C",
    created_at       BIGINT NOT NULL,
    unsettled        BOOLEAN NOT NULL,
    calls            BIGINT NOT NULL,
    busy_until       BIGINT NOT NULL,
    next_check_at    BIGINT,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, external_key),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id),
    FOREIGN KEY (tenant_id, payment_id) REFERENCES payments (tenant_id, id)
);
CREATE INDEX refunds_by_order ON refunds (tenant_id, order_id, id);
CREATE INDEX refunds_by_payment ON refunds (tenant_id, payment_id);
CREATE INDEX refunds_due ON refunds (next_check_at) WHERE next_check_at IS NOT NULL;

CREATE TABLE refund_payouts (
    tenant_id TEXT COLLATE "C" NOT NULL,
    refund_id TEXT COLLATE "C" NOT NULL,
    amount    BIGINT NOT NULL CHECK (amount > 0),
    credit    BIGINT NOT NULL CHECK (credit BETWEEN 0 AND amount),
    channel   TEXT COLLATE "C",
    paid_at   BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, refund_id),
    FOREIGN KEY (tenant_id, refund_id) REFERENCES refunds (tenant_id, id)
);
CREATE INDEX refund_payouts_by_time ON refund_payouts (tenant_id, paid_at);

CREATE TABLE events (
    tenant_id   TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    sequence    BIGINT NOT NULL CHECK (sequence > 0),
    id          TEXT COLLATE "C" NOT NULL,
    type        TEXT COLLATE "C" NOT NULL,
    occurred_at BIGINT NOT NULL,
    data        TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant_id, sequence)
);
CREATE INDEX events_checkpoints ON events (tenant_id, sequence) WHERE type = 'audit.checkpoint';

CREATE TABLE webhook_endpoints (
    tenant_id             TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id                    TEXT COLLATE "C" NOT NULL,
    url                   TEXT COLLATE "C" NOT NULL,
    event_types           TEXT COLLATE "C" NOT NULL,
    active                BOOLEAN NOT NULL,
    api_key_id            TEXT COLLATE "C",
    sealed_secret         BYTEA NOT NULL,
    sealed_old_secret     BYTEA,
    old_secret_expires_at BIGINT,
    rotated_at            BIGINT,
    created_by_kind       TEXT COLLATE "C" NOT NULL,
    created_by_id         TEXT COLLATE "C",
    created_by_label      TEXT COLLATE "C" NOT NULL,
    created_at            BIGINT NOT NULL,
    deleted_at            BIGINT,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, api_key_id) REFERENCES api_keys (tenant_id, id)
);

CREATE TABLE webhook_deliveries (
    tenant_id       TEXT COLLATE "C" NOT NULL,
    id              TEXT COLLATE "C" NOT NULL,
    endpoint_id     TEXT COLLATE "C" NOT NULL,
    event_sequence  BIGINT NOT NULL,
    status          TEXT COLLATE "C" NOT NULL CHECK (status IN ('PENDING', 'SUCCEEDED', 'FAILED')),
    attempts        BIGINT NOT NULL,
    failures        BIGINT NOT NULL,
    last_attempt_at BIGINT,
    last_status     BIGINT,
    last_error      TEXT COLLATE "C",
    next_attempt_at BIGINT,
    created_at      BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, endpoint_id) REFERENCES webhook_endpoints (tenant_id, id),
    FOREIGN KEY (tenant_id, event_sequence) REFERENCES events (tenant_id, sequence)
);
CREATE INDEX webhook_deliveries_by_endpoint ON webhook_deliveries (tenant_id, endpoint_id, id);
CREATE INDEX webhook_deliveries_due ON webhook_deliveries (tenant_id, endpoint_id, next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX webhook_deliveries_by_age ON webhook_deliveries (tenant_id, created_at);

-- Running totals for reports. Package rollup explains them, and can rebuild them.
CREATE TABLE sales_totals (
    tenant_id  TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    project_id TEXT COLLATE "C" NOT NULL,
    unit       BIGINT NOT NULL,
    starts_at  BIGINT NOT NULL,
    subject    TEXT COLLATE "C" NOT NULL,
    orders     BIGINT NOT NULL,
    revenue    BIGINT NOT NULL,
    discounts  BIGINT NOT NULL,
    shipping   BIGINT NOT NULL,
    tax        BIGINT NOT NULL,
    refunds    BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, project_id, unit, starts_at, subject)
);

CREATE TABLE product_totals (
    tenant_id  TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    project_id TEXT COLLATE "C" NOT NULL,
    unit       BIGINT NOT NULL,
    starts_at  BIGINT NOT NULL,
    subject    TEXT COLLATE "C" NOT NULL,
    quantity   BIGINT NOT NULL,
    revenue    BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, project_id, unit, starts_at, subject)
);

CREATE TABLE customer_totals (
    tenant_id  TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    project_id TEXT COLLATE "C" NOT NULL,
    unit       BIGINT NOT NULL,
    starts_at  BIGINT NOT NULL,
    subject    TEXT COLLATE "C" NOT NULL,
    orders     BIGINT NOT NULL,
    revenue    BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, project_id, unit, starts_at, subject)
);

CREATE TABLE cash_totals (
    tenant_id  TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    project_id TEXT COLLATE "C" NOT NULL,
    unit       BIGINT NOT NULL,
    starts_at  BIGINT NOT NULL,
    subject    TEXT COLLATE "C" NOT NULL,
    received   BIGINT NOT NULL,
    surcharges BIGINT NOT NULL,
    refunded   BIGINT NOT NULL,
    reversed   BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, project_id, unit, starts_at, subject)
);

CALL niaga_own_by_tenant('memberships');
CALL niaga_own_by_tenant('api_keys');
CALL niaga_own_by_tenant('invitations');
CALL niaga_own_by_tenant('idempotency_records');
CALL niaga_own_by_tenant('audit_entries');
CALL niaga_own_by_tenant('products');
CALL niaga_own_by_tenant('customers');
CALL niaga_own_by_tenant('projects');
CALL niaga_own_by_tenant('orders');
CALL niaga_own_by_tenant('order_items');
CALL niaga_own_by_tenant('stock_movements');
CALL niaga_own_by_tenant('gateway_accounts');
CALL niaga_own_by_tenant('payment_channels');
CALL niaga_own_by_tenant('payment_requests');
CALL niaga_own_by_tenant('payments');
CALL niaga_own_by_tenant('payment_reversals');
CALL niaga_own_by_tenant('refunds');
CALL niaga_own_by_tenant('refund_payouts');
CALL niaga_own_by_tenant('events');
CALL niaga_own_by_tenant('webhook_endpoints');
CALL niaga_own_by_tenant('webhook_deliveries');
CALL niaga_own_by_tenant('sales_totals');
CALL niaga_own_by_tenant('product_totals');
CALL niaga_own_by_tenant('customer_totals');
CALL niaga_own_by_tenant('cash_totals');
CALL niaga_append_only('audit_entries');
CALL niaga_append_only('stock_movements');
CALL niaga_append_only('payments');
CALL niaga_append_only('payment_reversals');
CALL niaga_append_only('refund_payouts');
CALL niaga_append_only('events');
