-- +goose Up
ALTER TABLE orders ADD COLUMN extension_discounts TEXT COLLATE "C";

-- The text is kept so that a copy can make an extension's tables without the extension.
CREATE TABLE extension_migrations (
    extension TEXT COLLATE "C" NOT NULL,
    number    BIGINT NOT NULL,
    text      TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (extension, number)
);

-- The events that an extension has yet to handle after their commit.
CREATE TABLE extension_tasks (
    tenant_id       TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id              TEXT COLLATE "C" NOT NULL,
    handler         TEXT COLLATE "C" NOT NULL,
    event_sequence  BIGINT NOT NULL,
    entity_id       TEXT COLLATE "C" NOT NULL,
    failures        BIGINT NOT NULL,
    next_attempt_at BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CALL niaga_own_by_tenant('extension_tasks');
CREATE INDEX extension_tasks_due ON extension_tasks (tenant_id, handler, next_attempt_at, id);

-- The keys of the writes that extensions have made outside a mutation.
CREATE TABLE extension_writes (
    tenant_id  TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id         TEXT COLLATE "C" NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CALL niaga_own_by_tenant('extension_writes');
CREATE INDEX extension_writes_by_time ON extension_writes (tenant_id, created_at);
