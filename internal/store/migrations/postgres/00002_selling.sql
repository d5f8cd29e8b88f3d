-- Format 2: goods, month end, buyers, mail, extensions and erasure.

-- +goose Up
-- PROCEDURES AND FUNCTIONS

-- The planner must never expect a tenant to have few rows. It cannot see into the CASE, so it does not look the
-- tenant up in its statistics, and with n_distinct at 1 it plans for the largest tenant.
-- +goose StatementBegin
CREATE PROCEDURE niaga_confine_to_tenant(name text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format($policy$ALTER POLICY tenant_isolation ON %I USING (
        CASE WHEN tenant_id = current_setting('niaga.tenant', true) THEN true ELSE current_setting('niaga.tenant', true) = '*' END)$policy$, name);
    EXECUTE format('ALTER TABLE %I ALTER tenant_id SET (n_distinct = 1)', name);
END $$;
-- +goose StatementEnd

-- The keys are still checked with each statement, unless a transaction asks for that to wait until its commit.
-- +goose StatementBegin
CREATE PROCEDURE niaga_defer_foreign_keys(name text) LANGUAGE plpgsql AS $$
DECLARE
    key text;
BEGIN
    FOR key IN SELECT conname FROM pg_constraint WHERE conrelid = quote_ident(name)::regclass AND contype = 'f' AND NOT condeferrable LOOP
        EXECUTE format('ALTER TABLE %I ALTER CONSTRAINT %I DEFERRABLE', name, key);
    END LOOP;
END $$;
-- +goose StatementEnd

-- Call this for every table with a tenant_id. The store sets niaga.tenant in each transaction,
-- to a tenant's id or to * for its cross-tenant door. With neither, the table looks empty.
-- +goose StatementBegin
CREATE OR REPLACE PROCEDURE niaga_own_by_tenant(name text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', name);
    EXECUTE format('CREATE POLICY tenant_isolation ON %I USING (false)', name);
    CALL niaga_confine_to_tenant(name);
    CALL niaga_defer_foreign_keys(name);
    EXECUTE format('CREATE TRIGGER keep_tenant BEFORE UPDATE OF tenant_id ON %I FOR EACH ROW EXECUTE FUNCTION niaga_refuse(%L)',
        name, 'tenant_id cannot change');
END $$;
-- +goose StatementEnd

-- History can be deleted only after its tenant's own row. Row-level security confines the statement to that tenant,
-- and the foreign keys let the transaction commit only if all of the tenant's other rows have gone too.
-- The setting niaga.deleting keeps a superuser, whom row-level security does not confine, from passing by mistake.
-- +goose StatementBegin
CREATE FUNCTION niaga_tenant_is_going() RETURNS boolean LANGUAGE sql AS $$
    SELECT EXISTS (
        SELECT FROM current_setting('niaga.tenant', true) AS tenant
        WHERE tenant = current_setting('niaga.deleting', true) AND tenant NOT IN ('', '*') AND NOT EXISTS (SELECT FROM tenants WHERE id = tenant))
$$;
-- +goose StatementEnd

-- Every trigger that refuses a DELETE runs one of these two functions.
-- +goose StatementBegin
CREATE OR REPLACE FUNCTION niaga_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' AND niaga_tenant_is_going() THEN
        RETURN OLD;
    END IF;
    RAISE EXCEPTION '%', TG_ARGV[0];
END $$;
-- +goose StatementEnd

-- Row-level security confines the statement that this lets through to the unlocked tenant.
-- +goose StatementBegin
CREATE FUNCTION niaga_refuse_unless_unlocked() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' AND niaga_tenant_is_going()
        OR TG_OP = TG_ARGV[0] AND EXISTS (SELECT 1 FROM unlocked_histories WHERE tenant_id = current_setting('niaga.tenant', true)) THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;
-- +goose StatementEnd

-- The tables of format 1 get the same. n_distinct takes effect when a table is next analysed.
-- +goose StatementBegin
DO $$
DECLARE
    name text;
BEGIN
    FOR name IN SELECT tablename FROM pg_policies WHERE schemaname = current_schema() AND policyname = 'tenant_isolation' LOOP
        CALL niaga_confine_to_tenant(name);
        CALL niaga_defer_foreign_keys(name);
        IF pg_relation_size(quote_ident(name)) > 0 THEN
            EXECUTE format('ANALYZE %I', name);
        END IF;
    END LOOP;
END $$;
-- +goose StatementEnd

-- NEW TABLES

-- The search index, which docs/search.md describes.
-- There is no foreign key: row_id names a row of one of several tables, and a check for each term would slow every order.
CREATE TABLE search_terms (
    tenant_id TEXT COLLATE "C" NOT NULL,
    kind      SMALLINT NOT NULL,
    term      TEXT COLLATE "C" NOT NULL,
    lead      TEXT COLLATE "C" NOT NULL,
    row_id    TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant_id, kind, term, lead, row_id)
);
CALL niaga_own_by_tenant('search_terms');

-- What a tenant's orders come to in all, which bounds every sales report.
CREATE TABLE turnovers (
    tenant_id TEXT COLLATE "C" PRIMARY KEY REFERENCES tenants,
    amount    BIGINT NOT NULL
);
CALL niaga_own_by_tenant('turnovers');

-- Each state of an entity, stored once. Rows written before this keep their text in before_json, after_json and data.
CREATE TABLE snapshots (
    tenant_id TEXT COLLATE "C" NOT NULL,
    entity_id TEXT COLLATE "C" NOT NULL,
    digest    BYTEA NOT NULL,
    body      BYTEA NOT NULL,
    PRIMARY KEY (tenant_id, entity_id, digest)
);
CALL niaga_own_by_tenant('snapshots');
CALL niaga_append_only('snapshots');

CREATE TABLE tax_rates (
    tenant_id    TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id           TEXT COLLATE "C" NOT NULL,
    name         TEXT COLLATE "C" NOT NULL,
    basis_points BIGINT NOT NULL CHECK (basis_points BETWEEN 0 AND 10000),
    is_default   BOOLEAN NOT NULL,
    archived     BOOLEAN NOT NULL,
    created_at   BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CALL niaga_own_by_tenant('tax_rates');

CREATE TABLE vouchers (
    tenant_id             TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id                    TEXT COLLATE "C" NOT NULL,
    code                  TEXT COLLATE "C" NOT NULL,
    code_key              TEXT COLLATE "C" NOT NULL,
    amount                BIGINT CHECK (amount > 0),
    basis_points          BIGINT CHECK (basis_points BETWEEN 1 AND 10000),
    max_discount          BIGINT,
    free_shipping         BOOLEAN NOT NULL,
    min_subtotal          BIGINT,
    starts_at             BIGINT,
    ends_at               BIGINT,
    max_uses              BIGINT,
    max_uses_per_customer BIGINT,
    uses                  BIGINT NOT NULL CHECK (uses >= 0),
    archived              BOOLEAN NOT NULL,
    search_text           TEXT COLLATE "C" NOT NULL,
    created_at            BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, code_key)
);
CALL niaga_own_by_tenant('vouchers');
CREATE INDEX vouchers_archived ON vouchers (tenant_id, id) WHERE archived;

CREATE TABLE shipping_methods (
    tenant_id        TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id               TEXT COLLATE "C" NOT NULL,
    name             TEXT COLLATE "C" NOT NULL,
    price            BIGINT NOT NULL CHECK (price >= 0),
    price_per_kg     BIGINT,
    free_from        BIGINT,
    countries        TEXT COLLATE "C" NOT NULL,
    provinces        TEXT COLLATE "C" NOT NULL,
    tax_rate_id      TEXT COLLATE "C",
    cash_on_delivery BOOLEAN NOT NULL,
    archived         BOOLEAN NOT NULL,
    created_at       BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, tax_rate_id) REFERENCES tax_rates (tenant_id, id)
);
CALL niaga_own_by_tenant('shipping_methods');

