-- +goose Up
ALTER TABLE customers ADD merged_ids TEXT COLLATE "C", ADD erased_at BIGINT;

-- A write that erases a customer adds its tenant here, and removes it before the commit.
CREATE TABLE unlocked_histories (
    tenant_id TEXT COLLATE "C" PRIMARY KEY REFERENCES tenants
);
CALL niaga_own_by_tenant('unlocked_histories');

-- Row-level security confines the statement that this lets through to the unlocked tenant.
-- +goose StatementBegin
CREATE FUNCTION niaga_refuse_unless_unlocked() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = TG_ARGV[0] AND EXISTS (SELECT 1 FROM unlocked_histories WHERE tenant_id = current_setting('niaga.tenant', true)) THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;
-- +goose StatementEnd
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_entries FOR EACH STATEMENT EXECUTE FUNCTION niaga_refuse_unless_unlocked('UPDATE');
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events FOR EACH STATEMENT EXECUTE FUNCTION niaga_refuse_unless_unlocked('UPDATE');
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON payments FOR EACH STATEMENT EXECUTE FUNCTION niaga_refuse_unless_unlocked('UPDATE');
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON snapshots FOR EACH STATEMENT EXECUTE FUNCTION niaga_refuse_unless_unlocked('DELETE');

-- An event of the first release has its entity's id only at the start of its text.
CREATE INDEX events_by_own_entity ON events (tenant_id, substr(data, 8, 30)) WHERE entity_id IS NULL;
CREATE INDEX statement_lines_by_order ON statement_lines (tenant_id, order_id) WHERE order_id IS NOT NULL;
CREATE INDEX late_changes_by_customer ON late_changes (tenant_id, subject) WHERE report = 'customer_totals';
