package test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

const csvProductHeader = "sku,name,price,stock\n"

// csvImport takes "products" or "customers", and further arguments such as "decimalMark: COMMA".
func csvImport(caller apitest.Caller, kind, text string, arguments ...string) *apitest.Answer {
	return caller.Do(`mutation($csv: String!) { result: `+kind+`Import(csv: $csv `+strings.Join(arguments, " ")+`) { created updated unchanged } }`, vars{"csv": text})
}

func csvPreview(caller apitest.Caller, kind, text string) *apitest.Answer {
	return caller.Do(`query($csv: String!) { preview: `+kind+`ImportPreview(csv: $csv) {
		result { created updated unchanged } problems { line column message } ignoredColumns batches } }`, vars{"csv": text})
}

// csvCounts is created, updated and unchanged.
func csvCounts(parent gjson.Result) string {
	return parent.Get("result.[created,updated,unchanged]").Raw
}

func csvStored(shop *apitest.Shop, kind string) string {
	fields := map[string]string{"products": "sku,name,price,stock", "customers": "name,email,phone"}[kind]
	return shop.Do(`{ list: ` + kind + `(first: 100) { nodes { ` + fields + ` } } }`).Data("list.nodes.#.[" + fields + "]").Raw
}

func csvProducts(rows int) string {
	var text strings.Builder
	text.WriteString(csvProductHeader)
	for i := range rows {
		fmt.Fprintf(&text, "P%d,Product %d,%d,0\n", i, i, 1000+i)
	}
	return text.String()
}

func TestCSVImportMatchesProductsBySKUAndSetsTheCountOnHand(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	shop.Product("TEA", 100, 7)
	server.B.Product("CAKE", 100, 1)
	file := "sku,name,price,stock,colour\ntea,,\"Rp 55,000\",3,green\nCAKE,Cre\u0300me,12.5,,\n"

	preview := csvPreview(shop.Caller, "products", file).Data("preview")
	assert.Equal(t, "[1,1,0]", csvCounts(preview))
	assert.JSONEq(t, `["colour"]`, preview.Get("ignoredColumns").Raw)
	assert.JSONEq(t, `[["TEA","Product TEA",100,7]]`, csvStored(shop, "products"))

	assert.Equal(t, "[1,1,0]", csvCounts(csvImport(shop.Caller, "products", file).OK()))
	assert.JSONEq(t, `[[5500000,3],[1250,null]]`, shop.Do(`{ products { nodes { price stock } } }`).Data("products.nodes.#.[price,stock]").Raw)
	entries := shop.Count("auditLog")
	assert.Equal(t, "[0,0,2]", csvCounts(csvImport(shop.Caller, "products", file).OK()))
	assert.Equal(t, entries, shop.Count("auditLog"))
	assert.JSONEq(t, `[["CAKE","Product CAKE",100,1]]`, csvStored(server.B, "products"))
}

func TestCSVImportMatchesCustomersByEmail(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	csvImport(shop.Caller, "customers", "name,email,phone\nAyu,ayu@example.com,0811\n").OK()
	file := "Nama:;Toko Kita;Telp:;021 555\nNo. HP;E-mail;Nama\n;AYU@example.com;Ayu L\n0812;;Dedi\n"
	assert.Equal(t, "[1,1,0]", csvCounts(csvImport(shop.Caller, "customers", file).OK()))
	assert.Equal(t, "[0,0,2]", csvCounts(csvImport(shop.Caller, "customers", file).OK()))
	assert.JSONEq(t, `[["Ayu L","ayu@example.com","0811"],["Dedi",null,"0812"]]`, csvStored(shop, "customers"))
}

