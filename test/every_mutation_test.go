package test

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// notInTheAuditLog are the tables that change by themselves, or with every request.
var notInTheAuditLog = []string{"idempotency_records", "signature_bindings", "webhook_deliveries"}

// testedByHand are the mutations that no generated input makes change anything, with what they lack.
var testedByHand = map[string]string{
	"productsImport": "a file", "customersImport": "a file", "ordersImport": "a file", "paymentChannelConfigure": "a channel's code",
	"orderMarkPaid": "an unpaid order", "orderComplete": "a shipped order", "paymentRequestCancel": "an open request",
	"refundCreate": "an order with an amount", "refundResolve": "a stuck refund", "memberLeave": "a session", "memberSetRole": "another role",
	"customerMerge": "two customers", "statementLoad": "a file", "statementFetch": "a gateway with a list", "statementMatch": "a wait for its job", "statementVoid": "a wait for its job",
}

func TestEveryMutationIsAuditedAndHappensOnce(t *testing.T) {
	t.Parallel()
	for _, field := range entryPoints("mutation", "", schema.Mutation) {
		if field.Directives.ForName("operator") != nil || testedByHand[field.Name] != "" {
			continue
		}
		t.Run(field.Name, func(t *testing.T) {
			t.Parallel()
			server := apitest.Start(t)
			shop, db, refusal := server.A, server.SQL(), ""
			ids := furnish(shop)
			before, others, changed := rowsOf(t, db, shop.ID), rowsOf(t, db, server.B.ID), false
			for _, path := range append(leafPaths(field.inputs()), nil) {
				request, answer := firstThatWorks(shop, field, path, ids)
				if answer.Code() != "" {
					refusal = answer.Body
					continue
				}
				after := rowsOf(t, db, shop.ID)
				if !assert.ObjectsAreEqual(before, after) {
					changed = true
					newest := shop.Do(`{ auditLog(last: 1) { nodes { requestId } } }`).Data("auditLog.nodes.0.requestId").Str
					assert.Equal(t, answer.Header.Get("X-Request-Id"), newest, "this changed rows and left no audit entry: %s", request.Body)
				}
				requireReplayOf(t, answer, request.Send())
				require.Equal(t, after, rowsOf(t, db, shop.ID), "a replay changes nothing")
				before = after
			}
			assert.True(t, changed, "no generated input changed anything; extend samplesByName or testedByHand: %s", refusal)
			assert.Equal(t, others, rowsOf(t, db, server.B.ID))
		})
	}
}

// rowsOf returns all that a tenant has in the database, by table.
func rowsOf(t *testing.T, db *sql.DB, tenantID string) map[string][]string {
	columns := `SELECT s.name || ' ' || c.name FROM sqlite_schema s, pragma_table_info(s.name) c WHERE s.type = 'table'`
	if apitest.OnPostgres() {
		columns = `SELECT table_name || ' ' || column_name FROM information_schema.columns WHERE table_schema = 'public' ORDER BY ordinal_position`
	}
	texts, owners := map[string][]string{}, map[string]string{"tenants": "id"}
	for _, line := range column(t, db, columns) {
		table, name, _ := strings.Cut(line, " ")
		if name == "tenant_id" && !slices.Contains(notInTheAuditLog, table) {
			owners[table] = name
		}
		if name != "last_used_at" {
			texts[table] = append(texts[table], fmt.Sprintf("COALESCE(CAST(%q AS TEXT), 'null')", name))
		}
	}
	rows := map[string][]string{}
	for table, owner := range owners {
		rows[table] = column(t, db, fmt.Sprintf("SELECT %s FROM %s WHERE %s = $1 ORDER BY 1", strings.Join(texts[table], " || ' ' || "), table, owner), tenantID)
	}
	return rows
}