CREATE TABLE listings (
    tenant_id   TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id          TEXT COLLATE "C" NOT NULL,
    handle      TEXT COLLATE "C" NOT NULL,
    title       TEXT COLLATE "C" NOT NULL,
    published   BOOLEAN NOT NULL,
    created_at  BIGINT NOT NULL,
    tags        TEXT COLLATE "C" NOT NULL,
    tag_keys    TEXT COLLATE "C" NOT NULL,
    search_text TEXT COLLATE "C" NOT NULL,
    options     TEXT COLLATE "C" NOT NULL,
    product_ids TEXT COLLATE "C" NOT NULL,
    images      TEXT COLLATE "C" NOT NULL,
    description TEXT COLLATE "C",
    updated_at  BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, handle)
);
CALL niaga_own_by_tenant('listings');
CREATE INDEX listings_published ON listings (tenant_id, id) WHERE published;
CREATE INDEX listings_unpublished ON listings (tenant_id, id) WHERE NOT published;
CREATE INDEX listings_by_update ON listings (tenant_id, updated_at, id);

-- An uploaded picture, at each of its widths.
CREATE TABLE image_files (
    tenant_id    TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    image_id     TEXT COLLATE "C" NOT NULL,
    width        BIGINT NOT NULL,
    content_type TEXT COLLATE "C" NOT NULL,
    body         BYTEA NOT NULL,
    PRIMARY KEY (tenant_id, image_id, width)
);
CALL niaga_own_by_tenant('image_files');

