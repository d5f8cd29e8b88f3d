package spreadsheets_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/transfer/conversions"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
)

// FuzzRead checks what the command relies on: a batch is read as the groups of rows that it was cut from.
func FuzzRead(f *testing.F) {
	f.Add([]byte("sku,name,price,stock\nA,\"Tea, 24\"\"\",55000,3\n'=B,'@x,1.5,\n"))
	f.Add([]byte("\ufeffDaftar\r\nSKU;Nama;Harga\r\n\r\nA;Kopi;Rp 1.850.000,00\r\nB;\"open"))
	f.Add([]byte("name\temail\tphone\nAyu\tayu@example.com\t+62 812\n"))
	f.Add([]byte("sku,name,price\nA,\"'\tTea\",1\n"))
	f.Add([]byte("Handle,Title,Body (HTML),Tags,Published,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Price,Image Src\n" +
		"a,A,\"<p>x &amp;\ny</p>\",\"b, c\",TRUE,Size,S,,shopify,-1,5,https://a.example/1\na,,,,,,S,K,,2,6,\na,,,,,,,,,,,https://a.example/2\n"))
	f.Add([]byte("ID,Type,SKU,Name,In stock?,Stock,Weight (kg),Sale price,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)\n" +
		"2,variation,,A - S,0,,,4,5,id:1,Size,S\n1,variable,A,A,1,3,.5,,,,Size,\"S, M\"\n3,simple,B,B,1,,1,,7,,,\n"))
	f.Add([]byte("Nama,Varian,Harga,Qty,Barcode\nKaos,S,55.000,1 pcs,'012\n,Regular,Rp-,habis,=\"012\"\nTotal,,5,1"))
	f.Add([]byte("First Name,Last Name,Email,No. WA,Customer ID,Alamat,Country,Default Address Phone\n,,a@example.com,-,7,Jl. A,Indonesia,'0812\nB,C,,0813 ::: 1,7,,,"))
	f.Add([]byte("Nama,Ukuran,Warna,Harga,Email\nKaos,S,,5.00011,a@example.com\nKaos,M,Red,6,a@example.com"))
	f.Add([]byte("Tanggal,Barang,Qty,Harga,Diskon (%),PPN\n2024-01-05,Kopi,2,15000,\"12,5\",11%"))
	f.Add([]byte("number,date,item,qty,price,discount,shipping,tax,fees,total\n1,2024-01-05,A,3,10,5,2,1,-1,27\n1,,B,1,,,,,,\n2,5/1/24,A,1,10,12,4,,,\n"))
	f.Fuzz(func(t *testing.T, content []byte) {
		text, err := spreadsheets.Decode(content, "")
		if err != nil {
			require.ErrorContains(t, err, "--encoding")
			return
		}
		for _, kind := range conversions.Kinds {
			spreadsheets.CheckBatches(t, kind, text)
		}
	})
}
