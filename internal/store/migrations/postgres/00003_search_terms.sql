-- The search index, which docs/search.md describes. The store cuts text in the same way.

-- +goose Up
-- There is no foreign key: row_id names a row of one of three tables, and a check for each term would slow every order.
CREATE TABLE search_terms (
    tenant_id TEXT COLLATE "C" NOT NULL,
    kind      SMALLINT NOT NULL,
    term      TEXT COLLATE "C" NOT NULL,
    lead      TEXT COLLATE "C" NOT NULL,
    row_id    TEXT COLLATE "C" NOT NULL
);

-- Row-level security applies to a migration too, and would show it no rows.
SET LOCAL niaga.tenant = '*';

INSERT INTO search_terms (tenant_id, kind, term, lead, row_id)
SELECT tenant_id, kind, term, lead, id
FROM (
    SELECT tenant_id, 1 AS kind, id, search_text FROM orders
    UNION ALL SELECT tenant_id, 2, id, search_text FROM customers
    UNION ALL SELECT tenant_id, 3, id, search_text FROM products
) AS searched, LATERAL (
    SELECT DISTINCT substr(word, start, 16) AS term, reverse(substr(word, start - 2, 2)) AS lead
    FROM unnest(string_to_array(replace(search_text, chr(10), ' '), ' ')) AS word, generate_series(3, length(word), 3) AS start
) AS terms;

-- Building the key after the rows is quicker than keeping it up while they arrive.
ALTER TABLE search_terms ADD PRIMARY KEY (tenant_id, kind, term, lead, row_id);
CALL niaga_own_by_tenant('search_terms');
