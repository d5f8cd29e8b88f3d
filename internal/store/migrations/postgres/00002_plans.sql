-- +goose Up

-- The planner must never expect a tenant to have few rows. It cannot see into the CASE, so it does not look the
-- tenant up in its statistics, and with n_distinct at 1 it plans for the largest tenant.
-- +goose StatementBegin
CREATE PROCEDURE niaga_confine_to_tenant(name text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format($policy$ALTER POLICY tenant_isolation ON %I USING (
        CASE WHEN tenant_id = current_setting('niaga.tenant', true) THEN true ELSE current_setting('niaga.tenant', true) = '*' END)$policy$, name);
    EXECUTE format('ALTER TABLE %I ALTER tenant_id SET (n_distinct = 1)', name);
END $$;
-- +goose StatementEnd

-- Call this for every table with a tenant_id. The store sets niaga.tenant in each transaction,
-- to a tenant's id or to * for its cross-tenant door. With neither, the table looks empty.
-- +goose StatementBegin
CREATE OR REPLACE PROCEDURE niaga_own_by_tenant(name text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', name);
    EXECUTE format('CREATE POLICY tenant_isolation ON %I USING (false)', name);
    CALL niaga_confine_to_tenant(name);
    EXECUTE format('CREATE TRIGGER keep_tenant BEFORE UPDATE OF tenant_id ON %I FOR EACH ROW EXECUTE FUNCTION niaga_refuse(%L)',
        name, 'tenant_id cannot change');
END $$;
-- +goose StatementEnd

-- Lists by status, type and action. Each condition is repeated by a store.Category, which says why it is there.
CREATE INDEX orders_by_status ON orders (tenant_id, status, placed_at, id) WHERE length(status) > 0;
CREATE INDEX payment_requests_by_status ON payment_requests (tenant_id, status, id) WHERE length(status) > 0;
CREATE INDEX refunds_by_status ON refunds (tenant_id, status, id) WHERE length(status) > 0;
CREATE INDEX webhook_deliveries_by_status ON webhook_deliveries (tenant_id, status, id) WHERE status NOT IN ('SUCCEEDED');
CREATE INDEX events_by_type ON events (tenant_id, type, sequence) WHERE type NOT IN ('order.created', 'order.paid', 'order.shipped', 'order.completed');
DROP INDEX events_checkpoints;
CREATE INDEX audit_entries_by_action ON audit_entries (tenant_id, action, sequence)
    WHERE action NOT IN ('order.created', 'order.status_changed', 'payment.received');

CREATE INDEX audit_entries_by_time ON audit_entries (tenant_id, occurred_at, sequence);
CREATE INDEX invitations_by_email ON invitations (tenant_id, email);
CREATE INDEX products_archived ON products (tenant_id, id) WHERE archived;
CREATE INDEX customers_by_name_alone ON customers (tenant_id, search_text) WHERE email IS NULL AND phone IS NULL;

-- One tenant's checks are found without passing over the backlog of another.
CREATE INDEX payment_requests_due_in_tenant ON payment_requests (tenant_id, next_check_at) WHERE next_check_at IS NOT NULL;
CREATE INDEX refunds_due_in_tenant ON refunds (tenant_id, next_check_at) WHERE next_check_at IS NOT NULL;

-- The oldest customer with a phone number is wanted, and without the id here that invites a walk in order of age.
DROP INDEX customers_by_phone;
CREATE INDEX customers_by_phone ON customers (tenant_id, phone_key, id) WHERE phone_key IS NOT NULL;

-- n_distinct takes effect when a table is next analysed.
-- +goose StatementBegin
DO $$
DECLARE
    name text;
BEGIN
    FOR name IN SELECT tablename FROM pg_policies WHERE schemaname = current_schema() AND policyname = 'tenant_isolation' LOOP
        CALL niaga_confine_to_tenant(name);
        IF pg_relation_size(quote_ident(name)) > 0 THEN
            EXECUTE format('ANALYZE %I', name);
        END IF;
    END LOOP;
END $$;
-- +goose StatementEnd
