-- One tenant's history, for either database. It has no audit entries, events or stock ledger.
INSERT INTO products (tenant_id, id, sku, sku_key, name, price, stock, archived, search_text, created_at)
WITH RECURSIVE s(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM s WHERE n + 1 < {{.Products}})
SELECT '{{.Tenant}}', {{id "prd" "n"}}, 'SKU-' || n, 'sku-' || n, 'Product ' || n, 50000, 100000000, FALSE, 'product ' || n, 0 FROM s;

INSERT INTO customers (tenant_id, id, name, email, email_key, search_text, created_at)
WITH RECURSIVE s(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM s WHERE n + 1 < {{.Customers}})
SELECT '{{.Tenant}}', {{id "cus" "n"}}, 'Customer ' || n, 'c' || n || '@example.test', 'c' || n || '@example.test', 'customer ' || n, 0 FROM s;

-- mixed scatters customers and statuses. The lines of an order have 1, 2 and 3 units, in some order.
INSERT INTO orders (tenant_id, id, number, status, customer_id, currency, subtotal, discount, shipping, tax, total, placed_at,
    amount_paid, amount_refunded, amount_refund_pending, amount_credited, amount_due, refund_due, needs_attention, search_text)
WITH RECURSIVE s(n) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM s WHERE n + 1 < {{.Orders}}),
    m AS (SELECT n, (n * n * 7 + n * 48271) % 2147483647 AS mixed FROM s),
    p AS (SELECT n, mixed, CASE WHEN {{.Paid}} AND mixed / 7 % 10 > 0 THEN 300000 ELSE 0 END AS paid FROM m)
SELECT '{{.Tenant}}', {{id "ord" "n"}}, n + 1, CASE WHEN paid > 0 THEN 'PAID' ELSE 'PENDING' END,
    {{id "cus" (printf "mixed %% %d" .Customers)}}, 'IDR', 300000, 0, 0, 0, 300000, {{.Start}} + n * 31536000 / {{.Orders}} * 1000000,
    paid, 0, 0, 0, 300000 - paid, 0, FALSE, '#' || (n + 1) FROM p;

INSERT INTO order_items (tenant_id, order_id, id, product_id, sku, name, quantity, unit_price, total, stock_taken, quantity_refunded)
WITH RECURSIVE s(n) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM s WHERE n + 1 < 3 * {{.Orders}}),
    m AS (SELECT n, (n * n * 3 + n * 69621) % 2147483647 % {{.Products}} AS product, 1 + (n / 3 + n) % 3 AS quantity FROM s)
SELECT '{{.Tenant}}', {{id "ord" "n / 3"}}, {{id "itm" "n"}}, {{id "prd" "product"}}, 'SKU-' || product, 'Product ' || product,
    quantity, 50000, quantity * 50000, 0, 0 FROM m;

INSERT INTO payments (tenant_id, id, order_id, amount, fee, channel, received_at)
SELECT tenant_id, {{id "pay" "number"}}, id, total, 0, CASE number % 3 WHEN 0 THEN 'xendit_qris' WHEN 1 THEN 'xendit_va_bri' END, placed_at
FROM orders WHERE tenant_id = '{{.Tenant}}' AND status = 'PAID';
