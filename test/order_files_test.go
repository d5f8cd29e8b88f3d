package test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// Shopify's Subtotal is after the discount, and its Discount Amount holds those of the lines and of the delivery.
const shopifyOrders = `Name,Email,Financial Status,Paid at,Fulfillment Status,Fulfilled at,Currency,Subtotal,Shipping,Taxes,Total,Discount Code,Discount Amount,Created at,` +
	`Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Lineitem requires shipping,Lineitem fulfillment status,Billing Name,Shipping Name,Shipping Street,Shipping Address1,` +
	`Shipping City,Shipping Zip,Shipping Country,Cancelled at,Payment Method,Refunded Amount,Outstanding Balance,Id,Lineitem discount,Receipt Number
#1020,ayu@example.com,paid,2025-03-08 10:00:00 +0700,fulfilled,2025-03-09 10:00:00 +0700,IDR,180.00,0.00,0.00,180.00,,20.00,2025-03-08 09:00:00 +0700,1,Tea,100.00,TEA,true,fulfilled,Ayu,,,,,,,,manual,0.00,90.00,58,0.00,
#1020,ayu@example.com,,,,,,,,,,,,2025-03-08 09:00:00 +0700,1,Mug,100.00,,true,fulfilled,,,,,,,,,,,,,0.00,
#1007,,pending,,fulfilled,2025-03-07 11:00:00 +0700,IDR,100.00,0.00,0.00,100.00,,0.00,2025-03-07 09:00:00 +0700,1,Tea,100.00,TEA,true,fulfilled,,,,,,,,,Cash on Delivery (COD),0.00,100.00,57,0.00,
#1006,,partially_paid,,unfulfilled,,IDR,100.00,0.00,0.00,100.00,,0.00,2025-03-06 09:00:00 +0700,1,Tea,100.00,TEA,true,pending,,,,,,,,,manual,0.00,60.00,56,0.00,
#1005,,refunded,2025-03-05 09:00:00 +0700,unfulfilled,,IDR,100.00,0.00,0.00,100.00,,0.00,2025-03-05 09:00:00 +0700,1,Tea,100.00,TEA,true,pending,,,,,,,,2025-04-02 09:00:00 +0700,manual,100.00,0.00,55,0.00,
#1004,,paid,2025-03-04 09:00:00 +0700,partial,,IDR,300.00,15.00,0.00,300.00,FREESHIP,15.00,2025-03-04 09:00:00 +0700,2,Tea,100.00,TEA,true,fulfilled,,,,,,,,,manual,0.00,0.00,54,0.00,
#1004,,,,,,,,,,,,,2025-03-04 09:00:00 +0700,1,Mug,100.00,,true,pending,,,,,,,,,,,,,0.00,
#1003,,partially_refunded,2025-03-03 09:00:00 +0700,fulfilled,,IDR,220.00,0.00,20.00,220.00,,0.00,2025-03-03 09:00:00 +0700,2,Pot - Blue,110.00,,true,fulfilled,,,,,,,,,manual,110.00,0.00,53,0.00,
#1002,,pending,,unfulfilled,,IDR,50.00,0.00,0.00,50.00,,0.00,2025-03-02 09:00:00 +0700,1,Gift card,50.00,,false,pending,,,,,,,,,manual,0.00,50.00,52,0.00,
#1001,AYU@example.com,paid,2025-03-01 09:05:00 +0700,fulfilled,2025-03-02 12:00:00 +0700,IDR,270.00,10.00,27.00,307.00,SPRING,30.00,2025-02-28 21:00:00 -0500,2,Tea,100.00,tea,true,fulfilled,Ayu Lestari,Ibu Sri,"Jl. Mawar 1, B",Jl. Mawar 1,Bandung,'04013,ID,,Bank Deposit,0.00,0.00,51,10.00,7-1
#1001,AYU@example.com,,,,,,,,,,,,2025-02-28 21:00:00 -0500,1,Mug,100.00,,true,fulfilled,,,,,,,,,,,,,0.00,
`

