package spreadsheets

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// orderAside matches a title that is about the shop's own costs, a weight or a return.
	orderAside = regexp.MustCompile(`modal|(harga|total)beli$|pokok|hpp|profit|laba|margin|weight|berat|sto[ck]|retur|refund|kembali|code$`)
	// aFigure may have a currency before it, and aStatus has a word that some system's statuses use.
	aFigure = regexp.MustCompile(`^\D{0,5}\d`)
	aStatus = regexp.MustCompile(`(?i)paid|pay|complet|cancel|pending|ship|deliver|process|refund|lunas|batal|selesai|kirim|bayar|sukses|berhasil|proses|gagal`)
)

// orderFields has every title of an orders file. An import cannot be undone, so whatever would change a total has a resembles.
var orderFields = slices.Concat([]field{
	{name: "number", standIn: "order_id",
		resembles: regexp.MustCompile(`(order|invoice|transaction|receipt|pesanan|transaksi|penjualan)(id|no|num|number)$|^(id|no|nomor|kode)(pesan|order|trans|trx|penjualan|nota|faktur)`),
		titles: `ordernumber amazonorderid orderno ordername incrementid nopesanan nomorpesanan noorder nomororder nomorinvoice noinvoice invoicenumber invoiceno
		invoice nonota nomornota nota nofaktur nomorfaktur faktur notransaksi nomortransaksi kodetransaksi kodepesanan nostruk receiptnumber receiptno
		idpenjualan nopenjualan orderreference orderref order pesanan`},
	{name: "placed_at", form: asDate, example: regexp.MustCompile(`\d[/.-]\d+[/.-]\d|\b\d{4}\b`),
		resembles: regexp.MustCompile(`^(tanggal|tgl|waktu)(jual|penjualan|beli|nota|faktur|invoice|order|pesan|trans|dibuat)|^(created|placed|ordered)|` +
			`(order|sales?|sold|bill|invoice|purchase|receipt|transaction)(date|day|at|on)|^date(of)?(order|sale|sold|purchase|add|creat)`),
		titles: `orderdate createdat datecreated createddate createdtime createdon purchasedate purchasedon saledate dateplaced
		ordercreationdate transactiondate invoicedate date waktupesanandibuat tanggalpesanan tanggalorder tanggaltransaksi tanggalpembelian tglpesanan tglorder
		tgltransaksi tanggaljual tanggalpenjualan tgljual salesdate dateadded tanggal tgl datetime timestamp`},
	{name: "total", form: asMoney, standIn: "line_total", example: aFigure,
		resembles: regexp.MustCompile(`^grand|^omzet|revenue|pendapatan|penjualan$|^total(sale|amount|price|order|pay|bayar|harga|trans|akhir|rp)|(total|sales)(amount|value)?$`),
		titles: `ordertotal ordertotalamount grandtotal gt totalcollected orderamount totalamount
		totalprice totalpembayaran totalpenjualan totalbayar totalbelanja totaltagihan totalpesanan jumlahbayar totalharga totaltransaksi totalsales totalpendapatan
		amount nominal`},
	{name: "status", resembles: regexp.MustCompile(`status`), example: aStatus, standIn: "payment_status",
		titles: "orderstatus statuspesanan statusterakhir statusorder transactionstatus statustransaksi"},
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
	{name: "variant", titles: "lineitemvariant variantname varianttitle variation pricepointname namavariasi variasi varian"},
	{name: "quantity", form: asCount, resembles: regexp.MustCompile(`qty|quantit|kuantit|^jml|^jumlah|banyak|terjual|sold$|^units`), example: aFigure, standIn: "total",
		titles: `lineitemquantity qty qtyordered quantityordered quantitypurchased itemquantity quantitysold qtysold unitssold units
		jumlahprodukdibeli jumlahbarang jumlahterjual jumlahbeli terjual kuantitas banyaknya banyak pcs jml jumlah`},
	{name: "unit_price", form: asMoney, resembles: regexp.MustCompile(`^(harga|price)`), standIn: "line_total", titles: `lineitemprice itemprice productprice itemcost priceeach price
		skuunitoriginalprice
		hargasetelahdiskon hargajual hargasatuan hargabarang hargaproduk harga`},
	{name: "line_total", form: asMoney, titles: "itemtotal rowtotal lineamount grosssales totalhargaproduk subtotalpesanan subtotalproduk"},
	{name: "line_discount", form: asMoney, titles: "lineitemdiscount itemdiscount itempromotiondiscount skusellerdiscount"},
	{name: "line_tax", form: asMoney, titles: "lineitemtax itemtax"},
	{name: "line_status", titles: "lineitemfulfillmentstatus"},
	{name: "quantity_shipped", form: asCount, titles: "qtyshipped"},
	{name: "requires_shipping", titles: "lineitemrequiresshipping"},
	{name: "line_items", foreign: true, several: true, titles: "lineitem#"},

	{name: "subtotal", form: asMoney, titles: "ordersubtotal ordersubtotalamount"},
	{name: "discount", form: asMoney, resembles: regexp.MustCompile(`disc|diskon|potongan`), example: aFigure, standIn: "total",
		titles: `discountamount discounttotal totaldiscount discounts cartdiscountamount
		voucherditanggungpenjual nilaikupontokoterpakai nilaivouchertokoterpakai diskon potongan discount% discountpercent disc% diskon% potongan%`},
	{name: "shipping", form: asMoney, resembles: regexp.MustCompile(`ongk|(shipping|delivery)(fee|cost|charge|price)`), example: aFigure, standIn: "total",
		titles: `shippingtotal shippingamount shippingcost shippingfee shippingrate shippingprice shippingcharge shippingfeeafterdiscount
		shippingandhandling ordershippingamount ordershipping deliveryfee postage freight ongkoskirimdibayarolehpembeli totalbiayapengiriman ongkoskirim ongkir biayakirim biayapengiriman`},
	{name: "tax", form: asMoney, resembles: regexp.MustCompile(`pajak|ppn|tax(es|amount|total)?$`), example: aFigure, standIn: "total",
		titles: "taxes taxtotal totaltax taxamount ordertotaltaxamount ordersalestax salestax vat gst pajak ppn tax% vat% pajak% ppn%"},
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
	{name: "shipping_method", titles: "shippingmethodtitle shipmethod shippingprovidername deliverymethod shippinginformation courier carrier opsipengiriman namakurir kurir ekspedisi"},
	{name: "tracking_number", titles: "trackingno trackingid tracking noresi nomorresi noresikodebooking resi"},
	{name: "note", form: asParagraphs, titles: "notes customernote notefromcustomer buyermessage catatandaripembeli catatan keterangan"},

	{name: "customer_name", titles: "customer buyername buyer fullname client namapembeli namapelanggan pembeli pelanggan namacustomer buyerusername username name nama"},
	{name: "customer_first_name", titles: "firstname namadepan"},
	{name: "customer_last_name", titles: "lastname namabelakang"},
	{name: "customer_email", resembles: regexp.MustCompile(`mail`), example: regexp.MustCompile(`@`), standIn: "billing_email", titles: "email contactemail buyeremail emailaddress emailpembeli emailpelanggan surel"},
	{name: "billing_email"},
	{name: "customer_phone", resembles: regexp.MustCompile(`^(no|nomor)?(hp|wa|whatsapp|telp|telepon)`), titles: `phone phonenumber phoneno buyerphone contactphone mobile telephone notelppembeli
		notelepon nomortelepon notelp nohp nomorhp nowa nomorwa whatsapp telepon telp hp wa`},
}, addressFields("shipping", "shipto ship delivery recipient", map[string]string{
	"name": "recipient namapenerima penerima", "phone": "notelppenerima", "line1": "address street1 detailaddress alamatpengiriman alamat", "line2": "street2", "district": "kecamatan",
	"city": "city regencyandcity kotakabupaten kota kabupaten", "province": "province state provinsi", "postal_code": "postalcode postcode zip zipcode kodepos", "country": "country negara",
}), addressFields("billing", "billto bill", nil))

// addressFields has each part's titles after each prefix, as in "Delivery city". bare are those that a part has without one.
func addressFields(prefix, otherPrefixes string, bare map[string]string) (fields []field) {
	for _, part := range []struct{ name, titles string }{
		{"name", "name"}, {"first_name", "firstname"}, {"last_name", "lastname"}, {"phone", "phone"},
		{"line1", "address1 addressline1 street1 address12 street address"}, {"line2", "address2 addressline2 street2"}, {"district", "district"}, {"city", "city suburb"},
		{"province", "provincename statename province state statecode region"}, {"postal_code", "zip postcode zipcode zippostalcode postalcode"}, {"country", "countrycode country"},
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
