package test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestAnExportSurvivesASpreadsheet(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	csvImport(shop.Caller, "products", "sku,name,price,stock,barcode,handle,option1_name,option1_value\n"+
		"00123,Kopi,5000,1,020000000004,kopi,Size,08\n123,Susu,6000,2,,kopi,Size,1-2\n8991234567890,Gula,7000,3,8991234567890,,,\n3-4,Pita,8000,4,,,,").OK()
	csvImport(shop.Caller, "customers", "name,phone,external_id,address_line1,address_city,address_postal_code\n"+
		"Ayu,081234567890,007,1 Elm St,Boston,02134\nBudi,6281298765432,,,,\nCici,0215550123,,,,").OK()
	spreadsheet := strings.NewReplacer(`"00123"`, "123", `"020000000004"`, "20000000004", `"08"`, "8", `"1-2"`, "2-Jan", `"3-4"`, "3/4/2026", `"8991234567890"`, "8.99123E+12",
		`"081234567890"`, "81234567890", `"007"`, "7", `"02134"`, "2134", `"6281298765432"`, "6.2813E+12", `"0215550123"`, "215550123", `.00"`, `"`)
	entries := shop.Count("auditLog")
	for kind, want := range map[string]string{"products": "4", "customers": "3"} {
		stdout, notes, err := csvCommand(t, shop, kind, spreadsheet.Replace(csvExport(t, shop.Caller, kind+".csv")))
		require.NoError(t, err, notes)
		assert.Equal(t, "Created 0, updated 0 and left "+want+" unchanged.\n", stdout)
	}
	assert.Equal(t, entries, shop.Count("auditLog"))

	// Another tenant's ids are unknown, so the rows are matched by their other cells.
	const shown = "sku name stock listing_handle listing_title option1_name option1_value"
	csvImportTwice(t, server.B, "products", csvExport(t, shop.Caller, "products.csv"))
	assert.Equal(t, csvCells(t, shop.Caller, "products.csv", shown), csvCells(t, server.B.Caller, "products.csv", shown))
	assert.Equal(t, entries, shop.Count("auditLog"))
}

func TestSoldStockDoesNotComeBackUnasked(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 100, 10)
	exported := csvExport(t, shop.Caller, "products.csv")
	shop.Order(apitest.Line("TEA", 7))

	csvImportTwice(t, shop, "products", strings.Replace(exported, `"1.00"`, "2", 1))
	assert.JSONEq(t, `[["TEA","Product TEA",200,3]]`, csvStored(shop, "products"))

	counted := strings.Replace(exported, `"1.00","10"`, "2,25", 1)
	assert.Equal(t, []string{"2 stock STOCK_REPLACED ×1"}, csvNotes(shop.Caller, "products", counted))
	csvImportTwice(t, shop, "products", counted)
	assert.JSONEq(t, `[["TEA","Product TEA",200,25]]`, csvStored(shop, "products"))

	_, notes, err := csvCommand(t, shop, "products", "sku,name,price,qty\nTEA,,,99\nCAKE,Cake,5,8", "--map=qty=opening_stock")
	require.NoError(t, err, notes)
	assert.JSONEq(t, `[["TEA","Product TEA",200,25],["CAKE","Cake",500,8]]`, csvStored(shop, "products"))
}

func TestACopiedRowOfAnExportIsNew(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	id := shop.Product("1001", 100, 10)
	csvImportTwice(t, shop, "products", "sku,name,price,stock,archived,id\n1001,,,4,false,"+id+"\n1002,Cake,5,1,false,"+id)
	assert.JSONEq(t, `[["1001","Product 1001",100,4],["1002","Cake",500,1]]`, csvStored(shop, "products"))

	csvImport(shop.Caller, "customers", "name,email\nAyu,ayu@example.com").OK()
	id = csvColumn(t, shop.Caller, "customers.csv", "id")[0]
	csvImportTwice(t, shop, "customers", "name,email,phone,id\nAyu,new@example.com,,"+id+"\nBudi,budi@example.com,,"+id)
	assert.JSONEq(t, `[["Ayu","new@example.com",null],["Budi","budi@example.com",null]]`, csvStored(shop, "customers"))
}