func TestCSVImportSeesNoChangeInHowANameWasSaved(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	for kind, file := range map[string]string{
		"products":  csvProductHeader + "A,Café au lait,5,1\nB,Thé,5,1\nC,Es kopi,5,1",
		"customers": "name,email,phone\nRenée A,a@example.com,08 1\nRenée Dua,,08 2\nRenée Dua,,",
	} {
		assert.Equal(t, "[3,0,0]", csvCounts(csvImport(shop.Caller, kind, file).OK()))
		resaved := strings.NewReplacer("é", "e\u0301", " ", "\u00a0", "Dua", "DUA").Replace(file)
		assert.Equal(t, "[0,0,3]", csvCounts(csvImport(shop.Caller, kind, resaved).OK()), kind)
	}
}

func TestCSVImportNamesLineAndColumnAndChangesNothing(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	const product, customer = "Title\n\n" + csvProductHeader + "OK,Fine,1000,1\n\n", "Title\n\nname,email,phone\nAyu,ayu@example.com,\n\n"
	for _, c := range []struct{ kind, row, column, says string }{
		{"products", "A,Tea,cheap,1", "price", "not an amount"},
		{"products", "A,Tea,$5,1", "price", "not an amount in IDR"},
		{"products", "A,Tea,-5,1", "price", "negative"},
		{"products", "A,Tea,0.001,1", "price", "decimal places"},
		{"products", "A,Tea,99999999999999999999,1", "price", "too large"},
		{"products", "A,Tea,,1", "price", "needs a price"},
		{"products", "A,Tea,5,1.5", "stock", "decimal places"},
		{"products", ",,5,1", "sku", "empty"},
		{"products", "ok,Tea,5,1", "sku", "also on line 4"},
		{"products", "8.99123E+12,Tea,5,1", "sku", "rounded"},
		{"products", "A,Tea,55,000,1", "", "more cells"},
		{"products", "A,\"Tea,5,1\nB,Cake,5,1", "", "must end with one"},
		{"customers", "Budi,nobody,", "email", "is not"},
		{"customers", "Budi,AYU@example.com,", "email", "also on line 4"},
		{"customers", ",new@example.com,", "name", "needs a name"},
		{"customers", "Budi,,6.28123E+11", "phone", "rounded"},
	} {
		file := map[string]string{"products": product, "customers": customer}[c.kind] + c.row
		problems := csvImport(shop.Caller, c.kind, file).Fails("INVALID_INPUT", "csv").Get("errors.0.extensions.problems")
		require.Len(t, problems.Array(), 1, c.row)
		assert.EqualValues(t, 6, problems.Get("0.line").Int(), c.row)
		assert.Equal(t, c.column, problems.Get("0.column").Str, c.row)
		assert.Contains(t, problems.Get("0.message").Str, c.says, c.row)
		preview := csvPreview(shop.Caller, c.kind, file).Data("preview")
		assert.Equal(t, problems.Get("#.[line,message]").Raw, preview.Get("problems.#.[line,message]").Raw)
		assert.Empty(t, preview.Get("batches").Array())
	}
	assert.Contains(t, csvImport(shop.Caller, "products", "").Fails("INVALID_INPUT", "csv").Body, "no header")
	assert.Zero(t, shop.Count("products")+shop.Count("customers"))
}

func TestCSVImportReadsFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	const clean = csvProductHeader + "A,Kopi,1850000,1500\n"
	csvImport(shop.Caller, "products", clean).OK()
	require.JSONEq(t, `[["A","Kopi",185000000,1500]]`, csvStored(shop, "products"))
	for name, file := range map[string]string{
		"semicolons":       strings.ReplaceAll(clean, ",", ";"),
		"tabs":             strings.ReplaceAll(clean, ",", "\t"),
		"byte-order mark":  "\ufeff" + clean,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"empty rows":       strings.ReplaceAll(clean, "\n", "\n\n,,,\n"),
		"title":            "Stok\nDaftar harga, Januari\n" + clean,
		"order and case":   "Stock,PRICE,Name,Sku\n1500,1850000,Kopi,A",
		"Indonesian":       "SKU;Nama;Harga;Stok\nA;Kopi;Rp 1.850.000,00;1.500",
		"Indonesian, old":  "SKU;Nama;Harga (Rp);Stok\nA;Kopi;Rp. 1.850.000,-;1500",
		"English grouping": csvProductHeader + `A,Kopi,"1,850,000.00","1,500"`,
	} {
		preview := csvPreview(shop.Caller, "products", file).Data("preview")
		assert.Equal(t, "[0,0,1]", csvCounts(preview), name)
		// A cell that was missed would also count as unchanged.
		assert.Equal(t, []map[string]string{{"sku": "A", "name": "Kopi", "price": "1850000.00", "stock": "1500"}}, csvRows(t, preview.Get("batches.0").Str), name)
	}
}

