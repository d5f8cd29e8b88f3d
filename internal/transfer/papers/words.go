package papers

// words are all that a paper says in one language.
type words struct {
	Invoice, Receipt, PackingSlip, Order, Date, TaxNumber, IsCancelled, IsTest string
	Seller, BillTo, Sender, Recipient                                          string
	Item, SKU, Quantity, UnitPrice, Amount                                     string
	Subtotal, Discount, Voucher, Shipping, Total                               string
	// TaxAdded and TaxIncluded take a rate, and the amount that it was charged on.
	Tax, TaxAdded, TaxIncluded                                  string
	Cancelled, Credited, Waived, Paid, Refunded, Due, RefundDue string
	CashOnDelivery, ToCollect, Carrier, TrackingNumber          string
	Method, UnitsInAll, NothingToSend                           string
}

var english = words{
	Invoice: "Invoice", Receipt: "Receipt", PackingSlip: "Packing slip", Order: "Order", Date: "Order date", TaxNumber: "Tax number",
	IsCancelled: "This order is cancelled.", IsTest: "This is from a test shop. No real money moves.",
	Seller: "Sold by", BillTo: "Bill to", Sender: "From", Recipient: "To",
	Item: "Item", SKU: "SKU", Quantity: "Quantity", UnitPrice: "Unit price", Amount: "Amount",
	Subtotal: "Subtotal", Discount: "Discount", Voucher: "Voucher", Shipping: "Shipping", Total: "Total",
	Tax: "Tax", TaxAdded: "Tax at %s on %s", TaxIncluded: "Includes tax at %s on %s",
	Cancelled: "Cancelled", Credited: "Credited by refunds", Waived: "Waived for goods returned or not sent",
	Paid: "Paid", Refunded: "Refunded", Due: "Amount due", RefundDue: "To be refunded",
	CashOnDelivery: "Cash on delivery", ToCollect: "To collect for the whole order", Carrier: "Carrier", TrackingNumber: "Tracking number",
	Method: "Shipping method", UnitsInAll: "Units in all", NothingToSend: "There is nothing to send.",
}

var indonesian = words{
	Invoice: "Faktur", Receipt: "Kuitansi", PackingSlip: "Surat jalan", Order: "Pesanan", Date: "Tanggal pesanan", TaxNumber: "NPWP",
	IsCancelled: "Pesanan ini dibatalkan.", IsTest: "Ini dari toko uji coba. Tidak ada uang sungguhan.",
	Seller: "Penjual", BillTo: "Ditagihkan kepada", Sender: "Pengirim", Recipient: "Penerima",
	Item: "Barang", SKU: "SKU", Quantity: "Kuantitas", UnitPrice: "Harga satuan", Amount: "Jumlah",
	Subtotal: "Subtotal", Discount: "Diskon", Voucher: "Voucer", Shipping: "Ongkos kirim", Total: "Total",
	Tax: "Pajak", TaxAdded: "Pajak %s atas %s", TaxIncluded: "Termasuk pajak %s atas %s",
	Cancelled: "Dibatalkan", Credited: "Potongan karena pengembalian dana", Waived: "Potongan karena barang diretur atau batal dikirim",
	Paid: "Dibayar", Refunded: "Dana dikembalikan", Due: "Sisa tagihan", RefundDue: "Dana yang akan dikembalikan",
	CashOnDelivery: "Bayar di tempat (COD)", ToCollect: "Tagihan untuk seluruh pesanan", Carrier: "Kurir", TrackingNumber: "Nomor resi",
	Method: "Metode pengiriman", UnitsInAll: "Total unit", NothingToSend: "Tidak ada barang untuk dikirim.",
}
