package test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// csvNotes has the first line, the column, the reason and the count of each note.
func csvNotes(caller apitest.Caller, kind, text string) (notes []string) {
	answer := caller.Do(`query($csv: String!) { preview: `+kind+`ImportPreview(csv: $csv) { notes { count first { line column reason } } } }`, vars{"csv": text})
	for _, note := range answer.Data("preview.notes").Array() {
		notes = append(notes, fmt.Sprintf("%s %s %s ×%s", note.Get("first.line"), note.Get("first.column"), note.Get("first.reason"), note.Get("count")))
	}
	return notes
}

// csvImportTwice imports a file with the command, and then as text through the API, which must change nothing.
func csvImportTwice(t *testing.T, shop *apitest.Shop, kind, file string) (notes string) {
	t.Helper()
	_, notes, err := csvCommand(t, shop, kind, file)
	require.NoError(t, err, notes)
	entries := shop.Count("auditLog")
	assert.Regexp(t, `^\[0,0,`, csvCounts(csvImport(shop.Caller, kind, file).OK()))
	assert.Equal(t, entries, shop.Count("auditLog"))
	return notes
}

func dollarShop(server *apitest.Server, slug string) *apitest.Shop {
	return server.Open(server.CreateTenant(slug, "--currency", "USD"))
}

func importedListings(shop *apitest.Shop) string {
	return shop.Do(`{ listings(first: 20) { nodes { handle title description tags options published images { url } } } }`).
		Data("listings.nodes.#.[handle,title,description,tags,options,published,images.#.url]").Raw
}

func TestShopifysProductsComeInAsListings(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := dollarShop(server, "dollars")
	const file = `Handle,Title,Body (HTML),Type,Tags,Published,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant SKU,Variant Grams,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price,Variant Compare At Price,Variant Requires Shipping,Variant Barcode,Image Src,Variant Image,Cost per item,Status
linen-apron,Linen Apron,"<p>Washed &amp; soft.</p>
<ul><li>Two pockets</li><li>Ties</li></ul><script>alert(1)</script>",Variant,"kitchen, Linen, linen",TRUE,Size,S,Colour,Sand / Ivory,,210.4,shopify,4,deny,32.50,40,TRUE,4.01E+12,https://cdn.example.com/a.jpg,https://cdn.example.com/s.jpg,11,active
linen-apron,,,,,,,M,,Sand / Ivory,,230,shopify,-2,deny,34,,TRUE,,https://cdn.example.com/b.jpg,,,
linen-apron,,,,,,,,,,,,,,,,,,,"https://cdn.example.com/w_1,h_2/c.jpg",,,
recipe-cards,Recipe Cards,Print them <5 cm wide.,,,TRUE,Title,Default Title,,,'00712,0,,9,deny,6,,FALSE,,http://old.example.com/d.jpg,,,draft
mug,Mug,,,,true,Glaze,Blue,,,MUG,,,0,deny,12,,,,,,,active
mug,,,,,,,Red,,,MUG,,,0,deny,12,,,,,,,active
`
	notes := csvImportTwice(t, shop, "products", file)
	assert.Contains(t, notes, `Reading "Variant Inventory Qty" as stock, such as "4".`)
	assert.Equal(t, []string{
		"linen-apron-s-sand-ivory|Linen Apron - S / Sand / Ivory|32.50|4|40.00|210|true", "linen-apron-m-sand-ivory|Linen Apron - M / Sand / Ivory|34.00|0||230|true",
		"00712|Recipe Cards|6.00|||0|false", "MUG|Mug - Blue|12.00||||true", "MUG-red|Mug - Red|12.00||||true",
	}, csvCells(t, shop.Caller, "products.csv", "sku name price stock compare_at_price weight_grams requires_shipping"))
	assert.JSONEq(t, `[
		["linen-apron","Linen Apron","Washed & soft.\n\n• Two pockets\n• Ties",["kitchen","Linen"],["Size","Colour"],true,
			["https://cdn.example.com/a.jpg","https://cdn.example.com/b.jpg","https://cdn.example.com/w_1,h_2/c.jpg","https://cdn.example.com/s.jpg"]],
		["recipe-cards","Recipe Cards","Print them <5 cm wide.",[],[],false,[]],
		["mug","Mug",null,[],["Glaze"],true,[]]]`, importedListings(shop))
	assert.ElementsMatch(t, []string{
		"2 sku SKU_MADE ×2", "2 barcode ROUNDED_BY_SPREADSHEET ×1", "4 stock STOCK_BELOW_ZERO ×1", "6 pictures PICTURE_LEFT_OUT ×1", "8 sku SKU_SHARED ×1",
	}, csvNotes(shop.Caller, "products", file))

	// A later file, under Shopify's newer titles, adds a variant and a picture and removes nothing.
	later := "Title,URL handle,SKU,Option1 name,Option1 value,Price,Inventory tracker,Inventory quantity,Product image URL\n" +
		"Cup,mug,MUG-G,Glaze,Green,13,shopify,7,https://cdn.example.com/g.jpg\n"
	csvImportTwice(t, shop, "products", later)
	assert.JSONEq(t, `["Mug",["Blue","Red","Green"],1]`,
		shop.Do(`{ listing(handle: "mug") { title images { url } variants { optionValues } } }`).Data("listing.[title,variants.#.optionValues.0,images.#]").Raw)
	for row, says := range map[string]string{"mug,MUG-2,Cup,5,green,": "same option values", "mug,MUG,Cup,5,Blue,Tall\nmug,MUG-3,Cup,5,Red,Tall": "has 1 options"} {
		assert.Contains(t, csvImport(shop.Caller, "products", "handle,sku,name,price,option1_value,option2_value\n"+row).Fails("INVALID_INPUT", "csv").Body, says)
	}
	assert.Zero(t, server.A.Count("products")+server.A.Count("listings"))
}

