-- +goose Up
-- Each state of an entity, stored once. Rows written before this keep their text in before_json, after_json and data.
CREATE TABLE snapshots (
    tenant_id TEXT COLLATE "C" NOT NULL,
    entity_id TEXT COLLATE "C" NOT NULL,
    digest    BYTEA NOT NULL,
    body      BYTEA NOT NULL,
    PRIMARY KEY (tenant_id, entity_id, digest)
);
CALL niaga_own_by_tenant('snapshots');
CALL niaga_append_only('snapshots');

ALTER TABLE audit_entries ADD before_digest BYTEA, ADD after_digest BYTEA, ADD status TEXT COLLATE "C";
ALTER TABLE events ADD entity_id TEXT COLLATE "C", ADD digest BYTEA;

-- These held only reminders of rows that are due, which the sweeps find.
DROP TABLE IF EXISTS river_job, river_leader, river_migration, river_notification, river_queue;
DROP FUNCTION IF EXISTS river_job_state_in_bitmask;
DROP TYPE IF EXISTS river_job_state;
