package spreadsheets

import (
	"regexp"
	"slices"
	"strings"
)

var orderFields = slices.Concat([]field{
	{name: "number", titles: `ordernumber orderno ordername incrementid nopesanan nomorpesanan noorder nomororder nomorinvoice noinvoice invoicenumber invoiceno
		invoice nonota nomornota nota nofaktur nomorfaktur faktur notransaksi nomortransaksi kodetransaksi kodepesanan nostruk receiptnumber receiptno
		orderreference orderref order pesanan`},
	{name: "placed_at", form: asDate, titles: `orderdate createdat datecreated createddate createdtime createdon purchasedate purchasedon saledate dateplaced
		ordercreationdate transactiondate invoicedate date waktupesanandibuat tanggalpesanan tanggalorder tanggaltransaksi tanggalpembelian tglpesanan tglorder
		tgltransaksi tanggal tgl datetime timestamp`},
	{name: "total", form: asMoney, resembles: regexp.MustCompile(`^grand|^totalbayar|^omzet`), titles: `ordertotal grandtotal gt totalcollected orderamount totalamount
		totalprice totalpembayaran totalpenjualan totalbayar totalbelanja totaltagihan totalpesanan jumlahbayar totalharga amount nominal`},
	{name: "status", titles: "orderstatus statuspesanan statusterakhir statusorder transactionstatus"},
	{name: "order_id", titles: "idpesanan idorder idtransaksi id"},
	{name: "external_id"},
	{name: "import_key"},
	{name: "placed_time", foreign: true, titles: "time ordertime waktu jam"},
	{name: "payment_status", titles: "financialstatus paid paid? statuspembayaran statusbayar lunas lunas?"},
	{name: "fulfilment_status", titles: "fulfillmentstatus shippingstatus deliverystatus statuspengiriman statuskirim"},
	{name: "paid_at", form: asDate, titles: "paiddate datepaid paymentdate paidtime waktupembayarandilakukan tanggalpembayaran tanggalbayar tglbayar"},
	{name: "shipped_at", form: asDate, titles: "fulfilledat shippeddate dateshipped shipdate shippedtime tanggalpengirimanbarang tanggalpengiriman tanggalkirim waktupengirimandiatur"},
	{name: "completed_at", form: asDate, titles: "completeddate datecompleted deliveredtime deliveredat tanggalpesananselesai tanggalselesai waktupesananselesai"},
	{name: "cancelled_at", form: asDate, titles: "canceledat cancelleddate cancelledtime tanggalpesanandibatalkan tanggalbatal"},
	{name: "currency", titles: "ordercurrency currencycode ordercurrencycode matauang"},

	{name: "sku", titles: "lineitemsku itemsku productsku variantsku sellersku itemcode productcode nomorreferensisku nomorsku kodeproduk kodebarang skuinduk", several: true},
	{name: "item_name", titles: "lineitemname productname producttitle itemtitle item product items products namaproduk namabarang produk barang menu"},
	{name: "variant", titles: "variantname varianttitle variation pricepointname namavariasi variasi varian"},
	{name: "quantity", form: asCount, resembles: regexp.MustCompile(`^(qty|kuantit|jml|banyak)`), titles: `lineitemquantity qty qtyordered itemquantity quantitysold units
		jumlahprodukdibeli jumlahbarang kuantitas banyaknya jml jumlah`},
	{name: "unit_price", form: asMoney, resembles: regexp.MustCompile(`^(harga|price)`), standIn: "line_total", titles: `lineitemprice itemprice productprice itemcost priceeach price
		hargasetelahdiskon hargajual hargasatuan hargabarang hargaproduk harga`},
	{name: "line_total", form: asMoney, titles: "itemtotal rowtotal lineamount grosssales totalhargaproduk subtotalpesanan subtotalproduk"},
	{name: "line_discount", form: asMoney, titles: "lineitemdiscount itemdiscount"},
	{name: "line_tax", form: asMoney, titles: "lineitemtax itemtax"},
	{name: "line_status", titles: "lineitemfulfillmentstatus"},
	{name: "quantity_shipped", form: asCount, titles: "qtyshipped"},
	{name: "requires_shipping", titles: "lineitemrequiresshipping"},
	{name: "line_items", foreign: true, several: true, titles: "lineitem#"},

	{name: "subtotal", form: asMoney, titles: "ordersubtotal ordersubtotalamount"},
	{name: "discount", form: asMoney, resembles: regexp.MustCompile(`^(disc|diskon)%?$|^discount%`), titles: `discountamount discounttotal totaldiscount discounts cartdiscountamount
		voucherditanggungpenjual nilaikupontokoterpakai nilaivouchertokoterpakai diskon potongan`},
	{name: "shipping", form: asMoney, resembles: regexp.MustCompile(`^ongk`), titles: `shippingtotal shippingamount shippingcost shippingfee shippingrate shippingprice shippingcharge
		shippingandhandling ordershippingamount ordershipping deliveryfee postage freight ongkoskirimdibayarolehpembeli totalbiayapengiriman ongkoskirim ongkir biayakirim biayapengiriman`},
	{name: "tax", form: asMoney, resembles: regexp.MustCompile(`^(pajak|ppn)`), titles: "taxes taxtotal totaltax taxamount ordertotaltaxamount salestax vat gst pajak ppn"},
	{name: "tax_included", form: asMoney},
	{name: "prices_include_tax", titles: "taxesincluded"},
	{name: "fees", form: asMoney, titles: "feetotal additionalfees duties tip servicecharge servicecharges biayalayanan"},
	{name: "amount_paid", form: asMoney, titles: "paidamount totalpaid dibayar sudahdibayar terbayar"},
	{name: "amount_due", form: asMoney, titles: "outstandingbalance balancedue totaldue sisatagihan sisabayar kekurangan"},
	{name: "amount_waived", form: asMoney},
	{name: "amount_refunded", form: asMoney, titles: "refundedamount totalrefunded refundamount orderrefundamount refundtotal refunded refunds partialrefunds pengembaliandana"},
	{name: "refund", form: asMoney},
	{name: "refunded_at", form: asDate, titles: "refunddate daterefunded"},
	{name: "refund_items", foreign: true},
	{name: "coupon_items", foreign: true},

	{name: "payment_method", titles: "paymentmethodtitle paymenttype metodepembayaran metodebayar carabayar pembayaran"},
	{name: "payment_reference", titles: "transactionid paymentid"},
	{name: "cash_on_delivery", titles: "cod"},
	{name: "voucher_code", titles: "discountcode couponcode coupon kodevoucher kodekupon kodekupontokoyangdigunakan kodevouchertokoyangdigunakan"},
	{name: "shipping_method", titles: "deliverymethod shippinginformation courier carrier opsipengiriman namakurir kurir ekspedisi"},
	{name: "tracking_number", titles: "trackingno trackingid tracking noresi nomorresi noresikodebooking resi"},
	{name: "note", form: asParagraphs, titles: "notes customernote notefromcustomer buyermessage catatandaripembeli catatan keterangan"},

	{name: "customer_name", titles: "customer buyername buyer fullname client namapembeli namapelanggan pembeli pelanggan namacustomer buyerusername username name nama"},
	{name: "customer_first_name", titles: "firstname namadepan"},
	{name: "customer_last_name", titles: "lastname namabelakang"},
	{name: "customer_email", resembles: regexp.MustCompile(`mail`), standIn: "billing_email", titles: "email contactemail buyeremail emailaddress emailpembeli emailpelanggan surel"},
	{name: "billing_email"},
	{name: "customer_phone", resembles: regexp.MustCompile(`^(no|nomor)?(hp|wa|whatsapp|telp|telepon)`), titles: `phone phonenumber buyerphone contactphone mobile telephone notelppembeli
		notelepon nomortelepon notelp nohp nomorhp nowa nomorwa whatsapp telepon telp hp wa`},
}, addressFields("shipping", "shipto ship delivery recipient", map[string]string{
	"name": "recipient namapenerima penerima", "phone": "notelppenerima", "line1": "address alamatpengiriman alamat", "district": "kecamatan",
	"city": "city kotakabupaten kota kabupaten", "province": "province state provinsi", "postal_code": "postalcode postcode zip zipcode kodepos", "country": "country negara",
}), addressFields("billing", "billto bill", nil))