func TestWooCommercesVariationsFindTheirParentAcrossBatches(t *testing.T) {
	t.Parallel()
	shop := dollarShop(apitest.Start(t), "dollars")
	var file strings.Builder
	file.WriteString("\ufeff" + `ID,Type,SKU,Name,Published,"Short description",Description,"Date sale price starts","Date sale price ends","In stock?",Stock,"Weight (lbs)","Sale price","Regular price",Images,Parent,"Attribute 1 name","Attribute 1 value(s)","Attribute 2 name","Attribute 2 value(s)"
8,variation,,"Scarf - Red",1,,,,,1,3,,,20,,id:7,Colour,Red,Length,
1,simple,belt,Belt,1,Short.,,,,1,,1.5,55,65,"https://shop.example.com/1.jpg, https://shop.example.com/2.jpg",,Colour,"Black, Brown",,
2,"simple, downloadable, virtual",song,Song,-1,,,2001-01-01,2001-02-01,0,,,1,3,,,,,,
3,grouped,set,Set,1,,,,,1,,,,,,,,,,
4,simple,soon,Soon,0,,,,,1,,,,,,,,,,
`)
	for i := range 1000 {
		fmt.Fprintf(&file, "%d,simple,F%d,Filler,,,,,,1,0,,,1,,,,,,\n", 100+i, i)
	}
	file.WriteString(`7,variable,scarf,Scarf,1,,Warm.\nWide.,,,1,,.5,,,,,Colour,"Red, Blue",Length,"S, L"
9,variation,scarf-blue,"Scarf - Blue, L",1,,,2001-01-01,,1,,,18,22,,scarf,Length,L,Colour,Blue
`)
	stdout, notes, err := csvCommand(t, shop, "products", file.String())
	require.NoError(t, err, notes)
	assert.Equal(t, "Created 1004, updated 0 and left 0 unchanged.\n", stdout)
	assert.Contains(t, notes, "line 5: describes other products")
	assert.Contains(t, notes, "line 6: has no price")
	assert.Equal(t, []string{
		"scarf-red-any|Scarf - Red|20.00||3|227|Red / Any|true", "scarf-blue|Scarf - Blue, L|18.00|22.00||227|Blue / L|true", "belt|Belt|55.00|65.00||680||true", "song|Song|3.00||0|||false",
	}, csvCells(t, shop.Caller, "products.csv", "sku name price compare_at_price stock weight_grams option_values requires_shipping")[:4])
	assert.JSONEq(t, `[["scarf","Scarf","Warm.\nWide.",[],["Colour","Length"],true,[]],
		["belt","Belt","Short.",[],[],true,["https://shop.example.com/1.jpg","https://shop.example.com/2.jpg"]],
		["song","Song",null,[],[],false,[]]]`, importedListings(shop))
	stdout, _, err = csvCommand(t, shop, "products", file.String())
	require.NoError(t, err)
	assert.Equal(t, "Created 0, updated 0 and left 1004 unchanged.\n", stdout)
}