CREATE TABLE shipments (
    tenant_id       TEXT COLLATE "C" NOT NULL,
    id              TEXT COLLATE "C" NOT NULL,
    order_id        TEXT COLLATE "C" NOT NULL,
    carrier         TEXT COLLATE "C",
    tracking_number TEXT COLLATE "C",
    created_at      BIGINT NOT NULL,
    lines           TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id)
);
CALL niaga_own_by_tenant('shipments');
CREATE INDEX shipments_by_order ON shipments (tenant_id, order_id);

CREATE TABLE returns (
    tenant_id     TEXT COLLATE "C" NOT NULL,
    id            TEXT COLLATE "C" NOT NULL,
    order_id      TEXT COLLATE "C" NOT NULL,
    unsent        BOOLEAN NOT NULL,
    restock       BOOLEAN NOT NULL,
    reason        TEXT COLLATE "C",
    amount_waived BIGINT NOT NULL CHECK (amount_waived >= 0),
    created_at    BIGINT NOT NULL,
    lines         TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id)
);
CALL niaga_own_by_tenant('returns');
CREATE INDEX returns_by_order ON returns (tenant_id, order_id);

CREATE TABLE tax_totals (
    tenant_id  TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    project_id TEXT COLLATE "C" NOT NULL,
    unit       BIGINT NOT NULL,
    starts_at  BIGINT NOT NULL,
    subject    TEXT COLLATE "C" NOT NULL,
    collected  BIGINT NOT NULL,
    base       BIGINT NOT NULL,
    refunded   BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, project_id, unit, starts_at, subject)
);
CALL niaga_own_by_tenant('tax_totals');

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
CREATE INDEX statement_lines_by_order ON statement_lines (tenant_id, order_id) WHERE order_id IS NOT NULL;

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
CREATE INDEX late_changes_by_customer ON late_changes (tenant_id, subject) WHERE report = 'customer_totals';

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

-- Which network each recent checkout came from, as a keyed hash.
CREATE TABLE checkouts (
    tenant_id  TEXT COLLATE "C" NOT NULL,
    network    TEXT COLLATE "C" NOT NULL,
    order_id   TEXT COLLATE "C" NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, network, order_id),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id)
);
CALL niaga_own_by_tenant('checkouts');
CREATE INDEX checkouts_by_time ON checkouts (tenant_id, created_at);

