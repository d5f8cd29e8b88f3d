package test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/middleware"
)

type heavyRequest struct {
	name, document string
	variables      vars
	code, says     string
}

func nested(depth int) json.RawMessage {
	return json.RawMessage(strings.Repeat("[", depth) + strings.Repeat("]", depth))
}

func teaLines(count int) []vars { return slices.Repeat([]vars{apitest.Line("TEA", 1)}, count) }

func heavyRequests() []heavyRequest {
	const (
		tooComplex, invalid = "QUERY_TOO_COMPLEX", "GRAPHQL_VALIDATION_FAILED"
		byStatus            = `query($s: [OrderStatus!]) { %s }`
		importProducts      = `mutation($csv: String!) { productsImport(csv: $csv) { created } }`
	)
	long, longName := strings.Repeat("x", 400_000), strings.Repeat("n", 250)
	statusLists := fmt.Sprintf(byStatus, aliases(100, `orders(filter: {status: $s}) { __typename }`))
	var operations, doubling strings.Builder
	for i := range 200 {
		fmt.Fprintf(&operations, "query q%d { ...f } ", i)
	}
	for i := range 18 {
		fmt.Fprintf(&doubling, "fragment f%d on __Type { a: ofType { ...f%d } b: ofType { ...f%[2]d } } ", i, i+1)
	}
	withMetadata := func(metadata any) vars { return vars{"input": vars{"items": teaLines(1), "metadata": metadata}} }
	return []heavyRequest{
		{"a long document", `{ __schema { types { ` + strings.Repeat("A", 2_000_000) + `: name } } }`, nil, tooComplex, "the limit is 524288"},
		{"a long alias", `{ __schema { types { ` + long + `: name } } }`, nil, tooComplex, "the limit is 255"},
		{"a long number", `{ orders(first: ` + strings.Repeat("9", 400_000) + `) { totalCount } }`, nil, tooComplex, "the limit is 255"},
		{"nested fragments", "{" + strings.Repeat("...{__typename ", 450) + strings.Repeat("}", 451), nil, tooComplex, "nested over 100"},
		{"a fragment in many operations", operations.String() + "fragment f on Query {" + strings.Repeat(" __typename", 700) + "}", nil, tooComplex, "100000 steps"},
		{"a long string in many operations", operations.String() + `fragment f on Query { refunds(status: "` + long + `") { totalCount } }`, nil, invalid, "cannot represent"},
		{"fragments that double", `{ __type(name: "Order") { ...f0 } } ` + doubling.String() + "fragment f18 on __Type { name }", nil, tooComplex, "100000 steps"},
		{"conflicting fields", "{" + strings.Repeat(" __typename", 900) + strings.Repeat(" __typename: eventTypes", 300) + "}", nil, invalid, "conflict"},

		{"a long list", statusLists, vars{"s": slices.Repeat([]string{"PAID"}, 250_000)}, tooComplex, "the limit is 10000"},
		{"a list used many times", statusLists, vars{"s": slices.Repeat([]string{"PAID"}, 10_000)}, tooComplex, "4194304 bytes"},
		{"a string used many times", `mutation($s: JSON) { orderCreate(input: {items: [], metadata: [` + strings.Repeat("$s ", 900) + `]}) { id } }`, vars{"s": long}, tooComplex, "4194304 bytes"},
		{"many values", apitest.PlaceOrder, withMetadata(slices.Repeat([][]vars{make([]vars, 1000)}, 300)), tooComplex, "the limit is 50000"},
		{"deep variables", apitest.PlaceOrder, withMetadata(nested(8000)), tooComplex, "the limit is 100"},
		{"deep metadata", apitest.PlaceOrder, withMetadata(nested(65)), "INVALID_INPUT", "the limit is 64"},
		{"a long unknown input field", apitest.PlaceOrder, vars{"input": vars{long: 1}}, invalid, "unknown field"},
		{"a long enum value", fmt.Sprintf(byStatus, `orders(filter: {status: $s}) { totalCount }`), vars{"s": long}, invalid, "xxx"},

		{"large values under many aliases", `{ orders(first: 100) { nodes { ` + aliases(240, "metadata") + ` } } }`, nil, tooComplex, "16777216 bytes"},
		{"long aliases of __typename", `{ orders(last: 1) { nodes { items { ` + strings.ReplaceAll(aliases(600, "__typename"), " a", " "+longName) + ` } } } }`, nil, tooComplex, "16777216 bytes"},
		{"large rows that are not shown", `{ ` + aliases(100, `orders(first: 100) { nodes { url } }`) + ` }`, nil, tooComplex, "33554432 bytes of rows"},
		{"lists inside long lists", `{ orders(last: 1) { nodes { items { product { ` + aliases(20, `stockMovements(last: 1) { __typename }`) + ` } } } } }`, nil, tooComplex, "5000 look-ups"},
		{"a large answer to store", `mutation($input: OrderCreateInput!) { orderCreate(input: $input) { items { ` + strings.ReplaceAll(aliases(10, "id"), " a", " "+longName) + ` } } }`,
			apitest.OrderOf(teaLines(2000)...), tooComplex, "4194304 bytes"},

		{"an import of many rows", importProducts, vars{"csv": "sku,name,price\n" + strings.Repeat("a,b,1\n", 150_000)}, "INVALID_INPUT", "at most 1,000 rows"},
		{"an import of many cells", importProducts, vars{"csv": "sku,name,price\n" + strings.Repeat(",", 2_000_000)}, "INVALID_INPUT", "500,000 cells"},
		{"an import with a wide header", importProducts, vars{"csv": "sku," + strings.Repeat("x,", 1_000_000)}, "INVALID_INPUT", "no header"},
	}
}

