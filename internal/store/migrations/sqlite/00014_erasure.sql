-- +goose Up
ALTER TABLE customers ADD COLUMN merged_ids TEXT;
ALTER TABLE customers ADD COLUMN erased_at INTEGER;

-- A write that erases a customer adds its tenant here, and removes it before the commit.
CREATE TABLE unlocked_histories (
    tenant_id TEXT PRIMARY KEY REFERENCES tenants
) STRICT, WITHOUT ROWID;
CREATE TRIGGER unlocked_histories_keep_tenant BEFORE UPDATE OF tenant_id ON unlocked_histories BEGIN SELECT RAISE(ABORT, 'tenant_id cannot change'); END;

DROP TRIGGER audit_entries_no_update;
CREATE TRIGGER audit_entries_no_update BEFORE UPDATE ON audit_entries
    WHEN NOT EXISTS (SELECT 1 FROM unlocked_histories WHERE tenant_id = OLD.tenant_id AND tenant_id = NEW.tenant_id)
    BEGIN SELECT RAISE(ABORT, 'audit_entries is append-only'); END;
DROP TRIGGER events_no_update;
CREATE TRIGGER events_no_update BEFORE UPDATE ON events
    WHEN NOT EXISTS (SELECT 1 FROM unlocked_histories WHERE tenant_id = OLD.tenant_id AND tenant_id = NEW.tenant_id)
    BEGIN SELECT RAISE(ABORT, 'events is append-only'); END;
DROP TRIGGER payments_no_update;
CREATE TRIGGER payments_no_update BEFORE UPDATE ON payments
    WHEN NOT EXISTS (SELECT 1 FROM unlocked_histories WHERE tenant_id = OLD.tenant_id AND tenant_id = NEW.tenant_id)
    BEGIN SELECT RAISE(ABORT, 'payments is append-only'); END;
DROP TRIGGER snapshots_no_delete;
CREATE TRIGGER snapshots_no_delete BEFORE DELETE ON snapshots
    WHEN NOT EXISTS (SELECT 1 FROM unlocked_histories WHERE tenant_id = OLD.tenant_id)
    BEGIN SELECT RAISE(ABORT, 'snapshots is append-only'); END;

-- An event of the first release has its entity's id only at the start of its text.
CREATE INDEX events_by_own_entity ON events (tenant_id, substr(data, 8, 30)) WHERE entity_id IS NULL;
CREATE INDEX statement_lines_by_order ON statement_lines (tenant_id, order_id) WHERE order_id IS NOT NULL;
CREATE INDEX late_changes_by_customer ON late_changes (tenant_id, subject) WHERE report = 'customer_totals';
