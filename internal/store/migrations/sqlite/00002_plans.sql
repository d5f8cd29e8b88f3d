-- +goose Up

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
