package spreadsheets

import (
	"regexp"
	"strings"
)

// Products are matched by SKU, and grouped into listings. An empty cell keeps an existing product's value.
var Products = Kind{
	Name: "products", fields: productFields, aside: catalogAside, settle: settleProductColumns, group: groupProducts, clean: cleanProducts, plan: planProducts,
}

// regularPrices are the titles of a price that a sale price replaces.
const regularPrices = `regularprice normalprice harganormal hargareguler hargabiasa precionormal preconormal tarifregulier regularerpreis prezzodilistino reguliereprijs`

// productFields has every title of a products file. Those of the first release come first, so that they win as they did then.
// Other languages are there for WooCommerce, whose titles follow the shop's.
//
//nolint:misspell // some titles are Spanish
var productFields = []field{
	{name: "sku", resembles: regexp.MustCompile(`sku|^(item|product|article|art|part|stock)(code|no|nr|number)`),
		titles: `kode kodebarang kodeproduk variantsku variationsku sellersku skupenjual skuvariasi skuvarian ettitlevariationsku skucode skuno skunumber
		kodesku nomorsku nosku nomorreferensisku productsku itemsku skuproduk productcodesku productcode itemcode itemno itemnumber articlenumber
		partnumber stockcode kodeitem kodebrg kdbarang kdbrg kodestok internalreference defaultcode referensiinternal referenceno reference ref code plu ugs artikelnummer cod`},
	{name: "name",
		titles: `productname nama namabarang namaproduk title producttitle itemname itemsname ettitleproductname namaitem namabrg namamenu judul judulproduk
		product produk barang item menu nombre nome nom naam`},
	{name: "price", form: asMoney, resembles: regexp.MustCompile(`price|harga|^hrg|tarif|precio|preco|prix|preis|prezzo|prijs`),
		titles: `harga hargajual hargasatuan pricetaxexcluded pricetaxincluded unitprice variantprice ettitlevariationprice ` + regularPrices + ` sellingprice
		sellprice salesprice listprice basicprice baseprice defaultprice productprice itemprice retailprice hargabarang hargaproduk hargaitem hargaecer hargaeceran
		hargajualecer hargajualeceran hargajualsatuan hargaretail hargarp hargapcs hargaperpcs hargaperunit hargaunit hrg hrgjual precio preco prix preis prezzo prijs`},
	{name: "stock", form: asCount, standIn: "opening_stock", example: regexp.MustCompile(`^-?\d`),
		resembles: regexp.MustCompile(`sto[ck]|qty|quantit|invent|onhand|kuantitas|persediaan|^jml|^jumlah|sisa|existenc|estoque|bestand|cantidad`),
		titles: `stok jumlahstok variantinventoryqty inventoryquantity ettitlevariationstock currentstock currentstocklevel stocklevel stockquantity stockqty qtystock
		stockonhand quantityonhand qtyonhand onhand qtyavailable quantityavailable availablequantity availablestock quantityinstock qtyinstock unitsinstock
		instock inventory inventoryqty available currentquantity* quantitytosellonfacebook stokakhir stoksaatini stoksekarang stoktersedia sisastok stoksisa sisa stokbarang stokproduk totalstok totalstock jmlstok
		qty quantity kuantitas persediaan jumlahbarang jumlah jml stokawal inventario existencias estoque lager bestand lagerbestand magazzino voorraad`},
	{name: "id", titles: `productid idproduk idbarang itemid`},
	{name: "barcode", several: true,
		titles: `kodebatang variantbarcode variantbarcodes kodebarcode barcodeno gtin gtinupceanorisbn psgtincode ean ean13 upc upcean productupcean isbn`},
	{name: "weight_grams", titles: `beratgram variantgrams grams gram`},
	{name: "compare_at_price", titles: `hargacoret variantcompareatprice compareprice strikethroughprice hargasebelumdiskon`},
	{name: "requires_shipping", titles: `variantrequiresshipping perludikirim`},
	{name: "track_stock", titles: `variantinventorytracker inventorytracker trackinventory inventorytracking managestock lacakstok pantaustok`},
	{name: "stock_at_export"},
	{name: "listing_handle", titles: `handle urlhandle handleid producthandle`},
	{name: "listing_title"},
	{name: "description_text", form: asParagraphs},
	{name: "tags", form: asParagraphs, several: true, titles: `tag producttags etiquetas etiquettes schlagworter`},
	{name: "published", several: true,
		titles: `publishedononlinestore visible productvisible? isvisible productonline active aktif status diterbitkan terbit tampil publicado publie veroffentlicht pubblicato gepubliceerd`},
	{name: "pictures", form: asParagraphs, several: true,
		titles: `picture images image imagesrc imageurl imageurls imagelink productimageurl variantimage variantimageurl hostedimageurls internalimageurl baseimage
		additionalimages media photo photos foto fotoproduk fotosampul gambar gambarproduk gambarutama urlgambar linkgambar urlfoto linkfoto
		image# imageurl# productimageurl# productimagefile# gambar# foto# fotoproduk# imagenes imagens bilder immagini afbeeldingen`},
	optionName("1"), optionValue("1", `variationname variantname variationvalue variation variant namavariasi namavarian nilaivariasi variasi varian ettitlevariationname`),
	optionName("2"), optionValue("2", ""),
	optionName("3"), optionValue("3", ""),

	{name: "description", foreign: true, form: asParagraphs, several: true,
		titles: `body bodyhtml productdescription plaindescription longdescription salesdescription deskripsi deskripsiproduk ettitleproductdescription
		descripcion descricao beschreibung descrizione beschrijving shortdescription summary deskripsisingkat deskripsipendek descripcioncorta descricaocurta
		descricaobreve descriptioncourte kurzbeschreibung brevedescrizione kortebeschrijving`},
	{name: "sale_price", foreign: true, form: asMoney,
		titles: `specialprice discountprice discountedprice hargaobral hargadiskon hargapromo preciorebajado precopromocional tarifpromo angebotspreis prezzoinofferta actieprijs`},
	{name: "sale_starts", foreign: true, form: asDate,
		titles: `datesalepricestarts specialpricefromdate discountfrom tanggal*mulai diaenqueempiezaelpreciorebajado datadeiniciodoprecopromocional datededebutdepromo datumandemangebotspreisbeginnt`},
	{name: "sale_ends", foreign: true, form: asDate,
		titles: `datesalepriceends specialpricetodate discountto tanggal*berakhir diaenqueterminaelpreciorebajado datadefimdoprecopromocional datedefindepromo datumandemangebotspreisendet`},
	{name: "on_sale", foreign: true},
	{name: "discount", foreign: true, form: asMoney, example: regexp.MustCompile(`[1-9]`), titles: `discountvalue discountamount discountpercent discount% diskon diskon% potongan`},
	{name: "discount_mode", foreign: true},
	{name: "surcharge", foreign: true},
	{name: "currency", foreign: true, titles: `currencycode matauang`},
	{name: "opening_stock", foreign: true, form: asCount},
	{name: "can_be_sold", foreign: true,
		titles: `instock? adastok? stoktersedia? tersedia? eninventario? existencias? emestoque? emstock? enstock? vorratig? opvoorraad?`},
	{name: "weight", foreign: true, titles: `weightvalue productweight variantweight shippingweight weightkg berat beratkg beratproduk beratbarang bobot peso poids gewicht`},
	{name: "weight_unit", foreign: true, titles: `satuanberat`},
	{name: "parent", foreign: true,
		titles: `parentsku skuinduk ettitleparentsku induk superior ascendente pai ubergeordnetesprodukt genitore hoofd`},
	{name: "row_type", foreign: true, titles: `fieldtype itemtype`},
	{name: "options", foreign: true},
	{name: "variants", foreign: true, titles: `configurablevariations`},
	{name: "store_view", foreign: true, titles: `storeviewcode`},
}

