package test

import (
	"context"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/internal/books/check"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

// This file makes a server run all its statements, so that their plans can be read.

var debugLog = apitest.Config{Flags: []string{"--log-level=debug"}}

// workload calls every field of the schema, with each of its optional arguments.
type workload struct {
	t        *testing.T
	shop     *apitest.Shop
	operator apitest.Caller
	ids      []string
}

// valuesByName are for the arguments that would refuse the usual sample, or whose value decides what is run.
var valuesByName = map[string][]any{
	"email": {"sample@example.com"}, "phone": {"0812"}, "types": {[]string{"refund.failed", "order.reopened"}},
	"search": {"ayu", "tea", "a", "nothing", "#1", "ayu #1234", "9999990123456789"}, "entityType": {"product", "nothing"},
}

// byHand gives the calls whose arguments cannot be guessed, or that need a row in a certain state.
func (w *workload) byHand(field string) []vars {
	shop := w.shop
	order := func(moves ...string) string {
		id := shop.Order(apitest.Line("TEA", 1))
		shop.Move(id, moves...)
		return id
	}
	switch field {
	case "orderCreate":
		lines := []vars{apitest.Line("TEA", 1), apitest.Line("Sample", 1)}
		shop.Do(`mutation { productCreate(input: {sku: "Sample", name: "Sample", price: 1, stock: null}) { id } }`)
		return []vars{
			{"input": vars{"items": lines[:1], "customer": vars{"name": "Budi", "phone": "0813"}, "externalId": "first"}},
			{"input": vars{"items": lines, "customer": vars{"name": "Budi", "email": "budi@example.com"}}},
		}
	case "orderMarkPaid", "orderCancel":
		id := order()
		shop.Charge(id, "sandbox_va")
		return []vars{{"id": id}}
	case "orderShip":
		return []vars{{"id": order("orderMarkPaid"), "trackingNumber": "JNE1"}}
	case "orderComplete":
		return []vars{{"id": order("orderMarkPaid", "orderShip")}}
	case "orderQuote":
		voucher := vars{"code": "ONCE", "basisPoints": 1000, "maxUsesPerCustomer": 1}
		create(shop, "voucher", voucher)
		method := create(shop, "shippingMethod", vars{"name": "Courier", "price": 100, "taxRateId": create(shop, "taxRate", vars{"name": "PPN", "basisPoints": 1100})})
		return []vars{{"input": vars{
			"items": []vars{apitest.Line("TEA", 1)}, "customer": vars{"name": "Ida", "externalId": "ida"}, "voucherCode": "once", "shippingMethodId": method,
		}}}
	case "orderEdit", "orderEditQuote":
		create(shop, "voucher", vars{"code": field, "amount": 100})
		id := place(shop, vars{"items": []vars{apitest.Line("TEA", 1)}, "voucherCode": field})
		shop.Charge(id, "sandbox_va")
		return []vars{{"id": id, "input": vars{"items": []vars{apitest.Line("SUGAR", 1)}, "voucherCode": nil, "customerId": shop.Customer("Ida")}}}
	case "customerMerge", "customerErase":
		ids := vars{"id": shop.Customer("Dewi"), "into": shop.Customer("Dewi")}
		shop.Move(place(shop, vars{"items": []vars{apitest.Line("TEA", 1)}, "customerId": ids["id"]}), "orderMarkPaid", "orderShip")
		return []vars{ids}
	case "shipmentCreate":
		return []vars{{"input": vars{"orderId": order("orderMarkPaid"), "trackingNumber": "JNE2"}}}
	case "returnCreate":
		id := order("orderMarkPaid", "orderShip")
		return []vars{{"input": vars{"orderId": id, "lines": units(shop, id, 1)}}}
	case "voucherCreate":
		return []vars{{"input": vars{"code": "NEW", "amount": 100}}}
	case "listingCreate":
		return []vars{{"input": shirts()}}
	case "paymentChannelConfigure":
		return []vars{{"input": vars{"code": "sandbox_qris"}}}
	case "paymentRequestCreate":
		return []vars{{"input": vars{"channel": "sandbox_va", "orderId": order(), "externalId": "first"}}}
	case "paymentRequestCancel":
		return []vars{{"id": shop.Charge(order(), "sandbox_va")}}
	case "sandboxPay":
		return []vars{{"paymentRequestId": shop.Charge(order(), "sandbox_va")}}
	case "sandboxChargeback":
		id := order()
		shop.SandboxPay(shop.Charge(id, "sandbox_va"))
		return []vars{{"paymentId": orderPartIDs(shop, id, "payments")[0]}}
	case "paymentReverse":
		return []vars{{"id": gjson.Get(shop.OrderFields(order("orderMarkPaid"), "payments { id }"), "payments.0.id").Str}}
	case "refundCreate":
		id := order()
		shop.SandboxPay(shop.Charge(id, "sandbox_qris"))
		lines := []vars{{"itemId": gjson.Get(shop.OrderFields(id, "items { id }"), "items.0.id").Str, "quantity": 1}}
		return []vars{{"input": vars{"orderId": id, "lines": lines, "restock": true, "externalId": "first"}}}
	case "productsImport", "productsImportPreview":
		const listed = "sku,name,price,id,barcode,handle,option1_value\nMUG-S,Mug,5,prd_00000000000000000000000000,77,mug,S\n"
		return []vars{{"csv": "sku,name,price,stock\nTEA,Tea,10000,500\nRICE,Rice,5000,5\n"}, {"csv": listed}, {"csv": listed + "MUG-M,Mug,6,,78,mug,M\n"}}
	case "customersImport", "customersImportPreview":
		return []vars{
			{"csv": "name,email,phone\nA,a@example.com,\nB,,0814\nC,,\nD,d@example.com,\nE,,0815\nF,,\n"},
			{"csv": "name,id,external_id\nG,cus_00000000000000000000000000,g\nH,cus_00000000000000000000000001,h\n"},
		}
	case "ordersImport", "ordersImportPreview":
		return []vars{{"csv": strings.ReplaceAll("number,order_id,external_id,date,customer,email,phone,sku,item,total,amount_refunded\n"+
			"#1,ord_00000000000000000000000001,old-1,DAY,A,a@example.com,,TEA,,10,5\nB-2,,,DAY,B,,0814,,Mug,10,\n,,,DAY,C,,,,Pot,10,\n", "DAY", today(shop))}}
	case "booksClose":
		order("orderMarkPaid")
		old := place(shop, vars{"items": []vars{apitest.Line("TEA", 1)}, "placedAt": "2020-01-01T00:00:00Z"})
		closeBooks(shop.Caller, "2020-01-01").OK()
		shop.Move(old, "orderMarkPaid")
		return []vars{{"through": "2020-01-02"}}
	case "journalAccountSet":
		return []vars{{"input": vars{"key": "SALES", "code": "1"}}, {"input": vars{"key": "SALES", "code": "2"}}}
	case "statementVoid":
		id, _ := loadStatement(shop, nil, today(shop)+",fee,,,0,2", today(shop)+",,,unknown,7,")
		return []vars{{"id": id}}
	case "statementLoad":
		piece := call(shop.Caller, "statementUpload", vars{"text": statementFile()}, "id").Data("it.id").Str
		return []vars{{"input": vars{"uploadIds": []string{piece}, "csv": today(shop) + ",,TRF,,100,\n" + today(shop) + ",fee,,,0,1"}}}
	case "tenantCreate":
		return []vars{{"input": vars{"name": "C", "slug": "shop-c", "currency": "IDR", "timeZone": "UTC", "ownerEmail": "c@example.com"}}}
	case "tenantSuspend", "tenantResume":
		return []vars{{"id": shop.Server.B.ID}}
	case "projectRename":
		return []vars{{"id": newProject(shop, "Fair"), "name": "Market"}}
	case "invitationCreate":
		return []vars{{"email": "another@example.com", "role": "MEMBER"}}
	case "invitationRevoke":
		shop.Invite("revoked@example.com", models.RoleMember)
		return []vars{{"id": shop.Do(`{ invitations(pendingOnly: true) { nodes { id } } }`).Data("invitations.nodes.0.id").Str}}
	}
	return nil
}

// neverSucceed are the fields that the workload reaches only as far as a refusal, and why.
var neverSucceed = map[string]string{
	"refundResolve":  "it needs a gateway that leaves a refund open, and then changes it as refundCreate does",
	"statementFetch": "it needs a gateway with a list, whose lines are then matched as those of a file are",
	"memberLeave":    "it needs a person, and then removes them as memberRemove does",
}

// variants returns the required arguments alone, and then with each value of each other argument.
func (w *workload) variants(object *ast.Definition) []vars {
	required := sample(object, nil, "")
	all := []vars{required}
	for _, field := range object.Fields {
		for _, value := range w.valuesOf(field) {
			variant := maps.Clone(required)
			variant[field.Name] = value
			all = append(all, variant)
		}
	}
	return all
}

func (w *workload) valuesOf(field *ast.FieldDefinition) (values []any) {
	switch definition := schema.Types[field.Type.Name()]; {
	case valuesByName[field.Name] != nil:
		return valuesByName[field.Name]
	case definition.Kind == ast.InputObject:
		for _, variant := range w.variants(definition) {
			values = append(values, variant)
		}
	case definition.Kind == ast.Enum:
		for _, value := range definition.EnumValues {
			values = append(values, value.Name)
		}
	case definition.Name == "ID":
		for _, id := range w.ids {
			values = append(values, id)
		}
	case definition.Name == "Boolean":
		values = []any{false, true}
	case definition.Name == "DateTime":
		values = []any{"2026-01-01T01:01:01Z"} // within a quarter of an hour, for which reports have no totals
	case !field.Type.NonNull && samplesByType[definition.Name] != nil:
		values = []any{samplesByType[definition.Name]}
	}
	if field.Type.Elem != nil && len(values) > 1 {
		return []any{values[:1], values[:2]}
	}
	return values
}

func (w *workload) use(field entryPoint) {
	caller := w.shop.Caller
	if field.Directives.ForName("operator") != nil {
		caller = w.operator
	}
	succeeded := false
	try := func(variables vars) {
		answer := caller.Do(field.document(), variables)
		require.NotEqual(w.t, "INTERNAL", answer.Code(), "%s with %v", field.Name, variables)
		succeeded = succeeded || answer.Code() == ""
		if cursor := answer.Get("data." + field.Name + ".pageInfo.endCursor"); cursor.Str != "" {
			for _, side := range []string{"after", "before"} {
				paged := maps.Clone(variables)
				paged[side] = cursor.Str
				caller.Do(field.document(), paged).OK()
			}
		}
	}
	calls := w.byHand(field.Name)
	if calls == nil {
		calls = w.variants(field.inputs())
	}
	for _, variables := range calls {
		try(variables)
	}
	if !succeeded && neverSucceed[field.Name] == "" {
		w.t.Errorf("no call of %s succeeded, so its statements were not seen; extend byHand", field.Name)
	}
}

// useEverything returns what the server has logged by the end.
func useEverything(t *testing.T, installation *apitest.Installation) string {
	office := serveWithMail(installation, debugLog)
	server := office.Server
	furnish(server.B)
	ids := furnish(server.A)
	delete(ids, "key") // which of the two it is differs, and the owner's must not be revoked
	ids["key"] = server.A.Do(`mutation { apiKeyCreate(input: {name: "Spare", role: MEMBER}) { apiKey { id } } }`).Data("apiKeyCreate.apiKey.id").Str
	w := &workload{t, server.A, server.Operator(), slices.Sorted(maps.Values(ids))}

	// What takes a row away comes last, because other fields need that row.
	fields := slices.Concat(queriesAndMutations(), entryPoints("query", "reports", schema.Types["Reports"]))
	for _, late := range []bool{false, true} {
		for _, field := range fields {
			if late == (strings.HasSuffix(field.Name, "Delete") || strings.HasSuffix(field.Name, "Remove")) {
				w.use(field)
			}
		}
	}
	require.Equal(t, http.StatusOK, server.A.Get("/exports/audit-log.csv?from=2026-01-01T00:00:00Z").Send().Status)
	require.Equal(t, http.StatusOK, server.A.Get("/exports/customer.json?customerId="+server.A.Do(`{ customers { nodes { id } } }`).Data("customers.nodes.0.id").Str).Send().Status)
	for _, statement := range server.A.Do(`{ statements { nodes { id } } }`).Data("statements.nodes.#.id").Array() {
		awaitStatement(server.A, statement.Str)
	}
	for _, by := range []string{"DAY", "ENTRY"} {
		csvExport(t, server.A.Caller, journalOf(today(server.A), today(server.A), by))
	}
	picture := server.B.Do(`{ listing(handle: "coffee") { images { url } } }`).Data("listing.images.0.url").Str
	server.Anonymous().Get(picture).Send()
	for _, query := range []string{
		`{ listings { nodes { variants { listing { id } taxRate { id } } } } }`,
		`{ orders(first: 5) { nodes { shipments { order { id } } returns { order { id } } discrepancies { order { id } } } } }`,
		`{ products { nodes { stockMovements(first: 2) { totalCount nodes { order { id } } } } } }`,
		`{ customers { nodes { orders(first: 2) { totalCount nodes { id } } } } }`,
		`{ orders(first: 5) { nodes { statusHistory { status } customer { id } project { id } items { product { id } } payments { id }
			refunds { order { id } } paymentRequests { order { id } payments { id } } } } }`,
		`{ statements { nodes { lines { totalCount nodes { order { id } } } apart: lines(outcome: DIFFERS) { totalCount } } } }`,
		`{ webhookDeliveries { nodes { event { id } } } }`,
		`{ webhookDeliveries(failingOnly: true) { nodes { id } } }`,
		`{ orders(first: 1, filter: {status: [PENDING, PAID, CANCELLED]}) { totalCount } }`,
		`{ auditLog(filter: {entityId: "x", action: "order.updated", actorId: "x", from: "2026-01-01T00:00:00Z"}) { nodes { id } } }`,
		`{ orders(filter: {updatedSince: "2026-01-01T00:00:00Z", status: [PAID]}) { nodes { id } } }`,
		`{ orders(filter: {updatedSince: "2026-01-01T00:00:00Z", customerId: "x"}) { nodes { id } } }`,
		`{ products(updatedSince: "2026-01-01T00:00:00Z", archived: false) { nodes { id } } }`,
		`{ listings(updatedSince: "2026-01-01T00:00:00Z", published: true) { nodes { id } } }`,
		`{ events(first: 1, types: ["order.paid", "product.updated"]) { nodes { id } } }`,
		`{ orders(filter: {customerId: "x", status: [PAID, SHIPPED], from: "2026-01-01T00:00:00Z"}) { nodes { id } } }`,
	} {
		server.A.Do(query).OK()
	}
	useStorefront(server.B)
	useMail(office)
	return server.Log.String() + useChores(t, server)
}

// useStorefront calls every field of the buyers' schema.
func useStorefront(shop *apitest.Shop) {
	stall := openStall(shop, "MATE")
	create(shop, "voucher", vars{"code": "BUYER", "amount": 100, "maxUsesPerCustomer": 1})
	for _, probe := range stall.probes("BUYER") {
		probe.send(shop.Guest(1)).OK()
	}
	for _, filter := range []vars{{"search": "mate"}, {"tag": "drinks"}, {"first": 1}} {
		askShop(shop.Stranger(1), "listings", filter).OK()
	}
}

// useMail sends every kind of mail.
func useMail(office *postOffice) {
	shop := office.Open(office.CreateTenant("mailing"))
	sellToStrangers(shop, 100)(typedContact("ayu@example.com"))
	shop.Move(newestOrder(shop), "orderMarkPaid", "orderShip")
	office.delivered()
	office.reset(office.resetToken(shop.OwnerEmail), apitest.Password).OK()
}

// useChores starts another server, which begins with every chore, when a payment request is due for a check.
func useChores(t *testing.T, first *apitest.Server) string {
	request := first.A.Charge(first.A.Order(apitest.Line("TEA", 1)), "sandbox_va")
	first.Stop()
	first.Clock.Advance(25 * time.Hour)
	server := first.Serve(debugLog)
	apitest.Eventually(t, "the request expires", func() bool { return paymentRequestField(server.A, request, "status").Str == "EXPIRED" })
	server.A.Order(apitest.Line("TEA", 1)) // the clean-up has left no idempotency record to copy
	server.Stop()
	return server.Log.String()
}

// useCheck returns the log of what "niaga check" does.
func useCheck(t *testing.T, installation *apitest.Installation) string {
	var log apitest.Buffer
	database := openStore(t, installation, slog.NewJSONHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	tenants, err := database.Tenants(t.Context())
	require.NoError(t, err)
	require.NoError(t, database.Read(t.Context(), tenants[0].ID, func(ctx context.Context) error {
		return check.Check(ctx, func(difference string) { t.Error(difference) })
	}))
	return log.String()
}

func openStore(t *testing.T, installation *apitest.Installation, log slog.Handler) *store.Store {
	database, err := store.Open(t.Context(), store.Config{
		Database: installation.Database, MasterKey: installation.MasterKey, Clock: installation.Clock.Now, Log: slog.New(log),
	})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, database.Close()) })
	return database
}

// statementsIn returns the distinct statements of a debug log, each on one line.
func statementsIn(log string) []string {
	distinct := map[string]bool{}
	for line := range strings.Lines(log) {
		if gjson.Get(line, "msg").Str == "sql" {
			distinct[strings.Join(strings.Fields(gjson.Get(line, "statement").Str), " ")] = true
		}
	}
	return slices.Sorted(maps.Keys(distinct))
}
