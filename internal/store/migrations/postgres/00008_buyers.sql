-- +goose Up
ALTER TABLE tenants ADD COLUMN storefront BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE tenants ADD COLUMN storefront_origins TEXT COLLATE "C";
ALTER TABLE tenants ADD COLUMN about TEXT COLLATE "C";
ALTER TABLE tenants ADD COLUMN brand_color TEXT COLLATE "C";
ALTER TABLE tenants ADD COLUMN logo_url TEXT COLLATE "C";
ALTER TABLE tenants ADD COLUMN payment_note TEXT COLLATE "C";
ALTER TABLE tenants ADD COLUMN checkout_minutes BIGINT NOT NULL DEFAULT 60;
ALTER TABLE tenants ADD COLUMN mail_all_orders BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE tenants ADD COLUMN buyer_key TEXT COLLATE "C" NOT NULL DEFAULT '';

-- The database's random numbers are cryptographic ones. Older orders' links come from this key alone.
SET LOCAL niaga.tenant = '*';
UPDATE tenants SET buyer_key = replace(gen_random_uuid()::TEXT || gen_random_uuid()::TEXT, '-', '');

ALTER TABLE orders ADD COLUMN link_salt BIGINT NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN link_replaced_at BIGINT;
ALTER TABLE orders ADD COLUMN from_storefront BOOLEAN NOT NULL DEFAULT FALSE;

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
