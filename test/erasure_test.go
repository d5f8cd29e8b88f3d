package test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

// kirana finds every way in which these tests write her, and the pieces of that in the search index.
var kirana = regexp.MustCompile(`(?i)\bkirana|landari|kenanga|sleman|1234.?9876`)

func kiranasHome() vars {
	return vars{"name": "Kirana Wulandari", "phone": "0857 1234 9876", "line1": "Jl. Kenanga 17", "city": "Sleman", "country": "ID"}
}

func erase(caller apitest.Caller, id string) *apitest.Answer {
	return call(caller, "customerErase", vars{"id": id}, "name email phone externalId address { city } metadata erasedAt")
}

// whereKiranaIs names each of a tenant's tables and exports that has her. It unpacks snapshots and opens stored answers.
func whereKiranaIs(t *testing.T, shop *apitest.Shop) (places []string) {
	db, texts := shop.Server.SQL(), rowsOf(t, shop.Server.SQL(), shop.ID)
	texts["webhook_deliveries"] = column(t, db, "SELECT COALESCE(last_error, '') FROM webhook_deliveries WHERE tenant_id = $1", shop.ID)

	dictionary, err := os.ReadFile("../internal/store/snapshot_dictionary_1.txt")
	require.NoError(t, err)
	unpacker, err := zstd.NewReader(nil, zstd.WithDecoderDictRaw(1, dictionary))
	require.NoError(t, err)
	defer unpacker.Close()
	texts["snapshots"] = nil
	for _, body := range column(t, db, "SELECT body FROM snapshots WHERE tenant_id = $1", shop.ID) {
		text, err := unpacker.DecodeAll([]byte(body), nil)
		require.NoError(t, err)
		texts["snapshots"] = append(texts["snapshots"], string(text))
	}

	key, err := seal.ParseKey(shop.Server.MasterKey)
	require.NoError(t, err)
	const answered = " FROM idempotency_records WHERE tenant_id = $1 AND sealed_response IS NOT NULL ORDER BY id"
	ids := column(t, db, "SELECT id"+answered, shop.ID)
	for i, sealed := range column(t, db, "SELECT sealed_response"+answered, shop.ID) {
		answer, err := key.Open(ids[i], []byte(sealed))
		require.NoError(t, err)
		require.True(t, gjson.ValidBytes(answer), "%s", answer)
		texts["idempotency_records"] = append(texts["idempotency_records"], string(answer))
	}

	exports := []string{"orders.csv", "order-items.csv", "customers.csv", "payments.csv", "discrepancies.csv", "audit-log.csv", "audit-log.jsonl",
		"journal.csv?by=ENTRY&from=" + today(shop) + "&to=" + today(shop)}
	for parameter, table := range map[string]string{
		"invoice.html?orderId=": "orders", "packing-slip.html?orderId=": "orders", "customer.json?customerId=": "customers", "statement-lines.csv?statementId=": "statements",
	} {
		for _, id := range column(t, db, "SELECT id FROM "+table+" WHERE tenant_id = $1", shop.ID) {
			exports = append(exports, parameter+id)
		}
	}
	for _, export := range exports {
		answer := shop.Get("/exports/" + export).Send()
		require.Equal(t, http.StatusOK, answer.Status, "%s: %s", export, answer.Body)
		name, _, _ := strings.Cut(export, "?")
		texts[name] = append(texts[name], answer.Body)
	}

	for place, found := range texts {
		if slices.ContainsFunc(found, kirana.MatchString) {
			places = append(places, place)
		}
	}
	slices.Sort(places)
	return places
}

func auditHead(shop *apitest.Shop) string {
	return shop.Do(`{ auditVerify { head } }`).Data("auditVerify.head").Str
}

func verifyOffline(t *testing.T, log, head string) (string, error) {
	file := filepath.Join(t.TempDir(), "log.jsonl")
	require.NoError(t, os.WriteFile(file, []byte(log), 0o600))
	stdout, _, err := apitest.Command("", []string{"audit", "verify", "--file", file, "--head=" + head})
	return stdout, err
}

func requireHeadStillVouches(t *testing.T, shop *apitest.Shop, head string) {
	report, err := verifyOffline(t, shop.Get("/exports/audit-log.jsonl").Send().Body, head)
	require.NoError(t, err)
	require.Contains(t, report, "have had personal data erased")
	requireWholeChain(t, shop)
	requireBooksAgree(t, shop.Server)
}

