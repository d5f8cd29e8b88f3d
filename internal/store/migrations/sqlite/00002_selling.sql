-- Format 2: goods, month end, buyers, mail, extensions and erasure.

-- +goose Up
-- NEW TABLES

-- The search index, which docs/search.md describes.
-- There is no foreign key: row_id names a row of one of several tables, and a check for each term would slow every order.
CREATE TABLE search_terms (
    tenant_id TEXT NOT NULL,
    kind      INTEGER NOT NULL,
    term      TEXT NOT NULL,
    lead      TEXT NOT NULL,
    row_id    TEXT NOT NULL,
    PRIMARY KEY (tenant_id, kind, term, lead, row_id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER search_terms_keep_tenant BEFORE UPDATE OF tenant_id ON search_terms BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

-- What a tenant's orders come to in all, which bounds every sales report.
CREATE TABLE turnovers (
    tenant_id TEXT PRIMARY KEY REFERENCES tenants,
    amount    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TRIGGER turnovers_keep_tenant BEFORE UPDATE OF tenant_id ON turnovers BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

-- Each state of an entity, stored once. Rows written before this keep their text in before_json, after_json and data.
CREATE TABLE snapshots (
    tenant_id TEXT NOT NULL,
    entity_id TEXT NOT NULL,
    digest    BLOB NOT NULL,
    body      BLOB NOT NULL,
    PRIMARY KEY (tenant_id, entity_id, digest)
) STRICT;
CREATE TRIGGER snapshots_no_update BEFORE UPDATE ON snapshots BEGIN SELECT RAISE(ABORT, 'snapshots is append-only'); END;
-- INSERT OR REPLACE would pass the triggers. Saving a state again is usual, so it is ignored and not refused.
CREATE TRIGGER snapshots_no_replace BEFORE INSERT ON snapshots
    WHEN EXISTS (SELECT 1 FROM snapshots WHERE tenant_id = NEW.tenant_id AND entity_id = NEW.entity_id AND digest = NEW.digest)
    BEGIN SELECT RAISE(IGNORE); END;

CREATE TABLE tax_rates (
    tenant_id    TEXT NOT NULL REFERENCES tenants,
    id           TEXT NOT NULL,
    name         TEXT NOT NULL,
    basis_points INTEGER NOT NULL CHECK (basis_points BETWEEN 0 AND 10000),
    is_default   INTEGER NOT NULL,
    archived     INTEGER NOT NULL,
    created_at   INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER tax_rates_keep_tenant BEFORE UPDATE OF tenant_id ON tax_rates BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

CREATE TABLE vouchers (
    tenant_id             TEXT NOT NULL REFERENCES tenants,
    id                    TEXT NOT NULL,
    code                  TEXT NOT NULL,
    code_key              TEXT NOT NULL,
    amount                INTEGER CHECK (amount > 0),
    basis_points          INTEGER CHECK (basis_points BETWEEN 1 AND 10000),
    max_discount          INTEGER,
    free_shipping         INTEGER NOT NULL,
    min_subtotal          INTEGER,
    starts_at             INTEGER,
    ends_at               INTEGER,
    max_uses              INTEGER,
    max_uses_per_customer INTEGER,
    uses                  INTEGER NOT NULL CHECK (uses >= 0),
    archived              INTEGER NOT NULL,
    search_text           TEXT NOT NULL,
    created_at            INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, code_key)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER vouchers_keep_tenant BEFORE UPDATE OF tenant_id ON vouchers BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE INDEX vouchers_archived ON vouchers (tenant_id, id) WHERE archived;

CREATE TABLE shipping_methods (
    tenant_id        TEXT NOT NULL REFERENCES tenants,
    id               TEXT NOT NULL,
    name             TEXT NOT NULL,
    price            INTEGER NOT NULL CHECK (price >= 0),
    price_per_kg     INTEGER,
    free_from        INTEGER,
    countries        TEXT NOT NULL,
    provinces        TEXT NOT NULL,
    tax_rate_id      TEXT,
    cash_on_delivery INTEGER NOT NULL,
    archived         INTEGER NOT NULL,
    created_at       INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, tax_rate_id) REFERENCES tax_rates (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER shipping_methods_keep_tenant BEFORE UPDATE OF tenant_id ON shipping_methods BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

CREATE TABLE listings (
    tenant_id   TEXT NOT NULL REFERENCES tenants,
    id          TEXT NOT NULL,
    handle      TEXT NOT NULL,
    title       TEXT NOT NULL,
    published   INTEGER NOT NULL,
    created_at  INTEGER NOT NULL,
    tags        TEXT NOT NULL,
    tag_keys    TEXT NOT NULL,
    search_text TEXT NOT NULL,
    options     TEXT NOT NULL,
    product_ids TEXT NOT NULL,
    images      TEXT NOT NULL,
    description TEXT,
    updated_at  INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, handle)
) STRICT;
CREATE TRIGGER listings_keep_tenant BEFORE UPDATE OF tenant_id ON listings BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE INDEX listings_published ON listings (tenant_id, id) WHERE published;
CREATE INDEX listings_unpublished ON listings (tenant_id, id) WHERE NOT published;
CREATE INDEX listings_by_update ON listings (tenant_id, updated_at, id);

-- An uploaded picture, at each of its widths.
CREATE TABLE image_files (
    tenant_id    TEXT NOT NULL REFERENCES tenants,
    image_id     TEXT NOT NULL,
    width        INTEGER NOT NULL,
    content_type TEXT NOT NULL,
    body         BLOB NOT NULL,
    PRIMARY KEY (tenant_id, image_id, width)
) STRICT;
CREATE TRIGGER image_files_keep_tenant BEFORE UPDATE OF tenant_id ON image_files BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

CREATE TABLE shipments (
    tenant_id       TEXT NOT NULL,
    id              TEXT NOT NULL,
    order_id        TEXT NOT NULL,
    carrier         TEXT,
    tracking_number TEXT,
    created_at      INTEGER NOT NULL,
    lines           TEXT NOT NULL,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER shipments_keep_tenant BEFORE UPDATE OF tenant_id ON shipments BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE INDEX shipments_by_order ON shipments (tenant_id, order_id);

CREATE TABLE returns (
    tenant_id     TEXT NOT NULL,
    id            TEXT NOT NULL,
    order_id      TEXT NOT NULL,
    unsent        INTEGER NOT NULL,
    restock       INTEGER NOT NULL,
    reason        TEXT,
    amount_waived INTEGER NOT NULL CHECK (amount_waived >= 0),
    created_at    INTEGER NOT NULL,
    lines         TEXT NOT NULL,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER returns_keep_tenant BEFORE UPDATE OF tenant_id ON returns BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE INDEX returns_by_order ON returns (tenant_id, order_id);

CREATE TABLE tax_totals (
    tenant_id  TEXT NOT NULL REFERENCES tenants,
    project_id TEXT NOT NULL,
    unit       INTEGER NOT NULL,
    starts_at  INTEGER NOT NULL,
    subject    TEXT NOT NULL,
    collected  INTEGER NOT NULL,
    base       INTEGER NOT NULL,
    refunded   INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, project_id, unit, starts_at, subject)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER tax_totals_keep_tenant BEFORE UPDATE OF tenant_id ON tax_totals BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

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
CREATE INDEX statement_lines_by_order ON statement_lines (tenant_id, order_id) WHERE order_id IS NOT NULL;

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
CREATE INDEX late_changes_by_customer ON late_changes (tenant_id, subject) WHERE report = 'customer_totals';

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

-- Which network each recent checkout came from, as a keyed hash.
CREATE TABLE checkouts (
    tenant_id  TEXT NOT NULL,
    network    TEXT NOT NULL,
    order_id   TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, network, order_id),
    FOREIGN KEY (tenant_id, order_id) REFERENCES orders (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER checkouts_keep_tenant BEFORE UPDATE OF tenant_id ON checkouts BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE INDEX checkouts_by_time ON checkouts (tenant_id, created_at);

-- The outbox. A row names what its mail is about, and holds no address and no text.
CREATE TABLE mail_messages (
    tenant_id       TEXT NOT NULL REFERENCES tenants,
    id              TEXT NOT NULL,
    kind            TEXT NOT NULL,
    entity_id       TEXT NOT NULL,
    sealed_token    BLOB,
    inbox_key       TEXT,
    counted_at      INTEGER,
    failures        INTEGER NOT NULL,
    next_attempt_at INTEGER,
    created_at      INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER mail_messages_keep_tenant BEFORE UPDATE OF tenant_id ON mail_messages BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE INDEX mail_messages_due ON mail_messages (next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX mail_messages_due_in_tenant ON mail_messages (tenant_id, next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX mail_messages_by_inbox ON mail_messages (tenant_id, inbox_key, counted_at);
CREATE INDEX mail_messages_by_time ON mail_messages (tenant_id, created_at);

-- Who has asked for a password reset. No tenant owns it, because an account may belong to none.
CREATE TABLE reset_requests (
    id              TEXT PRIMARY KEY,
    email           TEXT NOT NULL,
    failures        INTEGER NOT NULL,
    next_attempt_at INTEGER,
    created_at      INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX reset_requests_due ON reset_requests (next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX reset_requests_by_email ON reset_requests (email, created_at);

-- The text is kept so that a copy can make an extension's tables without the extension.
CREATE TABLE extension_migrations (
    extension TEXT NOT NULL,
    number    INTEGER NOT NULL,
    text      TEXT NOT NULL,
    PRIMARY KEY (extension, number)
) STRICT, WITHOUT ROWID;

-- The events that an extension has yet to handle after their commit.
CREATE TABLE extension_tasks (
    tenant_id       TEXT NOT NULL REFERENCES tenants,
    id              TEXT NOT NULL,
    handler         TEXT NOT NULL,
    event_sequence  INTEGER NOT NULL,
    entity_id       TEXT NOT NULL,
    failures        INTEGER NOT NULL,
    next_attempt_at INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER extension_tasks_keep_tenant BEFORE UPDATE OF tenant_id ON extension_tasks BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE INDEX extension_tasks_due ON extension_tasks (tenant_id, handler, next_attempt_at, id);

-- The keys of the writes that extensions have made outside a mutation.
CREATE TABLE extension_writes (
    tenant_id  TEXT NOT NULL REFERENCES tenants,
    id         TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER extension_writes_keep_tenant BEFORE UPDATE OF tenant_id ON extension_writes BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE INDEX extension_writes_by_time ON extension_writes (tenant_id, created_at);

-- A write that erases a customer adds its tenant here, and removes it before the commit.
CREATE TABLE unlocked_histories (
    tenant_id TEXT PRIMARY KEY REFERENCES tenants
) STRICT, WITHOUT ROWID;
CREATE TRIGGER unlocked_histories_keep_tenant BEFORE UPDATE OF tenant_id ON unlocked_histories BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

-- A tenant's table whose rows after last_id are still as format 1 left them. See internal/upgrade.
CREATE TABLE pending_upgrades (
    tenant_id TEXT NOT NULL REFERENCES tenants,
    kind      INTEGER NOT NULL,
    last_id   TEXT NOT NULL,
    rows_done INTEGER NOT NULL,
    rows_all  INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, kind)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER pending_upgrades_keep_tenant BEFORE UPDATE OF tenant_id ON pending_upgrades BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

-- NEW COLUMNS

-- SQLite cannot add a foreign key of two columns to a table, so the new ids have none on either database.

ALTER TABLE audit_entries ADD COLUMN before_digest BLOB;
ALTER TABLE audit_entries ADD COLUMN after_digest BLOB;
ALTER TABLE audit_entries ADD COLUMN status TEXT;

-- The API counts catalog events and the others apart. catalog_count is the number of catalog events up to and with this one.
ALTER TABLE events ADD COLUMN entity_id TEXT;
ALTER TABLE events ADD COLUMN digest BLOB;
ALTER TABLE events ADD COLUMN catalog INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN catalog_count INTEGER NOT NULL DEFAULT 0;

ALTER TABLE tenants ADD COLUMN locale TEXT NOT NULL DEFAULT 'en';
ALTER TABLE tenants ADD COLUMN address TEXT;
ALTER TABLE tenants ADD COLUMN tax_number TEXT;
ALTER TABLE tenants ADD COLUMN prices_include_tax INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE tenants ADD COLUMN member_discount_basis_points INTEGER;
ALTER TABLE tenants ADD COLUMN books_closed_through TEXT;
ALTER TABLE tenants ADD COLUMN storefront INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tenants ADD COLUMN storefront_origins TEXT;
ALTER TABLE tenants ADD COLUMN about TEXT;
ALTER TABLE tenants ADD COLUMN brand_color TEXT;
ALTER TABLE tenants ADD COLUMN logo_url TEXT;
ALTER TABLE tenants ADD COLUMN payment_note TEXT;
ALTER TABLE tenants ADD COLUMN checkout_minutes INTEGER NOT NULL DEFAULT 60;
ALTER TABLE tenants ADD COLUMN mail_all_orders INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tenants ADD COLUMN buyer_key TEXT NOT NULL DEFAULT '';

ALTER TABLE products ADD COLUMN compare_at_price INTEGER;
ALTER TABLE products ADD COLUMN barcode TEXT;
ALTER TABLE products ADD COLUMN barcode_key TEXT;
ALTER TABLE products ADD COLUMN weight_grams INTEGER;
ALTER TABLE products ADD COLUMN requires_shipping INTEGER NOT NULL DEFAULT TRUE;
ALTER TABLE products ADD COLUMN tax_rate_id TEXT;
ALTER TABLE products ADD COLUMN listing_id TEXT;
ALTER TABLE products ADD COLUMN option_values TEXT;
ALTER TABLE products ADD COLUMN metadata TEXT;
ALTER TABLE products ADD COLUMN updated_at INTEGER NOT NULL DEFAULT 0;

ALTER TABLE customers ADD COLUMN external_id TEXT;
ALTER TABLE customers ADD COLUMN address TEXT;
ALTER TABLE customers ADD COLUMN metadata TEXT;
ALTER TABLE customers ADD COLUMN updated_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE customers ADD COLUMN merged_ids TEXT;
ALTER TABLE customers ADD COLUMN erased_at INTEGER;

ALTER TABLE orders ADD COLUMN cash_on_delivery INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE orders ADD COLUMN ready_to_ship INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE orders ADD COLUMN prices_include_tax INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE orders ADD COLUMN voucher_discount INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN tax_included INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN shipping_tax INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN amount_waived INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN other_tax_credited INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN shipping_tax_basis_points INTEGER;
ALTER TABLE orders ADD COLUMN own_shipping INTEGER;
ALTER TABLE orders ADD COLUMN own_tax INTEGER;
ALTER TABLE orders ADD COLUMN voucher_id TEXT;
ALTER TABLE orders ADD COLUMN voucher_code TEXT;
ALTER TABLE orders ADD COLUMN shipping_method_id TEXT;
ALTER TABLE orders ADD COLUMN shipping_method_name TEXT;
ALTER TABLE orders ADD COLUMN terms TEXT;
ALTER TABLE orders ADD COLUMN contact TEXT;
ALTER TABLE orders ADD COLUMN shipping_address TEXT;
ALTER TABLE orders ADD COLUMN billing_address TEXT;
ALTER TABLE orders ADD COLUMN amount_charged_back INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN open_discrepancies INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN link_salt INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN link_replaced_at INTEGER;
ALTER TABLE orders ADD COLUMN from_storefront INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN backdated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN paid_mailed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN updated_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN extension_discounts TEXT;
ALTER TABLE orders ADD COLUMN imported_number TEXT;
ALTER TABLE orders ADD COLUMN imported_statuses TEXT;
ALTER TABLE orders ADD COLUMN import_key TEXT;

ALTER TABLE order_items ADD COLUMN discount INTEGER NOT NULL DEFAULT 0;
ALTER TABLE order_items ADD COLUMN tax INTEGER NOT NULL DEFAULT 0;
ALTER TABLE order_items ADD COLUMN amount_waived INTEGER NOT NULL DEFAULT 0;
ALTER TABLE order_items ADD COLUMN amount_undone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE order_items ADD COLUMN tax_credited INTEGER NOT NULL DEFAULT 0;
ALTER TABLE order_items ADD COLUMN quantity_shipped INTEGER NOT NULL DEFAULT 0;
ALTER TABLE order_items ADD COLUMN quantity_dropped INTEGER NOT NULL DEFAULT 0;
ALTER TABLE order_items ADD COLUMN quantity_returned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE order_items ADD COLUMN quantity_waived INTEGER NOT NULL DEFAULT 0;
ALTER TABLE order_items ADD COLUMN weight_grams INTEGER NOT NULL DEFAULT 0;
ALTER TABLE order_items ADD COLUMN requires_shipping INTEGER NOT NULL DEFAULT TRUE;
ALTER TABLE order_items ADD COLUMN list_price INTEGER;
ALTER TABLE order_items ADD COLUMN tax_basis_points INTEGER;

ALTER TABLE product_totals ADD COLUMN undone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE product_totals ADD COLUMN deductions INTEGER NOT NULL DEFAULT 0;

ALTER TABLE sales_totals ADD COLUMN deductions INTEGER NOT NULL DEFAULT 0;

ALTER TABLE customer_totals ADD COLUMN deductions INTEGER NOT NULL DEFAULT 0;

ALTER TABLE payment_requests ADD COLUMN return_url TEXT;

ALTER TABLE refunds ADD COLUMN gateway_id TEXT;

ALTER TABLE cash_totals ADD COLUMN gateway_fees INTEGER NOT NULL DEFAULT 0;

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

DROP TRIGGER audit_entries_no_update;
CREATE TRIGGER audit_entries_no_update BEFORE UPDATE ON audit_entries
    WHEN NOT EXISTS (SELECT 1 FROM unlocked_histories WHERE tenant_id = OLD.tenant_id AND tenant_id = NEW.tenant_id)
    BEGIN SELECT RAISE(ABORT, 'audit_entries is append-only'); END;
DROP TRIGGER events_no_update;
CREATE TRIGGER events_no_update BEFORE UPDATE ON events
    WHEN NOT EXISTS (SELECT 1 FROM unlocked_histories WHERE tenant_id = OLD.tenant_id AND tenant_id = NEW.tenant_id)
    BEGIN SELECT RAISE(ABORT, 'events is append-only'); END;
DROP TRIGGER payments_no_update;
CREATE TRIGGER payments_no_update BEFORE UPDATE ON payments
    WHEN NOT EXISTS (SELECT 1 FROM unlocked_histories WHERE tenant_id = OLD.tenant_id AND tenant_id = NEW.tenant_id)
    BEGIN SELECT RAISE(ABORT, 'payments is append-only'); END;
CREATE TRIGGER snapshots_no_delete BEFORE DELETE ON snapshots
    WHEN NOT EXISTS (SELECT 1 FROM unlocked_histories WHERE tenant_id = OLD.tenant_id)
    BEGIN SELECT RAISE(ABORT, 'snapshots is append-only'); END;

-- ROWS OF FORMAT 1

UPDATE tenants SET locale = 'id' WHERE currency = 'IDR';

-- The database's random numbers are cryptographic ones. Older orders' links come from this key alone.
UPDATE tenants SET buyer_key = lower(hex(randomblob(32)));

INSERT INTO turnovers (tenant_id, amount)
SELECT tenant_id, CAST(MIN(TOTAL(subtotal + shipping + tax), 1 << 62) AS INTEGER) FROM orders WHERE status <> 'CANCELLED' GROUP BY tenant_id;

-- The program does the rest in short writes, since it needs Unicode, phone numbers and arithmetic that SQL lacks.
INSERT INTO pending_upgrades (tenant_id, kind, last_id, rows_done, rows_all)
SELECT tenant_id, 1, '', 0, COUNT(*) FROM orders GROUP BY tenant_id
UNION ALL SELECT tenant_id, 2, '', 0, COUNT(*) FROM customers GROUP BY tenant_id
UNION ALL SELECT tenant_id, 3, '', 0, COUNT(*) FROM products GROUP BY tenant_id;

-- These held only reminders of rows that are due, which the sweeps find.
DROP TABLE IF EXISTS river_job;
DROP TABLE IF EXISTS river_leader;
DROP TABLE IF EXISTS river_migration;
DROP TABLE IF EXISTS river_notification;
DROP TABLE IF EXISTS river_queue;
