-- +goose Up

-- History can be deleted only after its tenant's own row. Row-level security confines the statement to that tenant,
-- and the foreign keys let the transaction commit only if all of the tenant's other rows have gone too.
-- The setting niaga.deleting keeps a superuser, whom row-level security does not confine, from passing by mistake.
-- +goose StatementBegin
CREATE FUNCTION niaga_tenant_is_going() RETURNS boolean LANGUAGE sql AS $$
    SELECT EXISTS (
        SELECT FROM current_setting('niaga.tenant', true) AS tenant
        WHERE tenant = current_setting('niaga.deleting', true) AND tenant NOT IN ('', '*') AND NOT EXISTS (SELECT FROM tenants WHERE id = tenant))
$$;
-- +goose StatementEnd

-- Every trigger that refuses a DELETE runs one of these two functions.
-- +goose StatementBegin
CREATE OR REPLACE FUNCTION niaga_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' AND niaga_tenant_is_going() THEN
        RETURN OLD;
    END IF;
    RAISE EXCEPTION '%', TG_ARGV[0];
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION niaga_refuse_unless_unlocked() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' AND niaga_tenant_is_going()
        OR TG_OP = TG_ARGV[0] AND EXISTS (SELECT 1 FROM unlocked_histories WHERE tenant_id = current_setting('niaga.tenant', true)) THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;
-- +goose StatementEnd

-- The keys are still checked with each statement, unless a transaction asks for that to wait until its commit.
-- +goose StatementBegin
CREATE PROCEDURE niaga_defer_foreign_keys(name text) LANGUAGE plpgsql AS $$
DECLARE
    key text;
BEGIN
    FOR key IN SELECT conname FROM pg_constraint WHERE conrelid = quote_ident(name)::regclass AND contype = 'f' AND NOT condeferrable LOOP
        EXECUTE format('ALTER TABLE %I ALTER CONSTRAINT %I DEFERRABLE', name, key);
    END LOOP;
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
    CALL niaga_defer_foreign_keys(name);
    EXECUTE format('CREATE TRIGGER keep_tenant BEFORE UPDATE OF tenant_id ON %I FOR EACH ROW EXECUTE FUNCTION niaga_refuse(%L)',
        name, 'tenant_id cannot change');
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
DO $$
DECLARE
    name text;
BEGIN
    FOR name IN SELECT tablename FROM pg_policies WHERE schemaname = current_schema() AND policyname = 'tenant_isolation' LOOP
        CALL niaga_defer_foreign_keys(name);
    END LOOP;
END $$;
-- +goose StatementEnd
