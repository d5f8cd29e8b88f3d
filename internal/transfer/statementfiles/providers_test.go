package statementfiles

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

// providerFiles are made up, in the shapes that the providers are documented or reported to use.
var providerFiles = map[string]struct {
	text string
	want []string
}{
	"Stripe's payout reconciliation": {`automatic_payout_id,balance_transaction_id,created_utc,available_on_utc,currency,gross,fee,net,reporting_category,source_id,payment_intent_id,description
po_1,txn_1,2026-01-05 20:00:00,2026-01-07 00:00:00,usd,100.00,3.20,96.80,charge,ch_1,pi_1,Tea
po_1,txn_2,2026-01-06 01:00:00,2026-01-07 00:00:00,usd,-40.00,15.00,-55.00,dispute,dp_1,pi_1,
po_1,txn_3,2026-01-06 02:00:00,2026-01-07 00:00:00,usd,40.00,-15.00,55.00,dispute_reversal,dp_1,pi_1,
po_1,txn_4,2026-01-06 03:00:00,2026-01-07 00:00:00,usd,-2.00,0.22,-2.22,fee,,,Billing
po_1,txn_5,2026-01-06 04:00:00,2026-01-07 00:00:00,jpy,1500,54,1446,charge,ch_2,pi_2,
`, []string{
		"2: 2026-01-06 03:00:00 USD 100.00 fee 3.20 [pi_1 ch_1 txn_1] Tea",
		"3: 2026-01-06 08:00:00 USD -40.00 fee 15.00 [pi_1 dp_1 txn_2]",
		"4: 2026-01-06 09:00:00 USD 40.00 fee -15.00 [pi_1 dp_1 txn_3]",
		"5: 2026-01-06 10:00:00 USD 0.00 fee 2.22 [txn_4] Billing",
		"6: 2026-01-06 11:00:00 JPY 1500 fee 54 [pi_2 ch_2 txn_5]",
	}},
	"Stripe's balance": {`id,Type,Source,Amount,Fee,Net,Currency,Created (UTC),Available On (UTC),Status,niaga (metadata)
txn_1,charge,ch_1,"20,00","0,88","19,12",eur,2026-01-05 10:00,2026-01-07 00:00,pending,` + requestID + `
txn_2,payout,po_1,"-19,12","0,00","-19,12",eur,2026-01-08 00:00,2026-01-08 00:00,available,
txn_3,payout_failure,po_1,"19,12","0,00","19,12",eur,2026-01-09 00:00,2026-01-09 00:00,available,
`, []string{
		"2: 2026-01-05 17:00:00 EUR 20.00 fee 0.88 [ch_1 txn_1 " + requestID + "]",
		"3: 2026-01-08 07:00:00 EUR -19.12 fee 0.00 transfer [po_1 txn_2]",
		"4: 2026-01-09 07:00:00 EUR 19.12 fee 0.00 transfer [po_1 txn_3]",
	}},
	"Xendit's transactions": {`Status,Type,Channel,Currency,Amount,Total Fee,Total VAT,Net Amount,Reference,Product ID,Debit or Credit,Time Zone,Created Date,Settlement Status
SUCCESS,PAYMENT,VIRTUAL_ACCOUNT,IDR,200000,4000,440,195560,order-1,va-1,CREDIT,'+0800 UTC,"05 Jan 2026, 10:00:00",PENDING
FAILED,PAYMENT,EWALLET,IDR,90000,0,0,90000,order-2,ew-1,CREDIT,'+0800 UTC,"05 Jan 2026, 11:00:00",
REFUND_PENDING,PAYMENT,EWALLET,IDR,10000,0,0,10000,order-3,ew-2,CREDIT,'+0800 UTC,"05 Jan 2026, 12:00:00",
SUCCESS,DISBURSEMENT,BANK,IDR,50000,2500,275,52775,bill-1,di-1,DEBIT,'+0800 UTC,"06 Jan 2026, 10:00:00",
`, []string{
		"2: 2026-01-05 09:00:00 IDR 200000.00 fee 4440.00 [order-1 va-1]",
		"4: 2026-01-05 11:00:00 IDR 10000.00 fee 0.00 [order-3 ew-2]",
		"5: 2026-01-06 09:00:00 IDR -50000.00 fee 2775.00 [bill-1 di-1]",
	}},
	"Xendit's balance": {`Transaction ID,Transaction Type,Line Type,Reference,Currency,Amount,Balance,Debit or Credit,Created Date ISO,Time Zone,Created Date
t1,VA_PAYMENT,TRANSACTION,order-1,IDR,200000,200000,CREDIT,2026-01-05T03:00:00.250Z,'+0700 UTC,"05 Jan 2026, 10:00:00"
t1,VA_PAYMENT Fee,FEE,order-1,IDR,4000,196000,DEBIT,2026-01-05T03:00:01.000Z,'+0700 UTC,"05 Jan 2026, 10:00:01"
t1,VA_PAYMENT,VAT,order-1,IDR,440,195560,DEBIT,2026-01-05T03:00:01.000Z,'+0700 UTC,"05 Jan 2026, 10:00:01"
t1,VA_PAYMENT,FEE_REVERSAL,order-1,IDR,4000,199560,CREDIT,2026-01-06T03:00:00.000Z,'+0700 UTC,"06 Jan 2026, 10:00:00"
t2,WITHDRAWAL,TRANSACTION,w-1,IDR,150000,49560,DEBIT,2026-01-07T03:00:00.000Z,'+0700 UTC,"07 Jan 2026, 10:00:00"
t2,WITHDRAWAL,FEE,w-1,IDR,2500,47060,DEBIT,2026-01-07T03:00:00.000Z,'+0700 UTC,"07 Jan 2026, 10:00:00"
`, []string{
		"2: 2026-01-05 10:00:00.25 IDR 200000.00 fee 0.00 [order-1 t1]",
		"3: 2026-01-05 10:00:01 IDR 0.00 fee 4000.00 [order-1 t1]",
		"4: 2026-01-05 10:00:01 IDR 0.00 fee 440.00 [order-1 t1]",
		"5: 2026-01-06 10:00:00 IDR 0.00 fee -4000.00 [order-1 t1]",
		"6: 2026-01-07 10:00:00 IDR -150000.00 fee 0.00 transfer [w-1 t2]",
		"7: 2026-01-07 10:00:00 IDR 0.00 fee 2500.00 [w-1 t2]",
	}},
	"Midtrans": {`Date & time,Order ID,Channel,Transaction type,Amount,MDR (%),MDR,Transaction Fee,Transaction status,Transaction ID,Transaction time,Settlement time
2026-01-05 10:00:00,A-1,QRIS,Payment,100000,0.7,700,0,settlement,m1,2026-01-05 10:00:00,2026-01-05 10:02:00
2026-01-05 11:00:00,A-2,Credit Card,Payment,100000,2.9,2900,2000,capture,m2,2026-01-05 11:00:00,
2026-01-05 12:00:00,A-3,GoPay,Payment,30000,,,,expire,m3,2026-01-05 12:00:00,
2026-01-05 13:00:00,A-4,GoPay,Payment,30000,,,,deny,m4,2026-01-05 13:00:00,
2026-01-06 09:00:00,A-1,QRIS,Partial refund,25000,,,,partial_refund,m1,2026-01-06 09:00:00,-
`, []string{
		"2: 2026-01-05 10:02:00 IDR 100000.00 fee 700.00 [A-1 m1]",
		"3: 2026-01-05 11:00:00 IDR 100000.00 fee 4900.00 [A-2 m2]",
		"6: 2026-01-06 09:00:00 IDR -25000.00 fee 0.00 [A-1 m1]",
	}},
	"BCA, personal": {`No. Rekening,=,'0000000000
Nama,=,TOKO CONTOH
Periode,=,20/12/2025 - 10/01/2026
Mata Uang,=,IDR

Tanggal,Keterangan,Cabang,Jumlah,,Saldo
'31/12,TRSF E-BANKING CR    DEWI,'0000,150000.00,CR,1150000.00
'02/01,BIAYA ADM,'0000,15000.00,DB,1135000.00
PEND,SETORAN,'0000,5000.00,CR,1140000.00
Saldo Awal,=,1000000.00
Kredit,=,155000.00
Debet,=,15000.00
Saldo Akhir,=,1140000.00
`, []string{
		"7: 2025-12-31 00:00:00 IDR 150000.00 fee 0.00 [] TRSF E-BANKING CR DEWI",
		"8: 2026-01-02 00:00:00 IDR -15000.00 fee 0.00 [] BIAYA ADM",
	}},
	"BCA, business": {`"Informasi Rekening - Mutasi Rekening"," "
"Periode : 01/01/2026 - 31/01/2026"
"Kode Mata Uang : Rp"
"Tanggal Transaksi","Keterangan","Cabang","Jumlah","Saldo"
"01/01","SALDO AWAL","","","0.00"
"05/01","KR OTOMATIS","0000","1,250,000.00 CR","1,250,000.00"
"31/01","TARIKAN","0000","50,000.00 DB","1,200,000.00"
"Mutasi Kredit : 1,250,000.00","1"
Saldo Akhir : 1,200,000.00
`, []string{
		"6: 2026-01-05 00:00:00 IDR 1250000.00 fee 0.00 [] KR OTOMATIS",
		"7: 2026-01-31 00:00:00 IDR -50000.00 fee 0.00 [] TARIKAN",
	}},
	"Mandiri": {`Account No,Date,Val. Date,Transaction Code,Description,Description,Reference No.,Debit,Credit,
0000,02/01/26,03/01/26,7820,"Transfer ","DARI DEWI   ",R1,".00","450,000.00",
0000,04/01/26,04/01/26,1508,Biaya Adm,Biaya Adm,,"12,500.00",.00,
`, []string{
		"2: 2026-01-02 00:00:00 IDR 450000.00 fee 0.00 [R1] Transfer DARI DEWI",
		"3: 2026-01-04 00:00:00 IDR -12500.00 fee 0.00 [] Biaya Adm",
	}},
	"Mandiri, with semicolons": {`AccountNo;Ccy;PostDate;Remarks;AdditionalDesc;Credit Amount;Debit Amount;Close Balance
0000;IDR;17 Agustus 2026 09:34:53;Kopi;Kopi;64000.00;0.00;64000
`, []string{"2: 2026-08-17 09:34:53 IDR 64000.00 fee 0.00 [] Kopi"}},
	"BRI": {`NOREK;TGL_TRAN;TGL_EFEKTIF;DESK_TRAN;SALDO_AWAL_MUTASI;MUTASI_DEBET;MUTASI_KREDIT;SALDO_AKHIR_MUTASI
0000;2026-01-05 08:00:00;2026-01-06;SETORAN;0,00;0,00;7.500.000,00;7.500.000,00
Total;;;;;0,00;7.500.000,00;
`, []string{"2: 2026-01-05 08:00:00 IDR 7500000.00 fee 0.00 [] SETORAN"}},
	"BNI": {`Post Date,Value Date,Branch,Journal No.,Description,Debit,Credit,
05/01/26 14.02.44,05/01/26 14.02.44,0259,900001,TRANSFER KE BUDI,"120,000.00",,
`, []string{"2: 2026-01-05 14:02:44 IDR -120000.00 fee 0.00 [900001] TRANSFER KE BUDI"}},
	"BNI, in Indonesian": {"Periode: Januari 2026\nTanggal Transaksi\tJam\tUraian Transaksi\tTipe\tNominal\tSaldo\n" +
		"30-Jan\t08:15 WITA\tQRIS\tK\tRp 55.000\t55.000\n31-Jan-2026\t\tADMIN\tD\tRp 11.000\t44.000\n", []string{
		"3: 2026-01-30 07:15:00 IDR 55000.00 fee 0.00 [] QRIS",
		"4: 2026-01-31 00:00:00 IDR -11000.00 fee 0.00 [] ADMIN",
	}},
}

