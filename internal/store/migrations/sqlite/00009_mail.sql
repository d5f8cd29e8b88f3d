-- +goose Up
ALTER TABLE orders ADD COLUMN backdated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN paid_mailed INTEGER NOT NULL DEFAULT 0;

-- The outbox. A row names what its mail is about, and holds no address and no text.
CREATE TABLE mail_messages (
    tenant_id       TEXT NOT NULL REFERENCES tenants,
    id              TEXT NOT NULL,
    kind            TEXT NOT NULL,
    entity_id       TEXT NOT NULL,
    sealed_token    BLOB,
    inbox_key       TEXT,
    counted_at      INTEGER,
    failures        INTEGER NOT NULL,
    next_attempt_at INTEGER,
    created_at      INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, id)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER mail_messages_keep_tenant BEFORE UPDATE OF tenant_id ON mail_messages BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;
CREATE INDEX mail_messages_due ON mail_messages (next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX mail_messages_due_in_tenant ON mail_messages (tenant_id, next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX mail_messages_by_inbox ON mail_messages (tenant_id, inbox_key, counted_at);
CREATE INDEX mail_messages_by_time ON mail_messages (tenant_id, created_at);

-- Who has asked for a password reset. No tenant owns it, because an account may belong to none.
CREATE TABLE reset_requests (
    id              TEXT PRIMARY KEY,
    email           TEXT NOT NULL,
    failures        INTEGER NOT NULL,
    next_attempt_at INTEGER,
    created_at      INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX reset_requests_due ON reset_requests (next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX reset_requests_by_email ON reset_requests (email, created_at);