-- The outbox. A row names what its mail is about, and holds no address and no text.
CREATE TABLE mail_messages (
    tenant_id       TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id              TEXT COLLATE "C" NOT NULL,
    kind            TEXT COLLATE "C" NOT NULL,
    entity_id       TEXT COLLATE "C" NOT NULL,
    sealed_token    BYTEA,
    inbox_key       TEXT COLLATE "C",
    counted_at      BIGINT,
    failures        BIGINT NOT NULL,
    next_attempt_at BIGINT,
    created_at      BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CALL niaga_own_by_tenant('mail_messages');
CREATE INDEX mail_messages_due ON mail_messages (next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX mail_messages_due_in_tenant ON mail_messages (tenant_id, next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX mail_messages_by_inbox ON mail_messages (tenant_id, inbox_key, counted_at);
CREATE INDEX mail_messages_by_time ON mail_messages (tenant_id, created_at);

-- Who has asked for a password reset. No tenant owns it, because an account may belong to none.
CREATE TABLE reset_requests (
    id              TEXT COLLATE "C" PRIMARY KEY,
    email           TEXT COLLATE "C" NOT NULL,
    failures        BIGINT NOT NULL,
    next_attempt_at BIGINT,
    created_at      BIGINT NOT NULL
);
CREATE INDEX reset_requests_due ON reset_requests (next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX reset_requests_by_email ON reset_requests (email, created_at);

-- The text is kept so that a copy can make an extension's tables without the extension.
CREATE TABLE extension_migrations (
    extension TEXT COLLATE "C" NOT NULL,
    number    BIGINT NOT NULL,
    text      TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (extension, number)
);

-- The events that an extension has yet to handle after their commit.
CREATE TABLE extension_tasks (
    tenant_id       TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id              TEXT COLLATE "C" NOT NULL,
    handler         TEXT COLLATE "C" NOT NULL,
    event_sequence  BIGINT NOT NULL,
    entity_id       TEXT COLLATE "C" NOT NULL,
    failures        BIGINT NOT NULL,
    next_attempt_at BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CALL niaga_own_by_tenant('extension_tasks');
CREATE INDEX extension_tasks_due ON extension_tasks (tenant_id, handler, next_attempt_at, id);

-- The keys of the writes that extensions have made outside a mutation.
CREATE TABLE extension_writes (
    tenant_id  TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id         TEXT COLLATE "C" NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CALL niaga_own_by_tenant('extension_writes');
CREATE INDEX extension_writes_by_time ON extension_writes (tenant_id, created_at);

-- A write that erases a customer adds its tenant here, and removes it before the commit.
CREATE TABLE unlocked_histories (
    tenant_id TEXT COLLATE "C" PRIMARY KEY REFERENCES tenants
);
CALL niaga_own_by_tenant('unlocked_histories');

-- A tenant's table whose rows after last_id are still as format 1 left them. See internal/upgrade.
CREATE TABLE pending_upgrades (
    tenant_id TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    kind      SMALLINT NOT NULL,
    last_id   TEXT COLLATE "C" NOT NULL,
    rows_done BIGINT NOT NULL,
    rows_all  BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, kind)
);
CALL niaga_own_by_tenant('pending_upgrades');

-- NEW COLUMNS

-- SQLite cannot add a foreign key of two columns to a table, so the new ids have none on either database.

ALTER TABLE audit_entries
    ADD before_digest BYTEA,
    ADD after_digest BYTEA,
    ADD status TEXT COLLATE "C";

-- The API counts catalog events and the others apart. catalog_count is the number of catalog events up to and with this one.
ALTER TABLE events
    ADD entity_id TEXT COLLATE "C",
    ADD digest BYTEA,
    ADD catalog BOOLEAN NOT NULL DEFAULT FALSE,
    ADD catalog_count BIGINT NOT NULL DEFAULT 0;

ALTER TABLE tenants
    ADD locale TEXT COLLATE "C" NOT NULL DEFAULT 'en',
    ADD address TEXT COLLATE "C",
    ADD tax_number TEXT COLLATE "C",
    ADD prices_include_tax BOOLEAN NOT NULL DEFAULT FALSE,
    ADD member_discount_basis_points BIGINT,
    ADD books_closed_through TEXT COLLATE "C",
    ADD storefront BOOLEAN NOT NULL DEFAULT FALSE,
    ADD storefront_origins TEXT COLLATE "C",
    ADD about TEXT COLLATE "C",
    ADD brand_color TEXT COLLATE "C",
    ADD logo_url TEXT COLLATE "C",
    ADD payment_note TEXT COLLATE "C",
    ADD checkout_minutes BIGINT NOT NULL DEFAULT 60,
    ADD mail_all_orders BOOLEAN NOT NULL DEFAULT FALSE,
    ADD buyer_key TEXT COLLATE "C" NOT NULL DEFAULT '';

ALTER TABLE products
    ADD compare_at_price BIGINT,
    ADD barcode TEXT COLLATE "C",
    ADD barcode_key TEXT COLLATE "C",
    ADD weight_grams BIGINT,
    ADD requires_shipping BOOLEAN NOT NULL DEFAULT TRUE,
    ADD tax_rate_id TEXT COLLATE "C",
    ADD listing_id TEXT COLLATE "C",
    ADD option_values TEXT COLLATE "C",
    ADD metadata TEXT COLLATE "C",
    ADD updated_at BIGINT NOT NULL DEFAULT 0;

ALTER TABLE customers
    ADD external_id TEXT COLLATE "C",
    ADD address TEXT COLLATE "C",
    ADD metadata TEXT COLLATE "C",
    ADD updated_at BIGINT NOT NULL DEFAULT 0,
    ADD merged_ids TEXT COLLATE "C",
    ADD erased_at BIGINT;

ALTER TABLE orders
    ADD cash_on_delivery BOOLEAN NOT NULL DEFAULT FALSE,
    ADD ready_to_ship BOOLEAN NOT NULL DEFAULT FALSE,
    ADD prices_include_tax BOOLEAN NOT NULL DEFAULT FALSE,
    ADD voucher_discount BIGINT NOT NULL DEFAULT 0,
    ADD tax_included BIGINT NOT NULL DEFAULT 0,
    ADD shipping_tax BIGINT NOT NULL DEFAULT 0,
    ADD amount_waived BIGINT NOT NULL DEFAULT 0,
    ADD other_tax_credited BIGINT NOT NULL DEFAULT 0,
    ADD shipping_tax_basis_points BIGINT,
    ADD own_shipping BIGINT,
    ADD own_tax BIGINT,
    ADD voucher_id TEXT COLLATE "C",
    ADD voucher_code TEXT COLLATE "C",
    ADD shipping_method_id TEXT COLLATE "C",
    ADD shipping_method_name TEXT COLLATE "C",
    ADD terms TEXT COLLATE "C",
    ADD contact TEXT COLLATE "C",
    ADD shipping_address TEXT COLLATE "C",
    ADD billing_address TEXT COLLATE "C",
    ADD amount_charged_back BIGINT NOT NULL DEFAULT 0,
    ADD open_discrepancies BIGINT NOT NULL DEFAULT 0,
    ADD link_salt BIGINT NOT NULL DEFAULT 0,
    ADD link_replaced_at BIGINT,
    ADD from_storefront BOOLEAN NOT NULL DEFAULT FALSE,
    ADD backdated BOOLEAN NOT NULL DEFAULT FALSE,
    ADD paid_mailed BOOLEAN NOT NULL DEFAULT FALSE,
    ADD updated_at BIGINT NOT NULL DEFAULT 0,
    ADD extension_discounts TEXT COLLATE "C",
    ADD imported_number TEXT COLLATE "C",
    ADD imported_statuses TEXT COLLATE "C",
    ADD import_key TEXT COLLATE "C";

ALTER TABLE order_items
    ADD discount BIGINT NOT NULL DEFAULT 0,
    ADD tax BIGINT NOT NULL DEFAULT 0,
    ADD amount_waived BIGINT NOT NULL DEFAULT 0,
    ADD amount_undone BIGINT NOT NULL DEFAULT 0,
    ADD tax_credited BIGINT NOT NULL DEFAULT 0,
    ADD quantity_shipped INTEGER NOT NULL DEFAULT 0,
    ADD quantity_dropped INTEGER NOT NULL DEFAULT 0,
    ADD quantity_returned INTEGER NOT NULL DEFAULT 0,
    ADD quantity_waived INTEGER NOT NULL DEFAULT 0,
    ADD weight_grams INTEGER NOT NULL DEFAULT 0,
    ADD requires_shipping BOOLEAN NOT NULL DEFAULT TRUE,
    ADD list_price BIGINT,
    ADD tax_basis_points BIGINT;

ALTER TABLE product_totals
    ADD undone BIGINT NOT NULL DEFAULT 0,
    ADD deductions BIGINT NOT NULL DEFAULT 0;

ALTER TABLE sales_totals
    ADD deductions BIGINT NOT NULL DEFAULT 0;

ALTER TABLE customer_totals
    ADD deductions BIGINT NOT NULL DEFAULT 0;

ALTER TABLE payment_requests
    ADD return_url TEXT COLLATE "C";

ALTER TABLE refunds
    ADD gateway_id TEXT COLLATE "C";

ALTER TABLE cash_totals
    ADD gateway_fees BIGINT NOT NULL DEFAULT 0;

-- NEW INDEXES ON THE TABLES OF FORMAT 1

-- Lists by status, type and action. Each condition is repeated by a store.Category, which says why it is there.
DROP INDEX events_checkpoints;
CREATE INDEX orders_by_status ON orders (tenant_id, status, placed_at, id) WHERE length(status) > 0;
CREATE INDEX payment_requests_by_status ON payment_requests (tenant_id, status, id) WHERE length(status) > 0;
CREATE INDEX refunds_by_status ON refunds (tenant_id, status, id) WHERE length(status) > 0;
CREATE INDEX webhook_deliveries_by_status ON webhook_deliveries (tenant_id, status, id) WHERE status NOT IN ('SUCCEEDED');
CREATE INDEX events_by_type ON events (tenant_id, type, sequence) WHERE type NOT IN ('order.created', 'order.paid', 'order.shipped', 'order.completed');
CREATE INDEX audit_entries_by_action ON audit_entries (tenant_id, action, sequence)
    WHERE action NOT IN ('order.created', 'order.status_changed', 'payment.received');

-- One tenant's checks are found without passing over the backlog of another.
CREATE INDEX payment_requests_due_in_tenant ON payment_requests (tenant_id, next_check_at) WHERE next_check_at IS NOT NULL;
CREATE INDEX refunds_due_in_tenant ON refunds (tenant_id, next_check_at) WHERE next_check_at IS NOT NULL;

-- A file often names a product or a buyer, and says no more of them.
CREATE INDEX products_by_name ON products (tenant_id, name);
CREATE INDEX customers_by_name ON customers (tenant_id, name);

-- An event of the first release has its entity's id only at the start of its text.
CREATE INDEX events_by_own_entity ON events (tenant_id, substr(data, 8, 30)) WHERE entity_id IS NULL;

-- The oldest customer with a phone number is wanted, and without the id here that invites a walk in order of age.
DROP INDEX customers_by_phone;
CREATE INDEX customers_by_phone ON customers (tenant_id, phone_key, id) WHERE phone_key IS NOT NULL;

CREATE INDEX orders_by_voucher ON orders (tenant_id, voucher_id, customer_id) WHERE voucher_id IS NOT NULL;
CREATE INDEX orders_to_ship ON orders (tenant_id, placed_at, id) WHERE ready_to_ship;
CREATE INDEX orders_to_collect ON orders (tenant_id, placed_at, id) WHERE cash_on_delivery AND amount_due > 0;
CREATE INDEX orders_by_update ON orders (tenant_id, updated_at, id);
CREATE UNIQUE INDEX orders_by_import_key ON orders (tenant_id, import_key) WHERE import_key IS NOT NULL;
CREATE INDEX orders_by_imported_number ON orders (tenant_id, imported_number) WHERE imported_number IS NOT NULL;
CREATE INDEX payment_requests_by_account ON payment_requests (tenant_id, va_number) WHERE va_number IS NOT NULL;
CREATE INDEX audit_entries_by_time ON audit_entries (tenant_id, occurred_at, sequence);
CREATE INDEX invitations_by_email ON invitations (tenant_id, email);
CREATE INDEX products_archived ON products (tenant_id, id) WHERE archived;
CREATE UNIQUE INDEX products_by_barcode ON products (tenant_id, barcode_key) WHERE barcode_key IS NOT NULL;
CREATE INDEX products_by_listing ON products (tenant_id, listing_id) WHERE listing_id IS NOT NULL;
CREATE INDEX products_by_update ON products (tenant_id, updated_at, id);
CREATE INDEX customers_by_name_alone ON customers (tenant_id, search_text) WHERE email IS NULL AND phone IS NULL;
CREATE UNIQUE INDEX customers_by_external_id ON customers (tenant_id, external_id) WHERE external_id IS NOT NULL;
CREATE INDEX customers_by_name_and_external_id ON customers (tenant_id, name) WHERE email IS NULL AND phone IS NULL AND external_id IS NOT NULL;
CREATE INDEX customers_by_update ON customers (tenant_id, updated_at, id);
CREATE INDEX payments_by_reference ON payments (tenant_id, reference) WHERE reference IS NOT NULL;

-- WHAT AN ERASURE MAY CHANGE

CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_entries FOR EACH STATEMENT EXECUTE FUNCTION niaga_refuse_unless_unlocked('UPDATE');
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events FOR EACH STATEMENT EXECUTE FUNCTION niaga_refuse_unless_unlocked('UPDATE');
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON payments FOR EACH STATEMENT EXECUTE FUNCTION niaga_refuse_unless_unlocked('UPDATE');
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON snapshots FOR EACH STATEMENT EXECUTE FUNCTION niaga_refuse_unless_unlocked('DELETE');

-- ROWS OF FORMAT 1

-- Row-level security applies to a migration too, and would show it no rows.
SET LOCAL niaga.tenant = '*';

UPDATE tenants SET locale = 'id' WHERE currency = 'IDR';

-- The database's random numbers are cryptographic ones. Older orders' links come from this key alone.
UPDATE tenants SET buyer_key = replace(gen_random_uuid()::TEXT || gen_random_uuid()::TEXT, '-', '');

INSERT INTO turnovers (tenant_id, amount)
SELECT tenant_id, LEAST(SUM(subtotal + shipping + tax), 1::BIGINT << 62) FROM orders WHERE status <> 'CANCELLED' GROUP BY tenant_id;

-- The program does the rest in short writes, since it needs Unicode, phone numbers and arithmetic that SQL lacks.
INSERT INTO pending_upgrades (tenant_id, kind, last_id, rows_done, rows_all)
SELECT tenant_id, 1, '', 0, COUNT(*) FROM orders GROUP BY tenant_id
UNION ALL SELECT tenant_id, 2, '', 0, COUNT(*) FROM customers GROUP BY tenant_id
UNION ALL SELECT tenant_id, 3, '', 0, COUNT(*) FROM products GROUP BY tenant_id;

-- These held only reminders of rows that are due, which the sweeps find.
DROP TABLE IF EXISTS river_job, river_leader, river_migration, river_notification, river_queue;
DROP FUNCTION IF EXISTS river_job_state_in_bitmask;
DROP TYPE IF EXISTS river_job_state;
