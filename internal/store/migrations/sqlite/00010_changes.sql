-- +goose Up
ALTER TABLE products ADD COLUMN updated_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE customers ADD COLUMN updated_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE listings ADD COLUMN updated_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN updated_at INTEGER NOT NULL DEFAULT 0;

-- A row was last changed when its last audit entry was made, or when its stock last moved.
UPDATE products SET updated_at = COALESCE(
    (SELECT occurred_at FROM audit_entries WHERE tenant_id = products.tenant_id AND entity_id = products.id ORDER BY sequence DESC LIMIT 1), created_at);
UPDATE customers SET updated_at = COALESCE(
    (SELECT occurred_at FROM audit_entries WHERE tenant_id = customers.tenant_id AND entity_id = customers.id ORDER BY sequence DESC LIMIT 1), created_at);
UPDATE listings SET updated_at = COALESCE(
    (SELECT occurred_at FROM audit_entries WHERE tenant_id = listings.tenant_id AND entity_id = listings.id ORDER BY sequence DESC LIMIT 1), created_at);
UPDATE orders SET updated_at = COALESCE(
    (SELECT occurred_at FROM audit_entries WHERE tenant_id = orders.tenant_id AND entity_id = orders.id ORDER BY sequence DESC LIMIT 1), placed_at);
UPDATE products SET updated_at = MAX(updated_at, COALESCE(
    (SELECT created_at FROM stock_movements WHERE tenant_id = products.tenant_id AND product_id = products.id ORDER BY id DESC LIMIT 1), 0));

CREATE INDEX products_by_update ON products (tenant_id, updated_at, id);
CREATE INDEX customers_by_update ON customers (tenant_id, updated_at, id);
CREATE INDEX listings_by_update ON listings (tenant_id, updated_at, id);
CREATE INDEX orders_by_update ON orders (tenant_id, updated_at, id);

-- The API counts catalog events and the others apart. catalog_count is the number of catalog events up to and with this one.
ALTER TABLE events ADD COLUMN catalog INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN catalog_count INTEGER NOT NULL DEFAULT 0;