func TestCSVDecimalMarkSettlesAnAmbiguousPrice(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	for mark, price := range map[string]int{"COMMA": 185000, "POINT": 185} {
		csvImport(shop.Caller, "products", csvProductHeader+"A,Tea,1.850,1", "decimalMark: "+mark).OK()
		assert.JSONEq(t, fmt.Sprintf(`[["A","Tea",%d,1]]`, price), csvStored(shop, "products"))
	}
}

func TestCSVMutationTakesAThousandRowsAndThePreviewCutsALongerFile(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	file := csvProducts(1001)
	assert.Contains(t, csvImport(shop.Caller, "products", file).Fails("INVALID_INPUT", "csv").Body, "at most 1,000 rows")
	assert.Zero(t, shop.Count("products"))
	preview := csvPreview(shop.Caller, "products", file).Data("preview")
	assert.Equal(t, "[1001,0,0]", csvCounts(preview))
	require.Len(t, preview.Get("batches").Array(), 2)
	assert.Len(t, csvRows(t, preview.Get("batches.0").Str), 1000)
	csvImport(shop.Caller, "products", preview.Get("batches.1").Str).OK()
	assert.JSONEq(t, `[["P1000","Product 1000",200000,0]]`, csvStored(shop, "products"))

	member := shop.KeyWith(models.RoleMember)
	for _, kind := range []string{"products", "customers"} {
		assert.Equal(t, "FORBIDDEN", csvImport(member, kind, "name\nAyu").Code())
		assert.Equal(t, "FORBIDDEN", csvPreview(member, kind, "name\nAyu").Code())
	}
}

func TestCSVPreviewOfAPartCountsLinesAndReadsNumbersAsInTheWholeFile(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	preview := func(text string, part vars) *apitest.Answer {
		return shop.Do(`query($csv: String!, $part: ImportPartInput) { preview: productsImportPreview(csv: $csv, part: $part) {
			problems { line message } batches part { headerLine unfinishedLine decimalMarks keys { line column value } } } }`, vars{"csv": text, "part": part})
	}

	assert.JSONEq(t, `{"headerLine":2,"unfinishedLine":4,"decimalMarks":[],"keys":[]}`,
		preview("Prices\nsku;name;price\nA;Tea;1\nB;\"Green\ntea", nil).Data("preview.part").Raw)

	later := preview("sku;name;price\nTEA;Tea;1.850\ntea;Tea;1", vars{"firstLine": 9000, "decimalMarks": []string{"COMMA", "COMMA"}})
	assert.JSONEq(t, `[{"line":9001,"message":"is also on line 9000"}]`, later.Data("preview.problems").Raw)
	assert.JSONEq(t, `[["COMMA"],[{"line":9000,"column":"sku","value":"tea"}]]`, later.Data("preview.part.[decimalMarks,keys]").Raw)

	// A row that looks like a fuller header is still a row.
	assert.Equal(t, "[7]", preview("sku;name;x\nsku;name;price", vars{"firstLine": 7}).Data("preview.problems.#.line").Raw)

	preview("sku\nA", vars{"firstLine": 1}).Fails("INVALID_INPUT", "part.firstLine")
}