func TestColumnsThatTheFirstReleaseIgnoredChangeNoNameOrPriceOrStock(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	csvImportTwice(t, shop, "products", "id,Title,kode,nama,Variasi,Sale price,harga,Qty,stok,Type,Barcode,Weight,Image,Status\n"+
		"7,Mr,A,Kaos,S,1,55000,2,3,variant,1E+12,big,a.jpg,?\n8,Mr,B,Kaos,M,1,60000.000,2,4,image,x,,,\n9,,C,Topi,,,500.000,,,,x,,,")
	assert.JSONEq(t, `[["A","Kaos",5500000,3],["B","Kaos",6000000,4],["C","Topi",50000,null]]`, csvStored(shop, "products"))
	csvImportTwice(t, shop, "products", "sku,name,price,stock,Item Type,Track inventory,Stock location\nD,Paket,7,2,Bundle,no,A1")
	csvImportTwice(t, shop, "products", "sku,price,Surcharge,In stock,Variant\nC,8,1,yes,Red\nD,9,1,no,Big")
	assert.Equal(t, []string{"C|Topi|8.00||Topi", "D|Paket|9.00|2|Paket"},
		csvCells(t, shop.Caller, "products.csv", "sku name price stock listing_title")[2:])

	csvImportTwice(t, shop, "customers", "id,nama,Kontak,Mailing list,Waktu daftar\n1,Toko Ayu,Bu Ayu,2026,2026-01-31")
	assert.JSONEq(t, `[["Toko Ayu",null,null]]`, csvStored(shop, "customers"))
}

func TestRupiahAreThousandsUnlessARowDisagrees(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	const file = "sku,name,price\nA,A,55.000\nB,B,18.500\nC,C,72.000\n"
	problems := csvImport(shop.Caller, "products", file+"D,D,15.00").Fails("INVALID_INPUT", "csv").Get("errors.0.extensions.problems")
	assert.JSONEq(t, `[[5,"MIXED_DECIMAL_MARKS"]]`, problems.Get("#.[line,reason]").Raw)
	csvImport(shop.Caller, "products", file).OK()
	assert.Equal(t, []string{"55000.00", "18500.00", "72000.00"}, csvColumn(t, shop.Caller, "products.csv", "price"))
}

func TestOnePersonInTwoFilesIsOneCustomer(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	for _, rows := range []string{
		"Ayu,,0813-1111-2222,\nBudi,budi@example.com,+62 813 3333 4444,",
		"ayu,ayu@example.com,+62 813 1111 2222,\nBudi,,0813 3333 4444,",
		"Adi,,0815 5555 6666,K1\nIda,,0815 5555 6666,K2\nEka,,0816 7777 8888,\nEka,eka@example.com,0816 7777 8888,",
		// Another system has given the same id to someone else.
		"Fajar,fajar@example.com,,K1\nIda Ayu,,,K2",
	} {
		csvImportTwice(t, shop, "customers", "name,email,phone,external_id\n"+rows)
	}
	assert.Equal(t, []string{
		"ayu|ayu@example.com|0813-1111-2222|", "Budi|budi@example.com|'+62 813 3333 4444|", "Adi||0815 5555 6666|K1", "Ida Ayu||0815 5555 6666|K2",
		"Eka|eka@example.com|0816 7777 8888|", "Fajar|fajar@example.com||",
	}, csvCells(t, shop.Caller, "customers.csv", "name email phone external_id"))
}

