package orderfiles

import (
	"regexp"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
)

var (
	// orderAside matches a title that is about the shop's own costs, a weight or a return.
	orderAside = regexp.MustCompile(`modal|(harga|total)beli$|pokok|hpp|profit|laba|margin|weight|berat|sto[ck]|retur|refund|kembali|code$`)
	// aFigure may have a currency before it, and aStatus has a word that some system's statuses use.
	aFigure = regexp.MustCompile(`^\D{0,5}\d`)
	aStatus = regexp.MustCompile(`(?i)paid|pay|complet|cancel|pending|ship|deliver|process|refund|lunas|batal|selesai|kirim|bayar|sukses|berhasil|proses|gagal`)
)

// orderFields has every title of an orders file. An import cannot be undone, so whatever would change a total has a resembles.
var orderFields = slices.Concat([]spreadsheets.FieldSpec{
	{Name: "number", StandIn: "order_id",
		Resembles: regexp.MustCompile(`(order|invoice|transaction|receipt|pesanan|transaksi|penjualan)(id|no|num|number)$|^(id|no|nomor|kode)(pesan|order|trans|trx|penjualan|nota|faktur)`),
		Titles: `ordernumber amazonorderid orderno ordername incrementid nopesanan nomorpesanan noorder nomororder nomorinvoice noinvoice invoicenumber invoiceno
		invoice nonota nomornota nota nofaktur nomorfaktur faktur notransaksi nomortransaksi kodetransaksi kodepesanan nostruk receiptnumber receiptno
		idpenjualan nopenjualan orderreference orderref order pesanan`},
	{Name: "placed_at", Form: spreadsheets.AsDate, Example: regexp.MustCompile(`\d[/.-]\d+[/.-]\d|\b\d{4}\b`),
		Resembles: regexp.MustCompile(`^(tanggal|tgl|waktu)(jual|penjualan|beli|nota|faktur|invoice|order|pesan|trans|dibuat)|^(created|placed|ordered)|` +
			`(order|sales?|sold|bill|invoice|purchase|receipt|transaction)(date|day|at|on)|^date(of)?(order|sale|sold|purchase|add|creat)`),
		Titles: `orderdate createdat datecreated createddate createdtime createdon purchasedate purchasedon saledate dateplaced
		ordercreationdate transactiondate invoicedate date waktupesanandibuat tanggalpesanan tanggalorder tanggaltransaksi tanggalpembelian tglpesanan tglorder
		tgltransaksi tanggaljual tanggalpenjualan tgljual salesdate dateadded tanggal tgl datetime timestamp`},
	{Name: "total", Form: spreadsheets.AsMoney, StandIn: "line_total", Example: aFigure,
		Resembles: regexp.MustCompile(`^grand|^omzet|revenue|pendapatan|penjualan$|^total(sale|amount|price|order|pay|bayar|harga|trans|akhir|rp)|(total|sales)(amount|value)?$`),
		Titles: `ordertotal ordertotalamount grandtotal gt totalcollected orderamount totalamount
		totalprice totalpembayaran totalpenjualan totalbayar totalbelanja totaltagihan totalpesanan jumlahbayar totalharga totaltransaksi totalsales totalpendapatan
		amount nominal`},
	{Name: "status", Resembles: regexp.MustCompile(`status`), Example: aStatus, StandIn: "payment_status",
		Titles: "orderstatus statuspesanan statusterakhir statusorder transactionstatus statustransaksi"},
	{Name: "order_id", Titles: "idpesanan idorder idtransaksi id"},
	{Name: "external_id"},
	{Name: "import_key"},
	{Name: "placed_time", Foreign: true, Titles: "time ordertime waktu jam"},
	{Name: "payment_status", Titles: "financialstatus paid paid? statuspembayaran statusbayar lunas lunas?"},
	{Name: "fulfilment_status", Titles: "fulfillmentstatus shippingstatus deliverystatus statuspengiriman statuskirim"},
	{Name: "paid_at", Form: spreadsheets.AsDate, Titles: "paiddate datepaid paymentdate paidtime waktupembayarandilakukan tanggalpembayaran tanggalbayar tglbayar"},
	{Name: "shipped_at", Form: spreadsheets.AsDate, Titles: "fulfilledat shippeddate dateshipped shipdate shippedtime tanggalpengirimanbarang tanggalpengiriman tanggalkirim waktupengirimandiatur"},
	{Name: "completed_at", Form: spreadsheets.AsDate, Titles: "completeddate datecompleted deliveredtime deliveredat tanggalpesananselesai tanggalselesai waktupesananselesai"},
	{Name: "cancelled_at", Form: spreadsheets.AsDate, Titles: "canceledat cancelleddate cancelledtime tanggalpesanandibatalkan tanggalbatal"},
	{Name: "currency", Titles: "ordercurrency currencycode ordercurrencycode matauang"},

	{Name: "sku", Titles: "lineitemsku itemsku productsku variantsku sellersku itemcode productcode nomorreferensisku nomorsku kodeproduk kodebarang skuinduk", Several: true},
	{Name: "item_name", Titles: "lineitemname productname producttitle itemtitle item product items products namaproduk namabarang produk barang menu"},
	{Name: "variant", Titles: "lineitemvariant variantname varianttitle variation pricepointname namavariasi variasi varian"},
	{Name: "quantity", Form: spreadsheets.AsCount, Resembles: regexp.MustCompile(`qty|quantit|kuantit|^jml|^jumlah|banyak|terjual|sold$|^units`), Example: aFigure, StandIn: "total",
		Titles: `lineitemquantity qty qtyordered quantityordered quantitypurchased itemquantity quantitysold qtysold unitssold units
		jumlahprodukdibeli jumlahbarang jumlahterjual jumlahbeli terjual kuantitas banyaknya banyak pcs jml jumlah`},
	{Name: "unit_price", Form: spreadsheets.AsMoney, Resembles: regexp.MustCompile(`^(harga|price)`), StandIn: "line_total", Titles: `lineitemprice itemprice productprice itemcost priceeach price
		skuunitoriginalprice
		hargasetelahdiskon hargajual hargasatuan hargabarang hargaproduk harga`},
	{Name: "line_total", Form: spreadsheets.AsMoney, Titles: "itemtotal rowtotal lineamount grosssales totalhargaproduk subtotalpesanan subtotalproduk"},
	{Name: "line_discount", Form: spreadsheets.AsMoney, Titles: "lineitemdiscount itemdiscount itempromotiondiscount skusellerdiscount"},
	{Name: "line_tax", Form: spreadsheets.AsMoney, Titles: "lineitemtax itemtax"},
	{Name: "line_status", Titles: "lineitemfulfillmentstatus"},
	{Name: "quantity_shipped", Form: spreadsheets.AsCount, Titles: "qtyshipped"},
	{Name: "requires_shipping", Titles: "lineitemrequiresshipping"},
	{Name: "line_items", Foreign: true, Several: true, Titles: "lineitem#"},

	{Name: "subtotal", Form: spreadsheets.AsMoney, Titles: "ordersubtotal ordersubtotalamount"},
	{Name: "discount", Form: spreadsheets.AsMoney, Resembles: regexp.MustCompile(`disc|diskon|potongan`), Example: aFigure, StandIn: "total",
		Titles: `discountamount discounttotal totaldiscount discounts cartdiscountamount
		voucherditanggungpenjual nilaikupontokoterpakai nilaivouchertokoterpakai diskon potongan discount% discountpercent disc% diskon% potongan%`},
	{Name: "shipping", Form: spreadsheets.AsMoney, Resembles: regexp.MustCompile(`ongk|(shipping|delivery)(fee|cost|charge|price)`), Example: aFigure, StandIn: "total",
		Titles: `shippingtotal shippingamount shippingcost shippingfee shippingrate shippingprice shippingcharge shippingfeeafterdiscount
		shippingandhandling ordershippingamount ordershipping deliveryfee postage freight ongkoskirimdibayarolehpembeli totalbiayapengiriman ongkoskirim ongkir biayakirim biayapengiriman`},
	{Name: "tax", Form: spreadsheets.AsMoney, Resembles: regexp.MustCompile(`pajak|ppn|tax(es|amount|total)?$`), Example: aFigure, StandIn: "total",
		Titles: "taxes taxtotal totaltax taxamount ordertotaltaxamount ordersalestax salestax vat gst pajak ppn tax% vat% pajak% ppn%"},
	{Name: "tax_included", Form: spreadsheets.AsMoney},
	{Name: "prices_include_tax", Titles: "taxesincluded"},
	{Name: "fees", Form: spreadsheets.AsMoney, Titles: "feetotal additionalfees duties tip servicecharge servicecharges biayalayanan"},
	{Name: "amount_paid", Form: spreadsheets.AsMoney, Titles: "paidamount totalpaid dibayar sudahdibayar terbayar"},
	{Name: "amount_due", Form: spreadsheets.AsMoney, Titles: "outstandingbalance balancedue totaldue sisatagihan sisabayar kekurangan"},
	{Name: "amount_waived", Form: spreadsheets.AsMoney},
	{Name: "amount_refunded", Form: spreadsheets.AsMoney, Titles: "refundedamount totalrefunded refundamount orderrefundamount refundtotal refunded refunds partialrefunds pengembaliandana"},
	{Name: "refund", Form: spreadsheets.AsMoney},
	{Name: "refunded_at", Form: spreadsheets.AsDate, Titles: "refunddate daterefunded"},
	{Name: "refund_items", Foreign: true},
	{Name: "coupon_items", Foreign: true},

	{Name: "payment_method", Titles: "paymentmethodtitle paymenttype metodepembayaran metodebayar carabayar pembayaran"},
	{Name: "payment_reference", Titles: "transactionid paymentid"},
	{Name: "cash_on_delivery", Titles: "cod"},
	{Name: "voucher_code", Titles: "discountcode couponcode coupon kodevoucher kodekupon kodekupontokoyangdigunakan kodevouchertokoyangdigunakan"},
	{Name: "shipping_method", Titles: "shippingmethodtitle shipmethod shippingprovidername deliverymethod shippinginformation courier carrier opsipengiriman namakurir kurir ekspedisi"},
	{Name: "tracking_number", Titles: "trackingno trackingid tracking noresi nomorresi noresikodebooking resi"},
	{Name: "note", Form: spreadsheets.AsParagraphs, Titles: "notes customernote notefromcustomer buyermessage catatandaripembeli catatan keterangan"},

	{Name: "customer_name", Titles: "customer buyername buyer fullname client namapembeli namapelanggan pembeli pelanggan namacustomer buyerusername username name nama"},
	{Name: "customer_first_name", Titles: "firstname namadepan"},
	{Name: "customer_last_name", Titles: "lastname namabelakang"},
	{Name: "customer_email", Resembles: regexp.MustCompile(`mail`), Example: regexp.MustCompile(`@`), StandIn: "billing_email", Titles: "email contactemail buyeremail emailaddress emailpembeli emailpelanggan surel"},
	{Name: "billing_email"},
	{Name: "customer_phone", Resembles: regexp.MustCompile(`^(no|nomor)?(hp|wa|whatsapp|telp|telepon)`), Titles: `phone phonenumber phoneno buyerphone contactphone mobile telephone notelppembeli
		notelepon nomortelepon notelp nohp nomorhp nowa nomorwa whatsapp telepon telp hp wa`},
}, addressFields("shipping", "shipto ship delivery recipient", map[string]string{
	"name": "recipient namapenerima penerima", "phone": "notelppenerima", "line1": "address street1 detailaddress alamatpengiriman alamat", "line2": "street2", "district": "kecamatan",
	"city": "city regencyandcity kotakabupaten kota kabupaten", "province": "province state provinsi", "postal_code": "postalcode postcode zip zipcode kodepos", "country": "country negara",
}), addressFields("billing", "billto bill", nil))

// addressFields has each part's titles after each prefix, as in "Delivery city". bare are those that a part has without one.
func addressFields(prefix, otherPrefixes string, bare map[string]string) (fields []spreadsheets.FieldSpec) {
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
		fields = append(fields, spreadsheets.FieldSpec{Name: prefix + "_" + part.name, Titles: strings.Join(append(titles, bare[part.name]), " ")})
	}
	return fields
}