// sellToKirana leaves her details in every place that can have them, and returns her id.
func sellToKirana(shop *apitest.Shop) (id string) {
	id = create(shop, "customer", vars{"name": "Kirana Wulandari", "email": "kirana.lama@example.org", "externalId": "wulandari", "address": kiranasHome(), "metadata": vars{"ig": "@kirana"}})
	update(shop, "customer", id, vars{"email": "kirana@example.org"}).OK()
	twin := create(shop, "customer", vars{"name": "K. Wulandari", "phone": "+62 857-1234-9876"})
	sell := func(customer string, more vars) string {
		input := with(vars{"customerId": customer, "items": []vars{apitest.Line("TEA", 2)}}, more)
		return call(shop.Caller, "orderCreate", vars{"input": input}, "id note metadata contact { name phone } shippingAddress { line1 city }").Data("it.id").Str
	}

	first := sell(twin, vars{"externalId": "kiranawulandari-1", "note": "Send to \"Kenanga\" 17", "metadata": vars{"whatsapp": "6285712349876"}, "billingAddress": kiranasHome()})
	call(shop.Caller, "orderMarkPaid", vars{"id": first, "reference": "Transfer from K WULANDARI"}, "payments { reference }").OK()
	create(shop, "shipment", vars{"orderId": first, "trackingNumber": "GoSend 085712349876"})
	create(shop, "return", vars{"orderId": first, "lines": units(shop, first, 1), "reason": "Kirana found a torn bag"})
	askRefund(shop, vars{"orderId": first, "amount": 100_000, "reason": "For Kirana", "manualReference": "To Wulandari by BCA", "externalId": "kirana-refund"}).OK()
	loadStatement(shop, nil, today(shop)+",,WULANDARI,TRSF KIRANA WULAN,2000,", today(shop)+",,,TRSF KIRANA WULANDARI,77,", today(shop)+",,,TRSF BIMA,88,")
	call(shop.Caller, "customerMerge", vars{"id": twin, "into": id}, "name").OK()

	second := sell(id, vars{"externalId": "web-1002"})
	request := askPayment(shop, vars{"channel": "sandbox_va", "orderId": second, "externalId": "kirana@example.org/2"}).Data("paymentRequestCreate.id").Str
	shop.SandboxPay(request)
	call(shop.Caller, "sandboxChargeback", vars{"paymentId": paymentRequestField(shop, request, "payments { id }").Get("0.id").Str}, "id").OK()
	dispute := gjson.Get(shop.OrderFields(second, "discrepancies { id }"), "discrepancies.0.id").Str
	call(shop.Caller, "discrepancyResolve", vars{"id": dispute, "resolution": "Rang Kirana"}, "id").OK()
	call(shop.Caller, "orderCancel", vars{"id": second, "reason": "Kirana has moved"}, "id").OK()

	editOrder(shop.Caller, sell(id, nil), vars{"customerId": shop.Customer("Bima")}).OK()
	return id
}

func TestNothingIsLeftOfAnErasedCustomer(t *testing.T) {
	shop := sandboxShop(t)
	other := shop.Server.B
	other.Product("TEA", 1_000_000, 100)
	namesake := create(other, "customer", vars{"name": "Kirana Wulandari", "address": kiranasHome()})
	place(other, vars{"customerId": namesake, "items": []vars{apitest.Line("TEA", 1)}})
	day := nextNoon(shop)
	id := sellToKirana(shop)
	bystander := shop.Request(`mutation { customerCreate(input: {name: "Dewi Anggraini"}) { id name } }`)
	answered := bystander.Send()
	require.Subset(t, whereKiranaIs(t, shop), []string{
		"audit-log.jsonl", "customer.json", "customers", "discrepancies", "idempotency_records", "invoice.html", "journal.csv", "orders", "payment_requests",
		"payments", "refunds", "returns", "search_terms", "shipments", "snapshots", "statement_lines",
	})
	books := strings.NewReplacer("Transfer from K WULANDARI", "[erased]", "To Wulandari by BCA", "[erased]").Replace(figuresOf(t, shop, day, day, ""))
	head, others := auditHead(shop), rowsOf(t, shop.Server.SQL(), other.ID)
	history := values(shop, newestOrder(shop), "statusHistory { status }")

	erase(shop.KeyWith(models.RoleMember), id).Fails("FORBIDDEN", "")
	erase(shop.Caller, namesake).Fails("NOT_FOUND", "id")
	assert.Regexp(t, `^\["\[erased\]",null,null,null,null,null,"20.*"\]$`, withoutNames(erase(shop.Caller, id).Data("it").Raw))

	assert.Empty(t, whereKiranaIs(t, shop))
	assert.Equal(t, books, figuresOf(t, shop, day, day, ""))
	assert.Equal(t, others, rowsOf(t, shop.Server.SQL(), other.ID))
	requireHeadStillVouches(t, shop, head)
	requireReplayOf(t, answered, bystander.Send())
	assert.Equal(t, history, values(shop, newestOrder(shop), "statusHistory { status }"))
	assert.Equal(t, `[["Bima"]]`, values(shop, newestOrder(shop), "contact { name }"))
	assert.Equal(t, []string{"", "web-1002", ""}, csvColumn(t, shop.Caller, "orders.csv", "external_id"), "a reference that names nobody stays")
	assert.Equal(t, []string{"TRSF BIMA"}, column(t, shop.Server.SQL(), "SELECT description FROM statement_lines WHERE description IS NOT NULL"))
	assert.Empty(t, column(t, shop.Server.SQL(), "SELECT tenant_id FROM unlocked_histories"))

	created := shop.Do(`{ events(types: ["customer.created"], first: 1) { nodes { data } } }`).Data("events.nodes.0.data").Raw
	assert.JSONEq(t, fmt.Sprintf(`{"id": %q, "erased": true}`, id), created)
}