const wooOrders = `order_id,order_number,order_date,paid_date,status,shipping_total,fee_total,tax_total,cart_discount,discount_total,order_total,order_currency,payment_method,` +
	`customer_id,customer_email,billing_first_name,billing_last_name,billing_email,billing_address_1,billing_city,billing_country,coupon_items,refund_items,line_item_1,line_item_2
71,71,16-05-2024 07:32:06,2024-05-16 08:00:00,completed,4.1322,5.00,9.00,10.00,10.00,108.13,IDR,bacs,0,,Budi,Santoso,budi@example.com,Jl. Melati 2,Bogor,ID,code:may|amount:10.00,` +
	`amount:6.00|reason:late; sorry|date:2024-06-19 12:13:48;amount:4.00|reason:|date:2024-07-01 09:00:00,name:Tea | loose: 1 kg|product_id:7|sku:TEA|quantity:3|total:90.00|sub_total:100.00|tax:9.00|meta:size:L,
72,72,2024-05-17 06:40:32,,processing,0,0.00,0.00,8.00,8.00,72.00,IDR,cod,0,,,,,,,,,,name:Mug|product_id:8|sku:|quantity:1|total:27.00,name:Pot|product_id:9|sku:|quantity:1|total:45.00
73,73,2024-05-18 06:40:32,,wc-failed,0,0.00,0.00,0.00,0.00,30.00,IDR,stripe,0,,,,,,,,,,name:Mug|product_id:8|sku:|quantity:1|total:30.00,
74,74,2024-05-19 06:40:32,,refunded,0,-5.00,0.00,0.00,0.00,25.00,IDR,stripe,0,,,,,,,,,,name:Mug|product_id:8|sku:|quantity:1|total:30.00,
`

const orderFigures = "imported_number status subtotal discount shipping tax total amount_paid amount_refunded"

// oldestFirst returns some columns of orders.csv, without the fractions that are zero.
func oldestFirst(t *testing.T, shop *apitest.Shop, titles string) (lines []string) {
	for _, line := range slices.Backward(csvCells(t, shop.Caller, "orders.csv", titles)) {
		lines = append(lines, strings.ReplaceAll(line, ".00", ""))
	}
	return lines
}

func orderNotes(shop *apitest.Shop, file string) string {
	return shop.Do(`query($csv: String!) { it: ordersImportPreview(csv: $csv) { notes { first { line reason } } } }`, vars{"csv": file}).Data("it.notes.#.first.[line,reason]").Raw
}

