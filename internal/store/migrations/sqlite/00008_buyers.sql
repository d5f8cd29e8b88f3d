-- +goose Up
ALTER TABLE tenants ADD COLUMN storefront INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tenants ADD COLUMN storefront_origins TEXT;
ALTER TABLE tenants ADD COLUMN about TEXT;
ALTER TABLE tenants ADD COLUMN brand_color TEXT;
ALTER TABLE tenants ADD COLUMN logo_url TEXT;
ALTER TABLE tenants ADD COLUMN payment_note TEXT;
ALTER TABLE tenants ADD COLUMN checkout_minutes INTEGER NOT NULL DEFAULT 60;
ALTER TABLE tenants ADD COLUMN mail_all_orders INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tenants ADD COLUMN buyer_key TEXT NOT NULL DEFAULT '';

-- The database's random numbers are cryptographic ones. Older orders' links come from this key alone.
UPDATE tenants SET buyer_key = lower(hex(randomblob(32)));

ALTER TABLE orders ADD COLUMN link_salt INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN link_replaced_at INTEGER;
ALTER TABLE orders ADD COLUMN from_storefront INTEGER NOT NULL DEFAULT 0;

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