func TestACustomerOfTheFirstReleaseCanBeErased(t *testing.T) {
	t.Parallel()
	stored, installation := restoreFixture(t, "testdata/format-1-people")
	server := installation.Serve()
	shop, other := server.Open(stored.Tenants[0]), server.Open(stored.Tenants[1])
	require.Subset(t, whereKiranaIs(t, shop), []string{"audit_entries", "events", "idempotency_records", "payments"})
	const histories = `{ orders { nodes { total statusHistory { status occurredAt } } } }`
	head, before, others := auditHead(shop), shop.Do(histories).OK().Raw, rowsOf(t, server.SQL(), other.ID)

	erase(shop.Caller, call(shop.Caller, "customer", vars{"email": "kirana@example.org"}, "id").Data("it.id").Str).OK()
	assert.Empty(t, whereKiranaIs(t, shop))
	assert.Equal(t, before, shop.Do(histories).OK().Raw)
	assert.Equal(t, others, rowsOf(t, server.SQL(), other.ID))
	requireHeadStillVouches(t, shop, head)
	created := shop.Do(`{ events(types: ["order.created"]) { nodes { data } } }`).Data("events.nodes.#.data.[erased,total,note]").Raw
	assert.Equal(t, `[[true],[2000000,null],[2000000,null],[2000000,"Leave it at the gate"]]`, created, "only a state that held her data is gone")
}

func TestARetryAfterAnErasureRunsNothingAgain(t *testing.T) {
	shop := sandboxShop(t)
	placing := shop.Request(`mutation($input: OrderCreateInput!) { orderCreate(input: $input) { number total customer { id name } shippingAddress { line1 city country } } }`,
		vars{"input": vars{"items": []vars{apitest.Line("TEA", 1)}, "customer": vars{"name": "Kirana \"Kiki\" Wulandari"}, "shippingAddress": kiranasHome()}})
	id := placing.Send().Data("orderCreate.customer.id").Str
	erase(shop.Caller, id).OK()

	again := placing.Send()
	assert.True(t, again.Replayed())
	assert.Equal(t, `[1,100000,["`+id+`","[erased]"],["[erased]","[erased]","ID"]]`, withoutNames(again.Data("orderCreate").Raw))
	assert.Equal(t, 1, shop.Count("orders"))
}

func TestAnErasedCustomerTakesNothingNewAndCanBeErasedAgain(t *testing.T) {
	shop := sandboxShop(t)
	id, living := create(shop, "customer", vars{"name": "Kirana Wulandari", "email": "kirana@example.org"}), shop.Customer("Bima")
	order, walkIn := place(shop, vars{"customerId": id, "items": []vars{apitest.Line("TEA", 1)}}), shop.Order(apitest.Line("TEA", 1))
	erased := erase(shop.Caller, id).OK().Raw
	for field, answer := range map[string]*apitest.Answer{
		"id":               update(shop, "customer", id, vars{"name": "Kirana"}),
		"input.customerId": tryCreate(shop, "order", vars{"customerId": id, "items": []vars{apitest.Line("TEA", 1)}}),
		"into":             call(shop.Caller, "customerMerge", vars{"id": living, "into": id}, "id"),
	} {
		assert.Equal(t, "CUSTOMER_ERASED", reasonOf(answer.Fails("INVALID_INPUT", field)))
	}
	assert.Equal(t, "CUSTOMER_ERASED", reasonOf(editOrder(shop.Caller, walkIn, vars{"customerId": id})))

	head := auditHead(shop)
	assert.Equal(t, erased, erase(shop.Caller, id).OK().Raw)
	assert.Equal(t, head, auditHead(shop), "nothing was left to erase")

	editOrder(shop.Caller, order, vars{"note": "Kirana rang", "shippingAddress": kiranasHome()}).OK()
	erase(shop.Caller, id).OK()
	assert.Empty(t, whereKiranaIs(t, shop))
	requireHeadStillVouches(t, shop, head)
	assert.NotEqual(t, id, create(shop, "customer", vars{"name": "Kirana", "email": "kirana@example.org"}), "her address is free again")
}