// In the titles of an option, N is its number.
func optionName(number string) field {
	return field{name: "option" + number + "_name", titles: strings.ReplaceAll(`optionnameN productoptionnameN attributeNname namaopsiN namavariasiN namaatributN
		nombredelatributoN nomedoatributoN nomdelattributN attributNname nomedellattributoN`, "N", number)}
}

// sizeOrColour is a title that is itself the name of an option.
var sizeOrColour = regexp.MustCompile(`^(size|ukuran|colou?r|warna)$`)

// An unread column of sizes or colours is pointed out, and so are Etsy's lists of them.
func optionValue(number, others string) field {
	resembles := map[string]*regexp.Regexp{
		"1": regexp.MustCompile(`^(size|ukuran|variation1values)$`), "2": regexp.MustCompile(`^(colou?r|warna|variation2values)$`),
	}[number]
	return field{name: "option" + number + "_value", several: true, resembles: resembles, example: regexp.MustCompile(`.`), titles: strings.ReplaceAll(`optionvalueN productoptiondescriptionN productoptionchoicesN attributeNvalue
		nilaiopsiN varianuntukvariasiN nilaiatributN valordelatributoN valoresdoatributoN valordoatributoN valeurdelattributN attributNwert valoredellattributoN `, "N", number) + others}
}

// settleSizesAndColours is for a file in which nothing else tells the rows of one name apart.
func settleSizesAndColours(c columns) {
	free := optionFields
	for _, column := range c {
		if len(free) > 0 && !column.chosen && sizeOrColour.MatchString(column.key) {
			column.Field, free = free[0][1], free[1:]
		}
	}
}

// settleProductColumns reads a title that has several meanings only beside those that show which.
func settleProductColumns(c columns) {
	switch {
	case c.has("parent"):
		c.reassign("row_type", "type", "tipe", "jenis", "tipo", "typ")
	case c.has("variants"):
		c.reassign("row_type", "producttype")
	case c.has("options") && !c.titled("name", "item"):
		c.reassign("row_type", "item")
	}
	if !c.has("row_type") {
		c.release("options", "surcharge")
	}
	if c.has("stock") {
		c.release("opening_stock")
	}
	if c.has("weight_grams") {
		c.release("weight")
	}
	// Beside a plain "price", as in the first release, a sale price is pointed out and not applied.
	isSquarespace, isBigCommerce := c.has("on_sale") && c.titled("name", "title"), c.has("options")
	if !c.has("price") && c.has("sale_price") {
		c.reassign("price", c.feeding("sale_price").key)
	} else if !isSquarespace && !isBigCommerce && !c.titled("price", strings.Fields(regularPrices)...) {
		c.release("sale_price")
	}
	if !c.has("discount_mode") || !c.has("row_type") { // Wix has both
		c.release("discount")
	}
	if !c.has("sale_price") && !c.has("discount") {
		c.release("sale_starts", "sale_ends", "on_sale", "discount_mode")
	}
	if !c.has("sku") && !c.has("id") && !c.has("option1_value") {
		settleSizesAndColours(c)
	}
	if !c.has("name") && !c.has("listing_title") && !c.has("listing_handle") && !c.has("sku") {
		c.reassign("name", "description", "deskripsi", "keterangan", "uraian")
	}
}
