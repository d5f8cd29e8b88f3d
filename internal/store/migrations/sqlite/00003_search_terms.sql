-- The search index, which docs/search.md describes. Migration 00012 has the program fill it.

-- +goose Up
-- There is no foreign key: row_id names a row of one of several tables, and a check for each term would slow every order.
CREATE TABLE search_terms (
    tenant_id TEXT NOT NULL,
    kind      INTEGER NOT NULL,
    term      TEXT NOT NULL,
    lead      TEXT NOT NULL,
    row_id    TEXT NOT NULL,
    PRIMARY KEY (tenant_id, kind, term, lead, row_id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER search_terms_keep_tenant BEFORE UPDATE OF tenant_id ON search_terms BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
