-- What placing and paying the orders of seed.sql would have left behind: the stock ledger, audit entries, events and snapshots.
-- Rows have the size of real ones. Hashes and the bodies of snapshots are made up, so "niaga check" finds the audit log broken.
INSERT INTO stock_movements (tenant_id, product_id, id, delta, reason, order_id, created_at)
SELECT p.tenant_id, p.id, {{id "stk" "0"}}, p.stock + COALESCE(sold.units, 0), 'OPENING', NULL, 0
FROM products p LEFT JOIN (
    SELECT product_id, SUM(stock_taken) AS units FROM order_items WHERE tenant_id = '{{.Tenant}}' GROUP BY product_id
) AS sold ON sold.product_id = p.id WHERE p.tenant_id = '{{.Tenant}}';

INSERT INTO stock_movements (tenant_id, product_id, id, delta, reason, order_id, created_at)
SELECT tenant_id, product_id, 'stk_00000000000000002' || substr(id, 22), -stock_taken, 'ORDER', order_id, {{.Start}}
FROM order_items WHERE tenant_id = '{{.Tenant}}' ORDER BY product_id, id;

-- steps pairs each order with 1 for its placing and, if it is paid, 2 for its payment and 3 for its change of status.
-- Counting the earlier orders gives sequences without gaps.
{{define "steps"}}(
    SELECT tenant_id, id, number, placed_at, status,
        ROW_NUMBER() OVER (ORDER BY number) - 1 AS earlier,
        SUM(CASE WHEN status = 'PAID' THEN 1 ELSE 0 END) OVER (ORDER BY number) - CASE WHEN status = 'PAID' THEN 1 ELSE 0 END AS paid_earlier
    FROM orders WHERE tenant_id = '{{.Tenant}}'
) AS o CROSS JOIN (SELECT 1 AS step UNION ALL SELECT 2 UNION ALL SELECT 3) AS steps WHERE (step = 1 OR status = 'PAID'){{end}}

{{define "entity"}}CASE step WHEN 2 THEN {{id "pay" "number"}} ELSE id END{{end}}

INSERT INTO snapshots (tenant_id, entity_id, digest, body)
SELECT tenant_id, {{template "entity"}}, CAST(id || '/' || step AS {{.Bytes}}),
    CAST(CASE step WHEN 2 THEN id || id || id ELSE id || id || id || id || id || id || id || id || id || id END AS {{.Bytes}})
FROM {{template "steps" .}};

INSERT INTO audit_entries (tenant_id, sequence, id, action, entity_type, entity_id, actor_kind, actor_id, actor_label, request_id, occurred_at, hash, before_digest, after_digest, status)
SELECT tenant_id, (SELECT MAX(sequence) FROM audit_entries WHERE tenant_id = '{{.Tenant}}') + earlier + 2 * paid_earlier + step,
    {{id "aud" "3 * number + step"}}, CASE step WHEN 1 THEN 'order.created' WHEN 2 THEN 'payment.received' ELSE 'order.status_changed' END,
    CASE step WHEN 2 THEN 'payment' ELSE 'order' END, {{template "entity"}},
    'API_KEY', {{id "key" "0"}}, 'First key', {{id "req" "3 * number + step"}}, placed_at + step, substr(id || id || id, 1, 64),
    CASE step WHEN 3 THEN CAST(id || '/1' AS {{.Bytes}}) END, CAST(id || '/' || step AS {{.Bytes}}),
    CASE step WHEN 1 THEN 'PENDING' WHEN 3 THEN 'PAID' END
FROM {{template "steps" .}};

INSERT INTO events (tenant_id, sequence, id, type, occurred_at, data, entity_id, digest)
SELECT tenant_id, earlier + paid_earlier + CASE step WHEN 1 THEN 1 ELSE 2 END, {{id "evt" "3 * number + step"}},
    CASE step WHEN 1 THEN 'order.created' ELSE 'order.paid' END, placed_at + step, 'null', id, CAST(id || '/' || step AS {{.Bytes}})
FROM {{template "steps" .}} AND step <> 2;