func TestHeavyRequestsAreRefusedInLittleMemoryWhileAnotherTenantIsServed(t *testing.T) {
	t.Parallel()
	server := apitest.Install(t).Spawn("--operation-timeout=2m")
	shop := server.A
	shop.Product("TEA", 100, 100_000)
	server.B.Product("TEA", 100, 1000)
	shop.Order(teaLines(2000)...)
	for range 4 {
		shop.Do(`mutation($input: OrderCreateInput!) { `+aliases(25, `orderCreate(input: $input) { id }`)+` }`,
			vars{"input": vars{"items": teaLines(1), "metadata": strings.Repeat("m", 16_000)}}).OK()
	}
	const stored = `SELECT CAST((SELECT COUNT(*) FROM audit_entries WHERE tenant_id = $1) + (SELECT COUNT(*) FROM idempotency_records WHERE tenant_id = $1) AS TEXT)`
	db := server.SQL()
	before := column(t, db, stored, shop.ID)

	for _, heavy := range heavyRequests() {
		request := shop.Request(heavy.document, heavy.variables)
		answers := apitest.Together(17, func(i int) *apitest.Answer {
			if i == 0 {
				return server.B.Do(apitest.PlaceOrder, apitest.OrderOf(teaLines(1)...))
			}
			return request.Send()
		})
		answers[0].OK()
		for _, answer := range answers[1:] {
			require.Less(t, len(answer.Body), 2000, heavy.name)
			require.Equal(t, heavy.code, answer.Code(), "%s: %s", heavy.name, answer.Body)
			require.Contains(t, answer.Get("errors.0.message").Str, heavy.says, heavy.name)
		}
	}
	assert.Equal(t, before, column(t, db, stored, shop.ID))
	if runtime.GOOS == "linux" {
		assert.Less(t, peakMegabytes(t, server.PID()), 400)
	}
}

// Each search term lands on another page of the index, and the write's savepoint keeps a copy of each such page.
func TestAWriteThatTouchesManyPagesTakesLittleMemory(t *testing.T) {
	t.Parallel()
	apitest.NeedSQLite(t)
	server := apitest.Install(t).Spawn("--operation-timeout=5m")
	for range 3 {
		var file strings.Builder
		for range 1000 {
			fmt.Fprintf(&file, "\n%s,%s,1,1", rand.Text(), strings.Join([]string{rand.Text(), rand.Text(), rand.Text(), rand.Text(), rand.Text(), rand.Text(), rand.Text()}, " "))
		}
		csvImport(server.A.Caller, "products", strings.TrimSpace(csvProductHeader)+file.String()).OK()
	}
	if runtime.GOOS == "linux" {
		assert.Less(t, peakMegabytes(t, server.PID()), 120)
	}
}

