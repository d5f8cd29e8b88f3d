// Package productfiles reads products, with their variants and listings, from Niaga's own files and those of other systems.
package productfiles

import (
	"regexp"
	"strings"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
)

type (
	row     = spreadsheets.Row
	reading = spreadsheets.Reading
	table   = spreadsheets.Table
)

// Kind matches products by SKU, and groups them into listings. An empty cell keeps an existing product's value.
var Kind = spreadsheets.Kind{
	Name: "products", Fields: productFields, Aside: spreadsheets.CatalogAside, Settle: settleProductColumns, Group: groupProducts, Clean: cleanProducts, Plan: planProducts,
}

// regularPrices are the titles of a price that a sale price replaces.
const regularPrices = `regularprice normalprice harganormal hargareguler hargabiasa precionormal preconormal tarifregulier regularerpreis prezzodilistino reguliereprijs`

// productFields has every title of a products file. Those of the first release come first, so that they win as they did then.
// Other languages are there for WooCommerce, whose titles follow the shop's.
//
//nolint:misspell // some titles are Spanish
var productFields = []spreadsheets.FieldSpec{
	{Name: "sku", Resembles: regexp.MustCompile(`sku|^(item|product|article|art|part|stock)(code|no|nr|number)`),
		Titles: `kode kodebarang kodeproduk variantsku variationsku sellersku skupenjual skuvariasi skuvarian ettitlevariationsku skucode skuno skunumber
		kodesku nomorsku nosku nomorreferensisku productsku itemsku skuproduk productcodesku productcode itemcode itemno itemnumber articlenumber
		partnumber stockcode kodeitem kodebrg kdbarang kdbrg kodestok internalreference defaultcode referensiinternal referenceno reference ref code plu ugs artikelnummer cod`},
	{Name: "name",
		Titles: `productname nama namabarang namaproduk title producttitle itemname itemsname ettitleproductname namaitem namabrg namamenu judul judulproduk
		product produk barang item menu nombre nome nom naam`},
	{Name: "price", Form: spreadsheets.AsMoney, Resembles: regexp.MustCompile(`price|harga|^hrg|tarif|precio|preco|prix|preis|prezzo|prijs`),
		Titles: `harga hargajual hargasatuan pricetaxexcluded pricetaxincluded unitprice variantprice ettitlevariationprice ` + regularPrices + ` sellingprice
		sellprice salesprice listprice basicprice baseprice defaultprice productprice itemprice retailprice hargabarang hargaproduk hargaitem hargaecer hargaeceran
		hargajualecer hargajualeceran hargajualsatuan hargaretail hargarp hargapcs hargaperpcs hargaperunit hargaunit hrg hrgjual precio preco prix preis prezzo prijs`},
	{Name: "stock", Form: spreadsheets.AsCount, StandIn: "opening_stock", Example: regexp.MustCompile(`^-?\d`),
		Resembles: regexp.MustCompile(`sto[ck]|qty|quantit|invent|onhand|kuantitas|persediaan|^jml|^jumlah|sisa|existenc|estoque|bestand|cantidad`),
		Titles: `stok jumlahstok variantinventoryqty inventoryquantity ettitlevariationstock currentstock currentstocklevel stocklevel stockquantity stockqty qtystock
		stockonhand quantityonhand qtyonhand onhand qtyavailable quantityavailable availablequantity availablestock quantityinstock qtyinstock unitsinstock
		instock inventory inventoryqty available currentquantity* quantitytosellonfacebook stokakhir stoksaatini stoksekarang stoktersedia sisastok stoksisa sisa stokbarang stokproduk totalstok totalstock jmlstok
		qty quantity kuantitas persediaan jumlahbarang jumlah jml stokawal inventario existencias estoque lager bestand lagerbestand magazzino voorraad`},
	{Name: "id", Titles: `productid idproduk idbarang itemid`},
	{Name: "barcode", Several: true,
		Titles: `kodebatang variantbarcode variantbarcodes kodebarcode barcodeno gtin gtinupceanorisbn psgtincode ean ean13 upc upcean productupcean isbn`},
	{Name: "weight_grams", Titles: `beratgram variantgrams grams gram`},
	{Name: "compare_at_price", Titles: `hargacoret variantcompareatprice compareprice strikethroughprice hargasebelumdiskon`},
	{Name: "requires_shipping", Titles: `variantrequiresshipping perludikirim`},
	{Name: "track_stock", Titles: `variantinventorytracker inventorytracker trackinventory inventorytracking managestock lacakstok pantaustok`},
	{Name: "stock_at_export"},
	{Name: "listing_handle", Titles: `handle urlhandle handleid producthandle`},
	{Name: "listing_title"},
	{Name: "description_text", Form: spreadsheets.AsParagraphs},
	{Name: "tags", Form: spreadsheets.AsParagraphs, Several: true, Titles: `tag producttags etiquetas etiquettes schlagworter`},
	{Name: "published", Several: true,
		Titles: `publishedononlinestore visible productvisible? isvisible productonline active aktif status diterbitkan terbit tampil publicado publie veroffentlicht pubblicato gepubliceerd`},
	{Name: "pictures", Form: spreadsheets.AsParagraphs, Several: true,
		Titles: `picture images image imagesrc imageurl imageurls imagelink productimageurl variantimage variantimageurl hostedimageurls internalimageurl baseimage
		additionalimages media photo photos foto fotoproduk fotosampul gambar gambarproduk gambarutama urlgambar linkgambar urlfoto linkfoto
		image# imageurl# productimageurl# productimagefile# gambar# foto# fotoproduk# imagenes imagens bilder immagini afbeeldingen`},
	optionName("1"), optionValue("1", `variationname variantname variationvalue variation variant namavariasi namavarian nilaivariasi variasi varian ettitlevariationname`),
	optionName("2"), optionValue("2", ""),
	optionName("3"), optionValue("3", ""),

	{Name: "description", Foreign: true, Form: spreadsheets.AsParagraphs, Several: true,
		Titles: `body bodyhtml productdescription plaindescription longdescription salesdescription deskripsi deskripsiproduk ettitleproductdescription
		descripcion descricao beschreibung descrizione beschrijving shortdescription summary deskripsisingkat deskripsipendek descripcioncorta descricaocurta
		descricaobreve descriptioncourte kurzbeschreibung brevedescrizione kortebeschrijving`},
	{Name: "sale_price", Foreign: true, Form: spreadsheets.AsMoney,
		Titles: `specialprice discountprice discountedprice hargaobral hargadiskon hargapromo preciorebajado precopromocional tarifpromo angebotspreis prezzoinofferta actieprijs`},
	{Name: "sale_starts", Foreign: true, Form: spreadsheets.AsDate,
		Titles: `datesalepricestarts specialpricefromdate discountfrom tanggal*mulai diaenqueempiezaelpreciorebajado datadeiniciodoprecopromocional datededebutdepromo datumandemangebotspreisbeginnt`},
	{Name: "sale_ends", Foreign: true, Form: spreadsheets.AsDate,
		Titles: `datesalepriceends specialpricetodate discountto tanggal*berakhir diaenqueterminaelpreciorebajado datadefimdoprecopromocional datedefindepromo datumandemangebotspreisendet`},
	{Name: "on_sale", Foreign: true},
	{Name: "discount", Foreign: true, Form: spreadsheets.AsMoney, Example: regexp.MustCompile(`[1-9]`), Titles: `discountvalue discountamount discountpercent discount% diskon diskon% potongan`},
	{Name: "discount_mode", Foreign: true},
	{Name: "surcharge", Foreign: true},
	{Name: "currency", Foreign: true, Titles: `currencycode matauang`},
	{Name: "opening_stock", Foreign: true, Form: spreadsheets.AsCount},
	{Name: "can_be_sold", Foreign: true,
		Titles: `instock? adastok? stoktersedia? tersedia? eninventario? existencias? emestoque? emstock? enstock? vorratig? opvoorraad?`},
	{Name: "weight", Foreign: true, Titles: `weightvalue productweight variantweight shippingweight weightkg berat beratkg beratproduk beratbarang bobot peso poids gewicht`},
	{Name: "weight_unit", Foreign: true, Titles: `satuanberat`},
	{Name: "parent", Foreign: true,
		Titles: `parentsku skuinduk ettitleparentsku induk superior ascendente pai ubergeordnetesprodukt genitore hoofd`},
	{Name: "row_type", Foreign: true, Titles: `fieldtype itemtype`},
	{Name: "options", Foreign: true},
	{Name: "variants", Foreign: true, Titles: `configurablevariations`},
	{Name: "store_view", Foreign: true, Titles: `storeviewcode`},
}

