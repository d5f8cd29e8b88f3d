-- +goose Up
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
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, handle)
);
CALL niaga_own_by_tenant('listings');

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

-- Earlier orders whose new figures need arithmetic that SQL lacks. The program works them off when it opens the database.
CREATE TABLE pending_upgrades (
    tenant_id TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    order_id  TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant_id, order_id)
);
CALL niaga_own_by_tenant('pending_upgrades');

-- SQLite cannot add a foreign key of two columns to a table, so the new ids have none on either database.
ALTER TABLE tenants
    ADD locale TEXT COLLATE "C" NOT NULL DEFAULT 'en',
    ADD address TEXT COLLATE "C",
    ADD tax_number TEXT COLLATE "C",
    ADD prices_include_tax BOOLEAN NOT NULL DEFAULT FALSE,
    ADD member_discount_basis_points BIGINT;
ALTER TABLE products
    ADD compare_at_price BIGINT,
    ADD barcode TEXT COLLATE "C",
    ADD barcode_key TEXT COLLATE "C",
    ADD weight_grams BIGINT,
    ADD requires_shipping BOOLEAN NOT NULL DEFAULT TRUE,
    ADD tax_rate_id TEXT COLLATE "C",
    ADD listing_id TEXT COLLATE "C",
    ADD option_values TEXT COLLATE "C",
    ADD metadata TEXT COLLATE "C";
ALTER TABLE customers
    ADD external_id TEXT COLLATE "C",
    ADD address TEXT COLLATE "C",
    ADD metadata TEXT COLLATE "C";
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
    ADD billing_address TEXT COLLATE "C";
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

SET LOCAL niaga.tenant = '*';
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