func peakMegabytes(t *testing.T, pid int) int {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	require.NoError(t, err)
	kibibytes, err := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s+(\d+)`).FindSubmatch(status)[1]))
	require.NoError(t, err)
	t.Logf("at most %d KiB resident", kibibytes)
	return kibibytes * 1024 / 1_000_000
}

func TestValuesAtTheLimitsAreAccepted(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 100, 10)
	alias := strings.Repeat("n", 255)
	answer := shop.Do(`mutation($input: OrderCreateInput!) { orderCreate(input: $input) { `+alias+`: metadata } }`, vars{"input": vars{"items": teaLines(1), "metadata": nested(64)}})
	assert.Equal(t, string(nested(64)), answer.Data("orderCreate."+alias).Raw)
	assert.Equal(t, "Query", shop.Do("{"+strings.Repeat("...{__typename ", 99)+strings.Repeat("}", 100)).Data("__typename").Str)
	assert.Equal(t, "Query", shop.Do("{"+strings.Repeat(" __typename", 1998)+"}").Data("__typename").Str)
}

func TestAnImportIsCheckedWhileOtherWritesWait(t *testing.T) {
	t.Parallel()
	writing, release := make(chan struct{}), make(chan struct{})
	hold := middleware.Plugin{Name: "hold", Operation: func(next middleware.OperationHandler) middleware.OperationHandler {
		return func(ctx context.Context, operation *middleware.Operation) (*middleware.Result, error) {
			if operation.Name == "Slow" {
				close(writing)
				<-release
			}
			return next(ctx, operation)
		}
	}}
	server := apitest.Start(t, apitest.Config{Options: []app.Option{app.Use(hold, middleware.After("idempotency"))}})
	go server.A.Do(`mutation Slow { customerCreate(input: {name: "Ayu"}) { id } }`)
	<-writing
	defer close(release)

	answer := csvImport(server.A.Caller, "products", csvProductHeader+"A,Tea,cheap,1\nB,Cake,,1").Fails("INVALID_INPUT", "csv")
	assert.JSONEq(t, `[2,3]`, answer.Get("errors.0.extensions.problems.#.line").Raw)
	assert.Len(t, answer.Get("errors.0.path").Array(), 1)
}

func TestAPreviewTakesFiftyThousandRows(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	problems := csvPreview(shop.Caller, "customers", "name\n"+strings.Repeat("a\n", 600_000)).Data("preview.problems")
	assert.JSONEq(t, `[50002]`, problems.Get("#.line").Raw)
	assert.Contains(t, problems.Get("0.message").Str, "50,000 rows")
}

func TestStrangersWhoStallTheirRequestsFillNoMemoryAndKeepNobodyOut(t *testing.T) {
	t.Parallel()
	apitest.NeedSQLite(t)
	server := apitest.Install(t).Spawn()
	server.A.Product("TEA", 100, 10_000)
	large := vars{"id": server.A.Order(teaLines(2000)...)}
	signed := server.A.Request(`{ __typename }`).Build()
	signed.Header.Set("X-Tenant-Key", "pk_nobody")
	var headers strings.Builder
	require.NoError(t, signed.Header.Write(&headers))

	for _, stalled := range []struct {
		path              string
		connections, size int
	}{{"/graphql", 200, 2 << 20}, {"/callbacks/sandbox/any", 3500, 130_000}} {
		request := fmt.Appendf(nil, "POST %s HTTP/1.1\r\nHost: niaga\r\n%sContent-Length: %d\r\n\r\n%*s", stalled.path, &headers, stalled.size, stalled.size-1, "")
		for range stalled.connections {
			connection, err := net.Dial("tcp", strings.TrimPrefix(server.URL, "http://"))
			require.NoError(t, err)
			defer connection.Close()
			_, _ = connection.Write(request) // the server may have closed it already
		}
		shop := server.A.Caller
		assert.Len(t, shop.Do(`query($id: ID) { order(id: $id) { items { id sku name productId } } }`, large).Data("order.items").Array(), 2000)
		csvPreview(shop, "customers", "name\n"+strings.Repeat(strings.Repeat("a", 200)+"\n", 2000)).OK()
	}
	if runtime.GOOS == "linux" {
		assert.Less(t, peakMegabytes(t, server.PID()), 400)
	}
}

func TestLongPreviewsAtOnceTakeLittleMemory(t *testing.T) {
	t.Parallel()
	server := apitest.Install(t).Spawn("--operation-timeout=2m")
	var file strings.Builder
	for number := range 49_000 {
		fmt.Fprintf(&file, "\n%d,2025-01-01,TEA,1,1", number)
	}
	request := server.A.Request(`query($csv: String!) { ordersImportPreview(csv: $csv) { __typename } }`, vars{"csv": "order,date,sku,quantity,price" + file.String()})
	codes := apitest.Together(8, func(int) string { return request.Send().Code() })
	assert.Contains(t, codes, "")
	assert.Subset(t, []string{"", "UNAVAILABLE"}, codes)
	if runtime.GOOS == "linux" {
		assert.Less(t, peakMegabytes(t, server.PID()), 400)
	}
}