// In the titles of an option, N is its number.
func optionName(number string) spreadsheets.FieldSpec {
	return spreadsheets.FieldSpec{Name: "option" + number + "_name", Titles: strings.ReplaceAll(`optionnameN productoptionnameN attributeNname namaopsiN namavariasiN namaatributN
		nombredelatributoN nomedoatributoN nomdelattributN attributNname nomedellattributoN`, "N", number)}
}

// sizeOrColour is a title that is itself the name of an option.
var sizeOrColour = regexp.MustCompile(`^(size|ukuran|colou?r|warna)$`)

// An unread column of sizes or colours is pointed out, and so are Etsy's lists of them.
func optionValue(number, others string) spreadsheets.FieldSpec {
	resembles := map[string]*regexp.Regexp{
		"1": regexp.MustCompile(`^(size|ukuran|variation1values)$`), "2": regexp.MustCompile(`^(colou?r|warna|variation2values)$`),
	}[number]
	return spreadsheets.FieldSpec{Name: "option" + number + "_value", Several: true, Resembles: resembles, Example: regexp.MustCompile(`.`), Titles: strings.ReplaceAll(`optionvalueN productoptiondescriptionN productoptionchoicesN attributeNvalue
		nilaiopsiN varianuntukvariasiN nilaiatributN valordelatributoN valoresdoatributoN valordoatributoN valeurdelattributN attributNwert valoredellattributoN `, "N", number) + others}
}