func TestAColumnThatLooksImportantIsMappedOrIgnored(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	const file = "Kd,Uraian Brg,Harga,Harga Modal,Stok Gudang\nA,Kopi,5000,3000,12\n"
	run := func(maps ...string) (string, error) {
		flags := []string{"--map=kd=sku", "--map=#2=name"}
		for _, entry := range maps {
			flags = append(flags, "--map="+entry)
		}
		_, notes, err := csvCommand(t, shop, "products", file, flags...)
		return notes, err
	}
	notes, err := run()
	require.ErrorContains(t, err, "nothing was imported")
	assert.Contains(t, notes, `--map "Stok Gudang=stock"`)
	assert.Contains(t, csvImport(shop.Caller, "products", "sku,name,price,Stok Gudang\nA,Kopi,5,12").Fails("INVALID_INPUT", "csv").Body, "COLUMN_UNREAD")
	assert.Contains(t, csvImport(shop.Caller, "customers", "nama,HP Ortu / WA\nAyu,0812 3456 7890").Fails("INVALID_INPUT", "csv").Body, "COLUMN_UNREAD")
	for entry, says := range map[string]string{"Rak=stock": `no column "Rak"`, "Stok Gudang=count": "is not a field", "Stok Gudang": "then ="} {
		_, err = run(entry)
		assert.ErrorContains(t, err, says)
	}

	notes, err = run("Stok Gudang=")
	require.NoError(t, err)
	assert.Contains(t, notes, `Warning: the column "Harga Modal", which holds "3000", is not read.`)
	assert.Contains(t, notes, "starts at 0")
	_, err = run("stok gudang=stock")
	require.NoError(t, err)
	assert.JSONEq(t, `[["A","Kopi",500000,12]]`, csvStored(shop, "products"))
}

func TestAProblemAtTheServerNamesItsLineInAFileWithLongCells(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	_, notes, err := csvCommand(t, shop, "products", "sku,name,price,description\nA,Tea,5,\"one\ntwo\nthree\"\n\nB,Cake,,\n")
	require.Error(t, err)
	assert.Contains(t, notes, "line 6, column price: a new product needs a price")
}

func TestAnOldExportBringsNoErasedCustomerBack(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	csvImport(shop.Caller, "customers", "name,email,phone\nAyu,ayu@example.com,0813 1111 2222").OK()
	exported := csvExport(t, shop.Caller, "customers.csv")
	shop.Do(`mutation($id: ID!) { customerErase(id: $id) { __typename } }`, vars{"id": csvRows(t, exported)[0]["id"]}).OK()
	assert.Contains(t, csvImportTwice(t, shop, "customers", exported), "was erased")
	assert.NotContains(t, strings.ToLower(csvExport(t, shop.Caller, "customers.csv")), "ayu@")
}

func TestAFileOfSKUsListsProductsAndKeepsTheirNames(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	for _, sku := range []string{"TEA", "CAKE", "SOAP"} {
		shop.Product(sku, 100, 10)
	}
	shown := func() []string { return csvCells(t, shop.Caller, "products.csv", "sku name listing_title") }
	published := func() string {
		return shop.Do(`{ listings { nodes { title published } } }`).OK().Get("listings.nodes.#(published==true)#.title").Raw
	}

	csvImportTwice(t, shop, "products", "sku,listing_title,published,price\nTEA,Jasmine tea,yes,\nJAM,Mango jam,,3")
	csvImportTwice(t, shop, "products", "sku,published\nCAKE,yes")
	csvImportTwice(t, shop, "products", "sku,status\nSOAP,active")
	assert.Equal(t, []string{"TEA|Product TEA|Jasmine tea", "CAKE|Product CAKE|Product CAKE", "SOAP|Product SOAP|", "JAM|Mango jam|Mango jam"}, shown())
	assert.JSONEq(t, `["Jasmine tea","Product CAKE"]`, published())

	csvImportTwice(t, shop, "products", "sku,published\nTEA,no")
	csvImportTwice(t, shop, "products", "sku,listing_title\nCAKE,Sponge cake")
	assert.Equal(t, []string{"TEA|Product TEA|Jasmine tea", "CAKE|Product CAKE|Sponge cake"}, shown()[:2])
	assert.JSONEq(t, `["Sponge cake"]`, published())
}
