-- +goose Up
-- Each state of an entity, stored once. Rows written before this keep their text in before_json, after_json and data.
CREATE TABLE snapshots (
    tenant_id TEXT NOT NULL,
    entity_id TEXT NOT NULL,
    digest    BLOB NOT NULL,
    body      BLOB NOT NULL,
    PRIMARY KEY (tenant_id, entity_id, digest)
) STRICT;
CREATE TRIGGER snapshots_no_update BEFORE UPDATE ON snapshots BEGIN SELECT RAISE(ABORT, 'snapshots is append-only'); END;
CREATE TRIGGER snapshots_no_delete BEFORE DELETE ON snapshots BEGIN SELECT RAISE(ABORT, 'snapshots is append-only'); END;
-- INSERT OR REPLACE would pass the trigger above. Saving a state again is usual, so it is ignored and not refused.
CREATE TRIGGER snapshots_no_replace BEFORE INSERT ON snapshots
    WHEN EXISTS (SELECT 1 FROM snapshots WHERE tenant_id = NEW.tenant_id AND entity_id = NEW.entity_id AND digest = NEW.digest)
    BEGIN SELECT RAISE(IGNORE); END;

ALTER TABLE audit_entries ADD COLUMN before_digest BLOB;
ALTER TABLE audit_entries ADD COLUMN after_digest BLOB;
ALTER TABLE audit_entries ADD COLUMN status TEXT;
ALTER TABLE events ADD COLUMN entity_id TEXT;
ALTER TABLE events ADD COLUMN digest BLOB;

-- These held only reminders of rows that are due, which the sweeps find.
DROP TABLE IF EXISTS river_job;
DROP TABLE IF EXISTS river_leader;
DROP TABLE IF EXISTS river_migration;
DROP TABLE IF EXISTS river_notification;
DROP TABLE IF EXISTS river_queue;