//nolint:misspell // one file is Spanish
func TestOtherSystemsProductsAreRead(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	for name, c := range map[string]struct{ file, want string }{
		"Magento": {`sku,store_view_code,product_type,name,price,special_price,qty,out_of_stock_qty,configurable_variations
T-S,,simple,Tee-S,52.0000,40,100.0000,0,
T-S,fr,simple,Maillot,,,,,
T,,configurable,Tee,52.0000,,0.0000,0,"sku=T-S,size=S|sku=T-M,size=M"
T-M,,simple,Tee-M,52.0000,,7.0000,0,`, "T-S|Tee-S|52.00|100|S, T-M|Tee-M|52.00|7|M"},
		"BigCommerce": {`Item,ID,Name,Type,SKU,Options,Inventory Tracking,Current Stock,Low Stock,Price,Cost Price,Retail Price,Sale Price,Internal Image URL (Export)
Product,5,Tote,physical,T,,variant,0,0,25.00,9,30,0.00,
Variant,6,,,T-B,Type=Radio|Name=Colour|Value=Black,,4,0,,,,,
Variant,7,,,T-R,Type=Radio|Name=Colour|Value=Red,,2,0,27.00,,,,
Image,8,,,,,,,,,,,,https://cdn.example.com/t.jpg
Product,9,Pin,physical,P,,none,0,0,3.00,1,,0.00,`, "T-B|Tote - Black|25.00|4|Black, T-R|Tote - Red|27.00|2|Red, P|Pin|3.00||"},
		"BigCommerce, older": {`Item Type,Product ID,Product Name,Product Code/SKU,Price,Track Inventory,Current Stock Level
Product,5,Tote,T,25,by option,0
  SKU,1,[RB]Colour=Black,T-B,,,4
  Rule,2,,T-B,[ADD]5,,`, "T-B|Tote - Black|25.00|4|Black"},
		"Wix": {`handleId,fieldType,name,sku,price,surcharge,visible,inventory,productOptionName1,productOptionDescription1
product_1,Product,Scarf,SC,45.0,,true,InStock,,
product_2,Product,Jumper,,70.0,,true,,Size,S;M
product_2,Variant,,J-S,,-5.0,true,4,,S
product_2,Variant,,J-M,,5.0,true,OutOfStock,,M`, "SC|Scarf|45.00||, J-S|Jumper - S|65.00|4|S, J-M|Jumper - M|75.00|0|M"},
		"Square": {`Token,Item Name,Variation Name,SKU,Price,Item Type,Option Value 1,Current Quantity Main St,New Quantity Main St,Stock Alert Count Main St
a,Coffee,250g,C250,14.00,Physical good,,8,,2
b,Bread,Regular,,6.00,Physical good,,10,,
c,Coffee,1kg,C1K,45.00,Physical good,,3,,
d,Tab,Regular,,variable,Physical good,,,,`, "C250|Coffee - 250g|14.00|8|250g, C1K|Coffee - 1kg|45.00|3|1kg, bread|Bread|6.00|10|"},
		"PrestaShop": {"Product ID;Active (0/1);Name *;Price tax excluded;Wholesale price;Reference #;Quantity;Minimal quantity;Unit price\n1;1;Mug;11.900000;5;demo_1;300;1;",
			"demo_1|Mug|11.90|300|"},
		"Shopee": {`et_title_product_id,et_title_product_name,et_title_variation_name,et_title_parent_sku,et_title_variation_sku,et_title_variation_price,et_title_variation_stock
sales_info,35b7,0,2315,,,
Kode Produk,Nama Produk,Nama Variasi,SKU Induk,SKU,Harga,Stok
,,,,,Wajib,Wajib
,,,,,,
,,,,,Masukkan harga produk antara 99 dan 1000000000 rupiah,
51,Kaos,"Hitam,L",KS,KS-L,59000,2
51,Kaos,"Hitam,M",,,59000,3
52,Topi,,TP,,25000,9`, "KS-L|Kaos - Hitam,L|59000.00|2|Hitam,L, kaos-hitam-m|Kaos - Hitam,M|59000.00|3|Hitam,M, TP|Topi|25000.00|9|"},
		"Moka": {"Category,SKU,Items Name (Do Not Edit),Variant name,Basic - Price,GoFood - Price,In Stock,Track Stock,Stock Alert\n" +
			"Kopi,,Latte,Hot,28000,33000,0,No,0\nKopi,,Latte,Ice,30000,35000,0,No,0\nKue,B1,Brownies,,18000,,12,Yes,3",
			"latte-hot|Latte - Hot|28000.00||Hot, latte-ice|Latte - Ice|30000.00||Ice, B1|Brownies|18000.00|12|"},
		"Odoo": {"Name,Internal Reference,Sales Price,Cost,Quantity On Hand,Forecasted Quantity\nDesk,FURN_1,147.0,120.0,16.0,12.0", "FURN_1|Desk|147.00|16|"},
		"WooCommerce in Spanish": {"ID,Tipo,SKU,Nombre,¿En inventario?,Inventario,Precio rebajado,Precio normal,Superior,Nombre del atributo 1,Valor(es) del atributo 1\n" +
			"1,variable,L,Lámpara,1,,,,,Color,\"Rojo, Azul\"\n2,variation,L-R,Lámpara - Rojo,1,5,\"7,5\",9,L,Color,Rojo", "L-R|Lámpara - Rojo|7.50|5|Rojo"},
		"home-made": {"DAFTAR BARANG TOKO KITA\n\nNo;Nama Barang;Harga Beli;Harga Barang;Qty\n;;(Rp);(Rp);(pcs)\n;MINUMAN;;;\n1;\"Kopi\nGayo\"  ;40.000;55.000;12 pcs\n2;Total Care;;Rp-;-\n" +
			"No;Nama Barang;Harga Beli;Harga Barang;Qty\n3;Susu;9.000;18.500;1.200\n---;---;---;---;---\n;Total;49.000;Rp 73.500;1.212",
			"kopi-gayo|Kopi Gayo|55000.00|12|, total-care|Total Care|0.00|0|, susu|Susu|18500.00|1200|"},
	} {
		shop := server.Open(server.CreateTenant(strings.NewReplacer(" ", "-", ",", "").Replace(strings.ToLower(name))))
		csvImportTwice(t, shop, "products", c.file)
		assert.Equal(t, c.want, strings.Join(csvCells(t, shop.Caller, "products.csv", "sku name price stock option_values"), ", "), name)
	}
}