// addressFields has each part's titles after each prefix, as in "Delivery city". bare are those that a part has without one.
func addressFields(prefix, otherPrefixes string, bare map[string]string) (fields []field) {
	for _, part := range []struct{ name, titles string }{
		{"name", "name"}, {"first_name", "firstname"}, {"last_name", "lastname"}, {"phone", "phone"},
		{"line1", "address1 addressline1 street address"}, {"line2", "address2 addressline2"}, {"district", "district"}, {"city", "city"},
		{"province", "provincename statename province state region"}, {"postal_code", "zip postcode zipcode zippostalcode postalcode"}, {"country", "countrycode country"},
	} {
		var titles []string
		for before := range strings.FieldsSeq(prefix + " " + otherPrefixes) {
			for title := range strings.FieldsSeq(part.titles) {
				titles = append(titles, before+title)
			}
		}
		fields = append(fields, field{name: prefix + "_" + part.name, titles: strings.Join(append(titles, bare[part.name]), " ")})
	}
	return fields
}

// settleOrderColumns decides the titles that mean one thing in one system, and another in the next.
func settleOrderColumns(c columns) {
	hasTitle := func(key string) bool {
		return slices.ContainsFunc(c, func(column *Column) bool { return column.key == key })
	}
	hasLines := c.has("quantity") || c.has("unit_price")
	switch {
	case hasTitle("financialstatus") && hasTitle("name"), hasTitle("lineitemname") && !c.has("number"): // Shopify, whose "Receipt Number" is a till's
		c.reassign("", "receiptnumber")
		c.reassign("number", "name")
	case hasLines && !c.has("item_name") && (hasTitle("productid") || !c.titled("customer_name", "name", "nama")):
		c.reassign("item_name", "name", "nama", "description", "deskripsi")
	}
	if !c.has("number") && !c.has("order_id") || hasTitle("pricepointname") || hasTitle("totalcollected") { // as in Square, whose "Fees" are its own
		c.reassign("number", "transactionid")
		c.reassign("", "fees")
	}
	if !c.has("placed_at") {
		c.reassign("placed_at", "time", "ordertime", "waktu")
	}
	// "Jumlah" is a count, unless there is another or nothing to count.
	if !c.titled("quantity", "jumlah") || (!c.has("item_name") && !c.has("sku") && !c.has("unit_price")) {
		if c.has("total") {
			c.reassign("line_total", "jumlah")
		} else {
			c.reassign("total", "jumlah")
		}
	}
	// Magento has the total in the shop's currency, and then in the buyer's.
	for _, column := range c {
		if first := c.feeding("total"); first != nil && column != first && column.key == first.key && c.titled("total", "grandtotal", "gt") && !column.chosen {
			column.Field = ""
		}
	}
}
