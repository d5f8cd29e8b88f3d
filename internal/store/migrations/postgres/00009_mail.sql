-- +goose Up
ALTER TABLE orders ADD COLUMN backdated BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE orders ADD COLUMN paid_mailed BOOLEAN NOT NULL DEFAULT FALSE;

-- The outbox. A row names what its mail is about, and holds no address and no text.
CREATE TABLE mail_messages (
    tenant_id       TEXT COLLATE "C" NOT NULL REFERENCES tenants,
    id              TEXT COLLATE "C" NOT NULL,
    kind            TEXT COLLATE "C" NOT NULL,
    entity_id       TEXT COLLATE "C" NOT NULL,
    sealed_token    BYTEA,
    inbox_key       TEXT COLLATE "C",
    counted_at      BIGINT,
    failures        BIGINT NOT NULL,
    next_attempt_at BIGINT,
    created_at      BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CALL niaga_own_by_tenant('mail_messages');
CREATE INDEX mail_messages_due ON mail_messages (next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX mail_messages_due_in_tenant ON mail_messages (tenant_id, next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX mail_messages_by_inbox ON mail_messages (tenant_id, inbox_key, counted_at);
CREATE INDEX mail_messages_by_time ON mail_messages (tenant_id, created_at);

-- Who has asked for a password reset. No tenant owns it, because an account may belong to none.
CREATE TABLE reset_requests (
    id              TEXT COLLATE "C" PRIMARY KEY,
    email           TEXT COLLATE "C" NOT NULL,
    failures        BIGINT NOT NULL,
    next_attempt_at BIGINT,
    created_at      BIGINT NOT NULL
);
CREATE INDEX reset_requests_due ON reset_requests (next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX reset_requests_by_email ON reset_requests (email, created_at);
