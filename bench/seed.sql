-- One tenant's catalog, orders and payments, for either database. seed_history.sql adds what they leave behind.
INSERT INTO products (tenant_id, id, sku, sku_key, name, price, stock, archived, search_text, created_at)
WITH RECURSIVE s(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM s WHERE n + 1 < {{.Products}})
SELECT '{{.Tenant}}', {{id "prd" "n"}}, 'SKU-' || n, 'sku-' || n, 'Product ' || n, 50000, 100000000, FALSE, '', 0 FROM s;

-- A customer has one of eight given names, and a family name of five syllables that nobody else has.
INSERT INTO customers (tenant_id, id, name, email, email_key, phone, search_text, created_at)
WITH RECURSIVE s(n) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM s WHERE n + 1 < {{.Customers}}),
    m AS (SELECT n, CAST(n * 611953 % 1048576 AS INTEGER) AS mixed FROM s),
    c AS (SELECT n, 'c' || n || '@example.test' AS email, '08' || (1000000000 + n * 7919) AS phone,
        substr('AgusBudiDewiEndaFitaRinaSitiYoga', 1 + mixed % 8 * 4, 4) || ' '
        {{range $place := powersOf16}} || substr('badagahajakalamanuparisotiwuyeco', 1 + mixed / {{$place}} % 16 * 2, 2){{end}} AS name FROM m)
SELECT '{{.Tenant}}', {{id "cus" "n"}}, name, email, email, phone, '', 0 FROM c;

-- mixed scatters customers and statuses. The lines of an order have 1, 2 and 3 units, in some order.
INSERT INTO orders (tenant_id, id, number, status, customer_id, currency, subtotal, discount, shipping, own_shipping, tax, total, placed_at,
    amount_paid, amount_refunded, amount_refund_pending, amount_credited, amount_due, refund_due, needs_attention, ready_to_ship, external_id, search_text)
WITH RECURSIVE s(n) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM s WHERE n + 1 < {{.Orders}}),
    m AS (SELECT n, (n * n * 7 + n * 48271) % 2147483647 AS mixed,
        {{with .January}}CASE (n + 1) % {{.OwnAmountEvery}} WHEN 0 THEN (n + 1) * 100 ELSE 0 END{{else}}0{{end}} AS shipping FROM s),
    p AS (SELECT n, mixed, shipping, CASE WHEN {{.Paid}} {{if not .January}}AND mixed / 7 % 10 > 0{{end}} THEN 300000 + shipping ELSE 0 END AS paid FROM m)
SELECT '{{.Tenant}}', {{id "ord" "n"}}, n + 1, CASE WHEN paid > 0 THEN 'PAID' ELSE 'PENDING' END,
    {{id "cus" (printf "mixed %% %d" .Customers)}}, 'IDR', 300000, 0, shipping, NULLIF(shipping, 0), 0, 300000 + shipping,
    {{.Start}} + n * {{if .January}}31{{else}}365{{end}} * 86400 / {{.Orders}} * 1000000,
    paid, 0, 0, 0, 300000 + shipping - paid, 0, FALSE, paid > 0, 'INV-2025-' || (1000000 + n), '' FROM p;

INSERT INTO order_items (tenant_id, order_id, id, product_id, sku, name, quantity, unit_price, total, stock_taken, quantity_refunded)
WITH RECURSIVE s(n) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM s WHERE n + 1 < 3 * {{.Orders}}),
    m AS (SELECT n, (n * n * 3 + n * 69621) % 2147483647 % {{.Products}} AS product, 1 + (n / 3 + n) % 3 AS quantity FROM s)
SELECT '{{.Tenant}}', {{id "ord" "n / 3"}}, {{id "itm" "n"}}, {{id "prd" "product"}}, 'SKU-' || product, 'Product ' || product,
    quantity, 50000, quantity * 50000, quantity, 0 FROM m;

INSERT INTO payments (tenant_id, id, order_id, amount, fee, received_at, channel, reference)
SELECT tenant_id, {{id "pay" "number"}}, id, total, 0, placed_at,
    {{if not .January}}CASE number % 3 WHEN 0 THEN 'xendit_qris' WHEN 1 THEN 'xendit_va_bri' END, NULL
    {{else if .January.Gateway}}'{{.January.Gateway}}_qris', 'qrpy-' || (number * 48271 % 2147483647)
    {{else}}NULL, CASE number % 100 WHEN 0 THEN 'TRF-' || number END{{end}}
FROM orders WHERE tenant_id = '{{.Tenant}}' AND status = 'PAID';

-- The program derives the rest, as it does for rows of the first release.
INSERT INTO pending_upgrades (tenant_id, kind, last_id, rows_done, rows_all)
VALUES ('{{.Tenant}}', 1, '', 0, {{.Orders}}), ('{{.Tenant}}', 2, '', 0, {{.Customers}}), ('{{.Tenant}}', 3, '', 0, {{.Products}});