// settleSizesAndColours is for a file in which nothing else tells the rows of one name apart.
func settleSizesAndColours(c spreadsheets.Columns) {
	free := optionFields
	for _, column := range c {
		if len(free) > 0 && !column.Chosen && sizeOrColour.MatchString(column.Key) {
			column.Field, free = free[0][1], free[1:]
		}
	}
}

// settleProductColumns reads a title that has several meanings only beside those that show which.
func settleProductColumns(c spreadsheets.Columns) {
	switch {
	case c.Has("parent"):
		c.Reassign("row_type", "type", "tipe", "jenis", "tipo", "typ")
	case c.Has("variants"):
		c.Reassign("row_type", "producttype")
	case c.Has("options") && !c.Titled("name", "item"):
		c.Reassign("row_type", "item")
	}
	if !c.Has("row_type") {
		c.Release("options", "surcharge")
	}
	if c.Has("stock") {
		c.Release("opening_stock")
	}
	if c.Has("weight_grams") {
		c.Release("weight")
	}
	// Beside a plain "price", as in the first release, a sale price is pointed out and not applied.
	isSquarespace, isBigCommerce := c.Has("on_sale") && c.Titled("name", "title"), c.Has("options")
	if !c.Has("price") && c.Has("sale_price") {
		c.Reassign("price", c.Feeding("sale_price").Key)
	} else if !isSquarespace && !isBigCommerce && !c.Titled("price", strings.Fields(regularPrices)...) {
		c.Release("sale_price")
	}
	if !c.Has("discount_mode") || !c.Has("row_type") { // Wix has both
		c.Release("discount")
	}
	if !c.Has("sale_price") && !c.Has("discount") {
		c.Release("sale_starts", "sale_ends", "on_sale", "discount_mode")
	}
	if !c.Has("sku") && !c.Has("id") && !c.Has("option1_value") {
		settleSizesAndColours(c)
	}
	if !c.Has("name") && !c.Has("listing_title") && !c.Has("listing_handle") && !c.Has("sku") {
		c.Reassign("name", "description", "deskripsi", "keterangan", "uraian")
	}
}