func TestOnlyAnErasureExcusesAMissingSnapshot(t *testing.T) {
	shop, _ := auditedShop(t)
	id := shop.Customer("Kirana")
	created := int(shop.Do(`{ auditVerify { entries } }`).Data("auditVerify.entries").Int())
	erase(shop.Caller, id).OK()
	assert.Equal(t, fmt.Sprintf("[true,%d,null,false]", created), chainVerdict(shop, fmt.Sprintf("(limit: %d)", created)), "the entry that names it is past the limit")

	lines := slices.Collect(strings.Lines(shop.Get("/exports/audit-log.jsonl").Send().Body))
	require.Len(t, lines, created+2)
	assert.Equal(t, fmt.Sprintf(`{"entries":[%d,%d]}`, created, created+1), gjson.Get(lines[created+1], "after").Raw)
	hidden := func(line string) string {
		after := gjson.Get(line, "after").Raw
		return strings.Replace(strings.Replace(line, after, "null", 1), `"}`+"\n", `","erasedAfter":"`+sha256Hex(after)+`"}`+"\n", 1)
	}
	replaced := func(i int, line string) string {
		return strings.Join(slices.Concat(lines[:i], []string{line}, lines[i+1:]), "")
	}
	for name, c := range map[string]struct {
		log    string
		broken int
	}{
		"another entry's is hidden":     {replaced(9, hidden(lines[9])), 10},
		"the erasure is cut off":        {strings.Join(lines[:created+1], ""), created},
		"the erasure's own is hidden":   {replaced(created+1, hidden(lines[created+1])), created},
		"a text stands beside a digest": {replaced(9, strings.Replace(lines[9], `"}`+"\n", `","erasedAfter":"00"}`+"\n", 1)), 10},
	} {
		_, err := verifyOffline(t, c.log, "")
		assert.ErrorContains(t, err, fmt.Sprintf("broken at entry %d,", c.broken), name)
	}
	for _, statement := range []string{"DELETE FROM snapshots", "UPDATE audit_entries SET after_digest = NULL"} {
		_, err := shop.Server.SQL().ExecContext(t.Context(), statement)
		assert.ErrorContains(t, err, "append-only", "the history is locked again")
	}
}

func TestAnErasedBuyerGetsNoMailThatWasWaiting(t *testing.T) {
	t.Parallel()
	office := startWithMail(t)
	shop := mailingShop(office.A)
	id := create(shop, "customer", vars{"name": "Kirana", "email": "kirana@example.org"})
	shop.Do(`mutation($input: OrderCreateInput!, $id: ID!) { orderCreate(input: $input) { id } customerErase(id: $id) { id } }`,
		vars{"id": id, "input": teaFor("kirana@example.org")}).OK()
	require.Equal(t, 1, office.rows("TRUE"))
	assert.Empty(t, office.delivered())
}

func TestACustomersExportHasAllThatIsHeldAboutThem(t *testing.T) {
	shop := sandboxShop(t)
	nextNoon(shop)
	id := sellToKirana(shop)
	shop.Product("GIFT", 100, 1000)
	for range models.MaxPageSize {
		place(shop, vars{"customerId": id, "items": []vars{apitest.Line("GIFT", 1)}})
	}
	target := "/exports/customer.json?customerId=" + id
	held := shop.Get(target).Send()
	require.True(t, gjson.Valid(held.Body), held.Body)
	assert.Equal(t, "kirana@example.org", held.Get("customer.email").Str)
	assert.Equal(t, `["kirana.lama@example.org","kirana@example.org",null,"kirana@example.org"]`, held.Get("history.#.email").Raw)
	assert.Len(t, held.Get("orders").Array(), models.MaxPageSize+2)
	assert.Equal(t, `["Sleman","Transfer from K WULANDARI","GoSend 085712349876","Kirana found a torn bag","For Kirana","TRSF KIRANA WULAN"]`,
		held.Get("orders.#(number==1).[billingAddress.city,payments.0.reference,shipments.0.trackingNumber,returns.0.reason,refunds.0.reason,statementLines.0.description]").Raw)
	assert.Equal(t, `["kirana@example.org/2","Rang Kirana"]`, held.Get("orders.#(number==2).[paymentRequests.0.externalId,discrepancies.0.resolution]").Raw)
	assert.NotContains(t, held.Body, "Bima")

	assert.Equal(t, "FORBIDDEN", shop.KeyWith(models.RoleMember).Get(target).Send().Code())
	assert.Equal(t, "NOT_FOUND", shop.Server.B.Get(target).Send().Code())
	assert.Equal(t, "customerId", shop.Get("/exports/customer.json").Send().Field())
}
