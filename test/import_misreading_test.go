package test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestAnUnreadColumnThatWouldChangeAnOrderStopsTheImport(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	for _, c := range []struct{ title, cell, problem string }{
		{"Jumlah Porsi", "28", "quantity COLUMN_UNREAD"},
		{"Cups Sold", "28", "quantity COLUMN_UNREAD"},
		{"Net Revenue", "Rp 420.000", "total COLUMN_UNREAD"},
		{"Status Nota", "Batal", "status COLUMN_UNREAD"},
		{"Shop Order ID", "A-1", "number COLUMN_UNREAD"},
		{"Member Discount", "500", "discount COLUMN_UNREAD"},
		{"Local Tax", "500", "tax COLUMN_UNREAD"},
		{"Biaya Ongkir", "9000", "shipping COLUMN_UNREAD"},
		{"Jumlah", "30000", "quantity COUNT_LIKE_MONEY"},
		{"Diskon (%)", "150", "discount NOT_A_NUMBER"},
	} {
		file := "Tanggal,Barang,Harga," + c.title + "\n2024-01-05,Kopi,15000," + c.cell
		problem := csvImport(shop.Caller, "orders", file).Fails("INVALID_INPUT", "csv").Get("errors.0.extensions.problems.0")
		assert.Equal(t, c.problem, problem.Get("column").Str+" "+problem.Get("reason").Str, c.title)
	}
	for file, reason := range map[string]string{
		"Tanggal Nota,Tanggal Bayar,Total\n2024-01-05,2024-02-09,5000": "COLUMN_UNREAD",
		"Hari,Barang,Total\n2024-01-05,Kopi,5000":                      "NO_DATE_COLUMN",
	} {
		assert.Contains(t, csvImport(shop.Caller, "orders", file).Fails("INVALID_INPUT", "csv").Body, reason)
	}
	csvImport(shop.Caller, "orders", "Tanggal,Barang,Harga,Terjual,Sisa Qty Stok,Status Member,Harga Modal\n2024-01-05,Kopi,15000,28,3,Gold,9000").OK()
	assert.Equal(t, []string{"420000"}, oldestFirst(t, shop, "total"))
}

func TestAWorkbooksPercentageIsNoAmount(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	book := excelize.NewFile()
	require.NoError(t, book.SetSheetRow("Sheet1", "A1", &[]any{"Tanggal", "Barang", "Qty", "Harga", "Diskon"}))
	require.NoError(t, book.SetSheetRow("Sheet1", "A2", &[]any{"2024-01-05", "Kopi", 2, 15000, 0.125}))
	percent, err := book.NewStyle(&excelize.Style{NumFmt: 9})
	require.NoError(t, err)
	require.NoError(t, book.SetCellStyle("Sheet1", "E2", "E2", percent))
	content, err := book.WriteToBuffer()
	require.NoError(t, err)

	_, notes, err := csvCommand(t, shop, "orders", content.String())
	require.NoError(t, err, notes)
	assert.Equal(t, []string{"3750|26250"}, oldestFirst(t, shop, "discount total"))
}

func TestAFileWithoutAHeaderKeepsItsFirstRow(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	for kind, c := range map[string]struct{ file, second, want string }{
		"products":  {"Kopi;Rp 4.000\nGula;3000\n", "price", `[["kopi","Kopi",400000,0],["gula","Gula",300000,0]]`},
		"customers": {"Ayu,ayu@example.com\nBudi,budi@example.com\n", "email", `[["Ayu","ayu@example.com",null],["Budi","budi@example.com",null]]`},
	} {
		_, notes, err := csvCommand(t, shop, kind, c.file, "--map=#1=name", "--map=#2="+c.second)
		require.NoError(t, err, notes)
		assert.JSONEq(t, c.want, csvStored(shop, kind))
	}
}

func TestProductsComeInAtThePriceThatTheyAreSoldFor(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	const picture = "a1b2c3_0123456789abcdef0123456789abcdef~mv2.png"
	for _, file := range []string{
		"handleId,fieldType,name,productImageUrl,sku,price,surcharge,discountMode,discountValue,productOptionName1,productOptionDescription1\n" +
			"p1,Product,Jumper,x.png;" + picture + ",,70.0,,PERCENT,20.0,Size,S;M\np1,Variant,,,W1,,,,,,S\np1,Variant,,,W2,,10.0,,,,M\n" +
			"p2,Product,Scarf,,W3,45.0,,AMOUNT,5.0,,\np3,Product,Cap,,W4,9.0,,PERCENT,0.0,,",
		"Title,SKU,Price,Sale Price,On Sale\nBox,S1,60.00,22.00,No\nPack,S2,9.99,8.99,Yes",
		"Item,Name,SKU,Options,Price,Sale Price\nProduct,Jar,J,,9.95,7.00\nVariant,,B1,Type=Swatch|Name=Color|Value=Silver[#cccccc]Type=Rectangle|Name=Size|Value=S,,",
		"Reference #;Name *;Price tax excluded;Discount amount\nP1;Mug;66.055500;6",
		"Nama,Ukuran,Warna,Harga\nKaos,S,Hitam,50\nKaos,XL,Hitam,60",
	} {
		csvImportTwice(t, shop, "products", file)
	}
	assert.Equal(t, []string{
		"W1|Jumper - S|56.00|70.00", "W2|Jumper - M|64.00|80.00", "W3|Scarf|40.00|45.00", "W4|Cap|9.00|", "S1|Box|60.00|", "S2|Pack|8.99|9.99",
		"B1|Jar - Silver / S|7.00|9.95", "P1|Mug|66.06|", "kaos-s-hitam|Kaos - S / Hitam|50.00|", "kaos-xl-hitam|Kaos - XL / Hitam|60.00|",
	}, csvCells(t, shop.Caller, "products.csv", "sku name price compare_at_price"))
	assert.Contains(t, importedListings(shop), `["https://static.wixstatic.com/media/`+picture+`"]`)
	assert.Contains(t, importedListings(shop), `["Ukuran","Warna"]`)

	const listed = "TITLE,PRICE,CURRENCY_CODE,VARIATION 1 VALUES\nPaw,14.95,"
	assert.Contains(t, csvImport(shop.Caller, "products", listed+"AUD,").Fails("INVALID_INPUT", "csv").Body, "OTHER_CURRENCY")
	assert.Contains(t, csvImportTwice(t, shop, "products", listed+`IDR,"S,M"`), `Warning: the column "VARIATION 1 VALUES"`)
}

func TestAListOfContactsMayRepeatSomeoneOrLackNames(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.Open(server.CreateTenant("euros", "--currency", "EUR"))
	const repeats = "name,email,street\nAyu,ayu@example.com,1 Rue Haute\nayu,AYU@example.com,"
	assert.Equal(t, []string{"3  CUSTOMER_AGAIN ×1", "2 address_line1 ADDRESS_WITHOUT_COUNTRY ×1"}, csvNotes(shop.Caller, "customers", repeats))
	for _, file := range []string{repeats, "Email Address\nayu@example.com\nreader@example.com", "Name,Username,Email\n,,guest@example.com"} {
		csvImportTwice(t, shop, "customers", file)
	}
	assert.Equal(t, []string{"Ayu", "reader@example.com", "guest@example.com"}, csvColumn(t, shop.Caller, "customers.csv", "name"))
}
