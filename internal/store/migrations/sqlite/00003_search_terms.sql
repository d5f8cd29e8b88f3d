-- The search index, which docs/search.md describes. The store cuts text in the same way.

-- +goose Up
-- There is no foreign key: row_id names a row of one of three tables, and a check for each term would slow every order.
CREATE TABLE search_terms (
    tenant_id TEXT NOT NULL,
    kind      INTEGER NOT NULL,
    term      TEXT NOT NULL,
    lead      TEXT NOT NULL,
    row_id    TEXT NOT NULL,
    PRIMARY KEY (tenant_id, kind, term, lead, row_id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER search_terms_keep_tenant BEFORE UPDATE OF tenant_id ON search_terms BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

-- Every third place in a word. Folding can make a word of 255 characters several times as long.
CREATE TABLE term_starts (start INTEGER PRIMARY KEY);
INSERT INTO term_starts
WITH RECURSIVE s(n) AS (SELECT 3 UNION ALL SELECT n + 3 FROM s WHERE n < 3000) SELECT n FROM s;

-- SQLite cannot split text, so each text is rewritten as a JSON array of its words.
-- Terms go in several times faster when they are sorted.
INSERT OR IGNORE INTO search_terms (tenant_id, kind, term, lead, row_id)
SELECT tenant_id, kind, substr(word.value, start, 16), substr(word.value, start - 1, 1) || substr(word.value, start - 2, 1), searched.id
FROM (
    SELECT tenant_id, 1 AS kind, id, search_text FROM orders
    UNION ALL SELECT tenant_id, 2, id, search_text FROM customers
    UNION ALL SELECT tenant_id, 3, id, search_text FROM products
) AS searched
CROSS JOIN json_each('[' || replace(json_quote(replace(search_text, char(10), ' ')), ' ', '","') || ']') AS word
CROSS JOIN term_starts ON start <= length(word.value)
ORDER BY 1, 2, 3, 4, 5;

DROP TABLE term_starts;
