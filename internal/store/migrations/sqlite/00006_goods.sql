-- +goose Up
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
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, handle)
) STRICT;
CREATE TRIGGER listings_keep_tenant BEFORE UPDATE OF tenant_id ON listings BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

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

-- Earlier orders whose new figures need arithmetic that SQL lacks. The program works them off when it opens the database.
CREATE TABLE pending_upgrades (
    tenant_id TEXT NOT NULL REFERENCES tenants,
    order_id  TEXT NOT NULL,
    PRIMARY KEY (tenant_id, order_id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER pending_upgrades_keep_tenant BEFORE UPDATE OF tenant_id ON pending_upgrades BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

-- SQLite cannot add a foreign key of two columns to a table, so the new ids have none on either database.
ALTER TABLE tenants ADD COLUMN locale TEXT NOT NULL DEFAULT 'en';
ALTER TABLE tenants ADD COLUMN address TEXT;
ALTER TABLE tenants ADD COLUMN tax_number TEXT;
ALTER TABLE tenants ADD COLUMN prices_include_tax INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE tenants ADD COLUMN member_discount_basis_points INTEGER;
ALTER TABLE products ADD COLUMN compare_at_price INTEGER;
ALTER TABLE products ADD COLUMN barcode TEXT;
ALTER TABLE products ADD COLUMN barcode_key TEXT;
ALTER TABLE products ADD COLUMN weight_grams INTEGER;
ALTER TABLE products ADD COLUMN requires_shipping INTEGER NOT NULL DEFAULT TRUE;
ALTER TABLE products ADD COLUMN tax_rate_id TEXT;
ALTER TABLE products ADD COLUMN listing_id TEXT;
ALTER TABLE products ADD COLUMN option_values TEXT;
ALTER TABLE products ADD COLUMN metadata TEXT;
ALTER TABLE customers ADD COLUMN external_id TEXT;
ALTER TABLE customers ADD COLUMN address TEXT;
ALTER TABLE customers ADD COLUMN metadata TEXT;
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

UPDATE tenants SET locale = 'id' WHERE currency = 'IDR';
UPDATE orders SET ready_to_ship = TRUE WHERE status = 'PAID';
UPDATE orders SET own_shipping = shipping WHERE shipping > 0;
UPDATE order_items SET quantity_shipped = quantity
WHERE (tenant_id, order_id) IN (SELECT tenant_id, id FROM orders WHERE status IN ('SHIPPED', 'COMPLETED'));
INSERT INTO pending_upgrades (tenant_id, order_id)
SELECT tenant_id, id FROM orders WHERE discount > 0 OR tax > 0 OR amount_refunded > 0 OR amount_refund_pending > 0;

CREATE UNIQUE INDEX products_by_barcode ON products (tenant_id, barcode_key) WHERE barcode_key IS NOT NULL;
CREATE INDEX products_by_listing ON products (tenant_id, listing_id) WHERE listing_id IS NOT NULL;
CREATE UNIQUE INDEX customers_by_external_id ON customers (tenant_id, external_id) WHERE external_id IS NOT NULL;
CREATE INDEX customers_by_name_and_external_id ON customers (tenant_id, name) WHERE email IS NULL AND phone IS NULL AND external_id IS NOT NULL;
CREATE INDEX orders_by_voucher ON orders (tenant_id, voucher_id, customer_id) WHERE voucher_id IS NOT NULL;
CREATE INDEX orders_to_ship ON orders (tenant_id, placed_at, id) WHERE ready_to_ship;
CREATE INDEX orders_to_collect ON orders (tenant_id, placed_at, id) WHERE cash_on_delivery AND amount_due > 0;
CREATE INDEX shipments_by_order ON shipments (tenant_id, order_id);
CREATE INDEX returns_by_order ON returns (tenant_id, order_id);
CREATE INDEX vouchers_archived ON vouchers (tenant_id, id) WHERE archived;
CREATE INDEX listings_published ON listings (tenant_id, id) WHERE published;
CREATE INDEX listings_unpublished ON listings (tenant_id, id) WHERE NOT published;
