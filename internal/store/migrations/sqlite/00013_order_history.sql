-- +goose Up
ALTER TABLE orders ADD COLUMN imported_number TEXT;
ALTER TABLE orders ADD COLUMN imported_statuses TEXT;
ALTER TABLE orders ADD COLUMN import_key TEXT;
CREATE UNIQUE INDEX orders_by_import_key ON orders (tenant_id, import_key) WHERE import_key IS NOT NULL;
CREATE INDEX orders_by_imported_number ON orders (tenant_id, imported_number) WHERE imported_number IS NOT NULL;

-- A file often names a product or a buyer, and says no more of them.
CREATE INDEX products_by_name ON products (tenant_id, name);
CREATE INDEX customers_by_name ON customers (tenant_id, name);