func TestProvidersStatementsAreRead(t *testing.T) {
	t.Parallel()
	for name, file := range providerFiles {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			require.Equal(t, file.want, summaries(mustRead(t, file.text, rupiah)))
		})
	}
}

func TestTheExampleStatementIsRead(t *testing.T) {
	t.Parallel()
	content, err := os.ReadFile("../../../examples/csv/statement.csv")
	require.NoError(t, err)
	require.Equal(t, []string{
		"2: 2026-01-05 09:12:00 IDR 185000.00 fee 1295.00 [" + requestID + "] QRIS payment for order 1001",
		"3: 2026-01-06 14:30:00 IDR 1850000.00 fee 4440.00 [prq_01ke8z6w2f5j9s3a7k1p4g8tvy] Virtual account, order 1002",
		"4: 2026-01-13 10:05:00 IDR -55000.00 fee 0.00 [rfd_01ketb4r9e2y6m0c5w8h3x7dka] Refund to Dewi at Café Senja",
		"5: 2026-01-20 16:45:00 IDR 72500.50 fee 0.00 [0048213] Transfer from Budi Santoso",
		"6: 2026-01-31 23:00:00 IDR 0.00 fee 25000.00 [INV-2026-01] Monthly fee",
	}, summaries(mustRead(t, string(content), rupiah)))
}