func TestOtherSystemsCustomersAreRead(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	for name, c := range map[string]struct{ file, want string }{
		"Shopify": {`Customer ID,First Name,Last Name,Email,Accepts Email Marketing,Default Address Address1,Default Address City,Default Address Country Code,Default Address Zip,Default Address Phone,Phone,Total Spent
'701,Ayu,Lestari,ayu@example.com,yes,1 Elm St,Boston,US,'02134,'0501234567,,12.00
'702,,,reader@example.com,yes,,,ID,,,,0.00`, "Ayu Lestari|ayu@example.com|0501234567|701|1 Elm St|Boston|02134|US, reader@example.com|reader@example.com||702||||"},
		"WooCommerce": {"ID,user_login,user_pass,user_email,display_name,first_name,last_name,roles\n1,root,$P$B1secret,root@example.com,root,,,administrator\n" +
			"2,budi,$P$B2secret,budi@example.com,Budi S,,,customer", "Budi S|budi@example.com||||||"},
		"Google": {"First Name,Middle Name,Last Name,E-mail 1 - Label,E-mail 1 - Value,Phone 1 - Label,Phone 1 - Value\nCici,P,Dewi,* Home,c@example.com ::: d@example.com,Mobile,0811 1111 ::: 0822",
			"Cici P Dewi|c@example.com|0811 1111|||||"},
		"Odoo":      {"Name,Email,Phone,Mobile,Street,City,Country\nDeco,deco@example.com,,0813 2222,77 Rue Haute,Brussels,Belgium", "Deco|deco@example.com|0813 2222||77 Rue Haute|Brussels||BE"},
		"home-made": {"No,Nama Pelanggan,No. WA,Email,Alamat\n1,Dedi,'0812345678,-,Jl. Melati 5\nTotal: 1 pelanggan,,", "Dedi||0812345678||Jl. Melati 5|'-||ID"},
	} {
		shop := server.Open(server.CreateTenant(strings.ToLower(name)))
		assert.NotContains(t, csvImportTwice(t, shop, "customers", c.file), "secret")
		assert.Equal(t, c.want, strings.Join(csvCells(t, shop.Caller, "customers.csv",
			"name email phone external_id address_line1 address_city address_postal_code address_country"), ", "), name)
	}
}
