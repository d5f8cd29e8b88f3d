package test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"
)

func TestTheDemoSellsRealGoodsAndItsBooksAgree(t *testing.T) {
	t.Parallel()
	niaga := newShell(t)
	output, stop := niaga.start("demo", "--json")
	access := gjson.Parse(output.Text())
	niaga.callAs(access.Get("url").Str, access.Get("keys.0"))
	assert.Equal(t, `[6,"MELATI10",2]`, niaga.run("call", `{ listings { totalCount } vouchers { nodes { code } } shippingMethods { id } }`).
		Get("data.[listings.totalCount,vouchers.nodes.0.code,shippingMethods.#]").Raw)
	assert.JSONEq(t, `{"number": 8, "total": 75000000, "taxIncluded": 7432400}`, niaga.run("call",
		`mutation { orderCreate(input: {items: [{sku: "KB-100", quantity: 1}]}) { number total taxIncluded } }`,
	).Get("data.orderCreate").Raw, "the README shows this order")

	niaga.callAs(access.Get("url").Str, access.Get("keys.1"))
	seen := niaga.run("call", `{ listings { nodes { images { url } } } orders(first: 50) { nodes {
		status voucherCode taxIncluded cashOnDelivery amountPaid amountWaived amountRefunded shipments { id } } } }`).Get("data")
	assert.Equal(t, `["CHARGEBACK"]`, niaga.run("call", `{ discrepancies(open: true) { nodes { kind } } }`).Get("data.discrepancies.nodes.#.kind").Raw)
	loaded, err := niaga.command("statement", "load", "niaga-demo-statement.csv", "--gateway=sandbox").CombinedOutput()
	assert.NoError(t, err)
	assert.Contains(t, string(loaded), "4 matched, 1 differ, 1 only in the statement, 1 only in the ledger")
	stop()

	assert.Equal(t, "[2,1,1,1,1,1,1,1,1]", seen.Get("listings.nodes.#.images.#").Raw)
	for _, kind := range []string{
		`voucherCode=="GRATISONGKIR"`, `taxIncluded>0`, `cashOnDelivery==true`, `amountWaived>0`, `amountRefunded>0`, `shipments.#>1`,
		`status=="PENDING")#|#(amountPaid>0`,
	} {
		assert.True(t, seen.Get("orders.nodes.#("+kind+")").Exists(), kind)
	}
	report, err := niaga.command("check", "--database=niaga-demo.db").CombinedOutput()
	assert.NoError(t, err)
	assert.Contains(t, string(report), "studio-foto-cendrawasih: the books agree")
}