func TestOrdersOfOtherSystemsKeepTheirFigures(t *testing.T) {
	t.Parallel()
	example, err := os.ReadFile("../examples/csv/orders.csv")
	require.NoError(t, err)
	for name, c := range map[string]struct {
		file, more, notes string
		orders            []string
	}{
		"Shopify": {shopifyOrders, "tax_included amount_due voucher_code customer_name shipping_postal_code", `[[2,"OUTSTANDING_WAIVED"]]`, []string{
			"#1001|COMPLETED|300|30|10|27|307|307|0|0|0|SPRING|Ayu Lestari|04013",
			"#1002|PENDING|50|0|0|0|50|0|0|0|50|||",
			"#1003|COMPLETED|220|0|0|0|220|220|110|20|0|||",
			"#1004|PAID|300|15|15|0|300|300|0|0|0|FREESHIP||",
			"#1005|CANCELLED|100|0|0|0|100|100|100|0|0|||",
			"#1006|PENDING|100|0|0|0|100|40|0|0|60|||",
			"#1007|SHIPPED|100|0|0|0|100|0|0|0|100|||",
			"#1020|COMPLETED|200|20|0|0|180|90|0|0|0||Ayu Lestari|",
		}},
		"WooCommerce": {wooOrders, "placed_at cash_on_delivery voucher_code customer_email", `[]`, []string{
			"71|COMPLETED|105|10|4.13|9|108.13|108.13|10|2024-05-16T07:32:06+07:00|false|may|budi@example.com",
			"72|PENDING|80|8|0|0|72|0|0|2024-05-17T06:40:32+07:00|true||",
			"73|CANCELLED|30|0|0|0|30|0|0|2024-05-18T06:40:32+07:00|false||",
			"74|PAID|30|5|0|0|25|25|25|2024-05-19T06:40:32+07:00|false||",
		}},
		"Shopee, whose totals repeat and hold more than it shows": {
			"No. Pesanan,Status Pesanan,No. Resi,Waktu Pesanan Dibuat,Waktu Pembayaran Dilakukan,SKU Induk,Nama Produk,Nomor Referensi SKU,Nama Variasi,Harga Awal,Harga Setelah Diskon,Jumlah," +
				"Total Harga Produk,Total Diskon,Voucher Ditanggung Penjual,Ongkos Kirim Dibayar oleh Pembeli,Total Pembayaran,Username (Pembeli),Nama Penerima,No. Telepon,Alamat Pengiriman,Kota/Kabupaten\n" +
				"2401AB,Selesai,SPX1,2024-01-05 10:00,2024-01-05 10:01,,Kopi,TEA,,60.000,50.000,2,100.000,20.000,5.000,8.000,134.000,rina88,R***a,******89,Jl. Mawar,KOTA BANDUNG\n" +
				"2401AB,Selesai,SPX1,2024-01-05 10:00,2024-01-05 10:01,,Kaos,,Merah,30.000,30.000,1,30.000,0,5.000,8.000,134.000,rina88,R***a,******89,Jl. Mawar,KOTA BANDUNG\n" +
				"2401CD,Batal,,2024-01-06 10:00,-,,Kopi,TEA,,60.000,50.000,1,50.000,10.000,0,0,0,dodi,D***i,******89,Jl. Melati,KOTA BOGOR\n" +
				"2401EF,Perlu Dikirim,,2024-01-07 10:00,2024-01-07 10:01,,Kopi,TEA,,60.000,50.000,1,50.000,10.000,0,0,50.000,rina88,R***a,******89,Jl. Mawar,KOTA BANDUNG\n",
			"customer_name tracking_number shipping_city", `[[2,"TOTAL_HAS_MORE"],[4,"TOTAL_HAS_LESS"]]`, []string{
				"2401AB|COMPLETED|131000|5000|8000|0|134000|134000|0|rina88|SPX1|KOTA BANDUNG",
				"2401CD|CANCELLED|50000|50000|0|0|0|0|0|dodi||KOTA BOGOR",
				"2401EF|PAID|50000|0|0|0|50000|50000|0|rina88||KOTA BANDUNG",
			}},
		"Tokopedia, which dates an order by its payment": {
			"Nama Toko:,Melati\n\nNomor,Nomor Invoice,Tanggal Pembayaran,Status Terakhir,Tanggal Pesanan Selesai,Waktu Pesanan Selesai,Nama Produk,Nomor SKU,Jumlah Produk Dibeli,Harga Awal (IDR)," +
				"Harga Jual (IDR),Total Biaya Pengiriman (IDR),Total Penjualan (IDR),Nama Pembeli,No Telp Pembeli\n" +
				"1,INV/20240203/MPL/1,03-02-2024 10:00:00,Pesanan Selesai,06-02-2024,11:00:00,Kopi,TEA,2,12000,10000,9000,34000,Wati,081234567890\n" +
				",INV/20240203/MPL/1,03-02-2024 10:00:00,Pesanan Selesai,06-02-2024,11:00:00,Gula,,1,5000,5000,,,Wati,081234567890\n" +
				"2,INV/20240204/MPL/2,04-02-2024 10:00:00,Dibatalkan Sistem,,,Kopi,TEA,1,12000,10000,Non Tunai,10000,Bu Wati,+62 812-3456-7890\n",
			"placed_at customer_name", `[[4,"DAY_FIRST_ASSUMED"]]`, []string{
				"INV/20240203/MPL/1|COMPLETED|25000|0|9000|0|34000|34000|0|2024-02-03T10:00:00+07:00|Wati",
				"INV/20240204/MPL/2|CANCELLED|10000|0|0|0|10000|0|0|2024-02-04T10:00:00+07:00|Wati",
			}},
		"Magento, which has no lines": {
			"ID,Purchase Date,Bill-to Name,Grand Total (Base),Grand Total (Purchased),Status,Customer Email,Subtotal,Shipping and Handling\n" +
				`000000007,"Apr 19, 2023 4:15:35 PM",Sarah Miller,115.00,8.00,Complete,sarah@example.com,100.00,15.00` + "\n" +
				`000000008,"Apr 20, 2023 9:00:00 AM",Sarah Miller,55.00,4.00,Closed,sarah@example.com,50.00,5.00` + "\n",
			"number placed_at", `[]`, []string{"000000007|COMPLETED|100|0|15|0|115|115|0|7|2023-04-19T16:15:35+07:00", "000000008|PAID|50|0|5|0|55|55|55|8|2023-04-20T09:00:00+07:00"}},
		"Wix, which has the time apart": {
			"Order number,Date created,Time,Contact email,Item,Qty,Price,Recipient name,Delivery country,Delivery city,Delivery address,Payment status,Shipping rate,Total tax,Total,Currency,Fulfillment status\n" +
				`10068,"Sep 27, 2025",2:57:55 PM,jo@example.com,Cap,1,20,Jo,DEU,Köln,Ring 1,Paid,5,4,49,IDR,Unfulfilled` + "\n" +
				`10068,"Sep 27, 2025",2:57:55 PM,jo@example.com,Hat,1,20,Jo,DEU,Köln,Ring 1,Paid,5,4,49,IDR,Unfulfilled` + "\n",
			"placed_at shipping_country", `[]`, []string{"10068|PAID|40|0|5|4|49|49|0|2025-09-27T14:57:55+07:00|DE"}},
		"Square, whose amounts are each line's": {
			"Date,Time,Item,Qty,Price Point Name,SKU,Gross Sales,Discounts,Net Sales,Tax,Transaction ID,Payment ID\n" +
				"2024-08-24,15:20:01,Brooch,3,Regular,,Rp100.00,-Rp10.00,Rp90.00,Rp9.00,tX1,P1\n2024-08-24,15:20:01,Ring,1,Small,,Rp100.00,-Rp10.00,Rp90.00,Rp9.00,tX1,P1\n",
			"", `[]`, []string{"tX1|COMPLETED|200|20|0|18|198|198|0"}},
		"a notebook without numbers, in which a sale may repeat": {
			"No;Tanggal;Nama;Barang;Qty;Harga;Jumlah;Status\n1;5/1/2024;Bu Tini;Kopi;2;15.000;30.000;Lunas\n;;;Gula;1;5.000;5.000;\n" +
				"2;6/1/2024;bu tini;Kopi;1;15.000;15.000;Belum lunas\n3;7/1/2024;;Kopi;1;15.000;15.000;\n4;7/1/2024;;Kopi;1;15.000;15.000;\nTotal;;;;;;80.000;\n",
			"placed_at customer_name", `[[7,"ROW_SKIPPED"],[2,"DAY_FIRST_ASSUMED"]]`, []string{
				"|COMPLETED|35000|0|0|0|35000|35000|0|2024-01-05T00:00:00+07:00|Bu Tini", "|PENDING|15000|0|0|0|15000|0|0|2024-01-06T00:00:00+07:00|Bu Tini",
				"|COMPLETED|15000|0|0|0|15000|15000|0|2024-01-07T00:00:00+07:00|", "|COMPLETED|15000|0|0|0|15000|15000|0|2024-01-07T00:00:00+07:00|",
			}},
		"receipts that are sorted by product, and count from 1 each month": {
			"Invoice,Date,Product,Quantity,Price,Total\n1,2024-01-05,Cap,1,10,10\n1,2024-02-05,Cap,1,10,10\n1,2024-01-05,Hat,1,10,10\n",
			"number", `[[3,"NUMBER_AGAIN"]]`, []string{"1|COMPLETED|20|0|0|0|20|20|0|1", "1|COMPLETED|10|0|0|0|10|10|0|2"}},
		"a till, whose cells are empty until it is paid": {
			"Nota,Tanggal,Total,Dibayar,Email\nA,2024-01-05,75000,100000,at home\nB,2024-01-06,75000,,\nC,2024-01-07,75000,25000,\n",
			"", `[[2,"CHANGE_GIVEN"],[2,"EMAIL_LEFT_OUT"]]`, []string{"A|COMPLETED|75000|0|0|0|75000|75000|0", "B|PENDING|75000|0|0|0|75000|0|0", "C|PENDING|75000|0|0|0|75000|25000|0"}},
		"a notebook with percentages, whose Jumlah is money": {
			"Tanggal,Barang,Banyak,Harga,Jumlah,Diskon (%),PPN,Status Transaksi\n2024-01-05,Kopi,2,15000,28875,\"12,5\",10%,Lunas\n2024-01-06,Gula,3,333.33333,,,,Batal\n",
			"", `[[3,"AMOUNT_ROUNDED"]]`, []string{"|COMPLETED|30000|3750|0|2625|28875|28875|0", "|CANCELLED|999.99|0|0|0|999.99|0|0"}},
		"Advanced Order Export, which tells its addresses apart in brackets": {
			"Order Number,Order Date,First Name (Billing),City (Billing),Email (Billing),First Name (Shipping),Address 1&2 (Shipping),City (Shipping)," +
				"Order Total Amount,Order Total Tax Amount,Item Name,Quantity (- Refund),Item Cost\n" +
				"7,2024-03-01 10:00,Ani,Solo,ani@example.com,Bo,Jl. Elang 2,Bogor,54,4,Mug,2,10\n7,2024-03-01 10:00,Ani,Solo,ani@example.com,Bo,Jl. Elang 2,Bogor,54,4,Cap,1,30\n",
			"customer_name customer_email shipping_name shipping_line1 shipping_city", `[]`, []string{"7|COMPLETED|50|0|0|4|54|54|0|Ani|ani@example.com|Bo|Jl. Elang 2|Bogor"}},
		"BigCommerce, which has amounts with and without tax": {
			"Order ID,Order Date,Subtotal (inc tax),Subtotal (ex tax),Tax Total,Shipping Cost (inc tax),Shipping Cost (ex tax),Order Total (inc tax),Order Total (ex tax),Total Quantity\n" +
				"9,2024-03-15,110,100,12,22,20,132,120,3\n",
			"", `[]`, []string{"9|COMPLETED|100|0|20|12|132|132|0"}},
		"Amazon, whose price is the line's": {
			"amazon-order-id\tpurchase-date\tproduct-name\tquantity\titem-price\titem-tax\nA-1\t2024-03-01\tMug\t3\t30\t3\nA-1\t2024-03-01\tCap\t1\t20\t2\n",
			"", `[]`, []string{"A-1|COMPLETED|50|0|0|5|55|55|0"}},
		"TikTok Shop": {
			"Order ID,Order Status,Product Name,Quantity,SKU Unit Original Price,SKU Seller Discount,Shipping Fee After Discount,Order Amount,Created Time\n" +
				"T1,Selesai,Kaos,2,IDR 50.000,IDR 10.000,IDR 5.000,IDR 125.000,25/06/2024 13:03:57\nT1,Selesai,Topi,1,IDR 30.000,IDR 0,IDR 5.000,IDR 125.000,25/06/2024 13:03:57\n",
			"", `[]`, []string{"T1|COMPLETED|130000|10000|5000|0|125000|125000|0"}},
		"the example": {string(example), "", `[]`, []string{
			"1001|COMPLETED|142000|10000|12000|0|144000|144000|0", "1002|CANCELLED|1850000|0|0|0|1850000|0|0",
			"1003|COMPLETED|75000|0|0|0|75000|75000|0", "1004|PENDING|55000|0|12000|0|67000|0|0",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := apitest.Start(t)
			shop := server.A
			shop.Product("TEA", 100, 5)
			assert.Equal(t, c.notes, orderNotes(shop, c.file))

			// The command sends clean batches and the mutation takes the file itself, and each knows the other's orders.
			_, notes, err := csvCommand(t, shop, "orders", c.file)
			require.NoError(t, err, notes)
			assert.Equal(t, c.orders, oldestFirst(t, shop, orderFigures+" "+c.more))
			entries := shop.Count("auditLog")
			for _, again := range []string{c.file, csvExport(t, shop.Caller, "orders.csv"), csvExport(t, shop.Caller, "order-items.csv")} {
				assert.EqualValues(t, len(c.orders), csvImport(shop.Caller, "orders", again).Data("result.unchanged").Int())
			}
			assert.Equal(t, entries, shop.Count("auditLog"))

			csvImport(server.B.Caller, "orders", csvExport(t, shop.Caller, "orders.csv")).OK()
			const kept = "number placed_at status subtotal discount shipping tax tax_included total amount_paid amount_refunded amount_due customer_email shipping_city"
			assert.ElementsMatch(t, oldestFirst(t, shop, kept), oldestFirst(t, server.B, kept), "Niaga's own export, in another shop")
			assert.Equal(t, 5, shop.Stock("TEA"))
			requireBooksAgree(t, server)
		})
	}
}

