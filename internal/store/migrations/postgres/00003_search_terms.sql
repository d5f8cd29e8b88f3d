-- The search index, which docs/search.md describes. Migration 00012 has the program fill it.

-- +goose Up
-- There is no foreign key: row_id names a row of one of several tables, and a check for each term would slow every order.
CREATE TABLE search_terms (
    tenant_id TEXT COLLATE "C" NOT NULL,
    kind      SMALLINT NOT NULL,
    term      TEXT COLLATE "C" NOT NULL,
    lead      TEXT COLLATE "C" NOT NULL,
    row_id    TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant_id, kind, term, lead, row_id)
);
CALL niaga_own_by_tenant('search_terms');
