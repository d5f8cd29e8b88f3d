-- +goose Up
ALTER TABLE orders ADD COLUMN extension_discounts TEXT;

-- The text is kept so that a copy can make an extension's tables without the extension.
CREATE TABLE extension_migrations (
    extension TEXT NOT NULL,
    number    INTEGER NOT NULL,
    text      TEXT NOT NULL,
    PRIMARY KEY (extension, number)
) STRICT, WITHOUT ROWID;

-- The events that an extension has yet to handle after their commit.
CREATE TABLE extension_tasks (
    tenant_id       TEXT NOT NULL REFERENCES tenants,
    id              TEXT NOT NULL,
    handler         TEXT NOT NULL,
    event_sequence  INTEGER NOT NULL,
    entity_id       TEXT NOT NULL,
    failures        INTEGER NOT NULL,
    next_attempt_at INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER extension_tasks_keep_tenant BEFORE UPDATE OF tenant_id ON extension_tasks BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE INDEX extension_tasks_due ON extension_tasks (tenant_id, handler, next_attempt_at, id);

-- The keys of the writes that extensions have made outside a mutation.
CREATE TABLE extension_writes (
    tenant_id  TEXT NOT NULL REFERENCES tenants,
    id         TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER extension_writes_keep_tenant BEFORE UPDATE OF tenant_id ON extension_writes BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE INDEX extension_writes_by_time ON extension_writes (tenant_id, created_at);