func TestAnOrderThatCannotBeImportedIsNamedByItsLine(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	closeBooks(shop.Caller, "2020-12-31").OK()
	const file = "number,date,status,item,qty,price,total,currency,amount_refunded,paid_at,line_item_1,email\n1,2024-01-05,paid,Cap,1,10,10,,,,,a@example.com\n"
	for row, problem := range map[string]string{
		"2,2024-01-06,paid,Cap,1,$10,$10,USD":                     "currency OTHER_CURRENCY",
		"2,,paid,Cap,1,10,10":                                     "placed_at EMPTY",
		"2,soon,paid,Cap,1,10,10":                                 "placed_at NOT_A_DATE",
		"2,2090-01-06,paid,Cap,1,10,10":                           "placed_at DATE_IN_FUTURE",
		"2,2020-12-31,paid,Cap,1,10,10":                           "placed_at BOOKS_CLOSED",
		"2,2021-01-01,paid,Cap,1,10,10,,,2020-12-31":              "paid_at BOOKS_CLOSED",
		"2,2024-01-06,lost,Cap,1,10,10":                           "status UNKNOWN_STATUS",
		"2,2024-01-06,DP,Cap,1,10,10":                             "amount_paid PART_NOT_GIVEN",
		"2,2024-01-06,paid,Cap,1,10,10000":                        "total TOTAL_DIFFERS",
		"2,2024-01-06,paid,Cap,1,,":                               "total NO_TOTAL",
		"2,2024-01-06,paid,Cap,1,-10,10":                          "unit_price NEGATIVE",
		"2,2024-01-06,paid,Cap,1.5,10,15":                         "quantity TOO_MANY_DECIMALS",
		"2,2024-01-06,paid,Cap,1,10,10,,11":                       "amount_refunded REFUND_OVER_PAID",
		"2,2024-01-06,paid,Cap,1000000000,90000000000000,":        "total NUMBER_TOO_LARGE",
		"2,2024-01-06,paid,,,,10,,,,Cap":                          "line_items PACKED_CELL",
		"5.7E+17,2024-01-06,paid,Cap,1,10,10":                     "number ROUNDED_BY_SPREADSHEET",
		"1,2024-01-05,paid,Hat,1,10,10,,,,,b@example.com":         "number REPEATED",
		strings.Repeat("x", 300) + ",2024-01-06,paid,Cap,1,10,10": "number TOO_LONG",
	} {
		problems := csvImport(shop.Caller, "orders", file+row).Fails("INVALID_INPUT", "csv").Get("errors.0.extensions.problems")
		assert.Equal(t, "3 "+problem, problems.Get("0.line").Raw+" "+problems.Get("0.column").Str+" "+problems.Get("0.reason").Str, row)
	}
	assert.Zero(t, shop.Count("orders")+shop.Count("products")+shop.Count("customers"))
}
