package spreadsheets

import (
	"bufio"
	"encoding/csv"
	"errors"
	"html"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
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
	f.Fuzz(func(t *testing.T, content []byte) {
		text, err := Decode(content, "")
		if err != nil {
			require.ErrorContains(t, err, "--encoding")
			return
		}
		for _, kind := range Kinds {
			checkBatches(t, kind, text)
		}
	})
}

func checkBatches(t *testing.T, kind Kind, text string) {
	read := func(text string) *File {
		file, err := kind.read(t.Context(), text, Format{Currency: "IDR"}, nil, previewLimit)
		require.NoError(t, err)
		return file
	}
	file := read(text)
	for _, problem := range file.Problems() {
		require.Positive(t, problem.Line)
		require.LessOrEqual(t, problem.Line, 1+strings.Count(text, "\n")+strings.Count(text, "\r"))
	}
	rest := file.groups
	for _, batch := range file.split() {
		again := read(batch.CSV)
		require.Empty(t, again.Problems(), batch.CSV)
		for i, group := range again.groups {
			require.Len(t, group, len(rest[i]), batch.CSV)
			for j, clean := range group {
				require.Equal(t, rest[i][j].line, batch.LineInFile(clean.line))
				for _, f := range kind.fields {
					if !f.foreign {
						require.Equal(t, rest[i][j].cells[f.name], clean.cells[f.name], "%s in %s", f.name, batch.CSV)
					}
				}
			}
		}
		rest = rest[len(again.groups):]
	}
	require.Empty(t, rest)
}

// FuzzScanner checks that CSV which encoding/csv reads strictly gives the same cells here.
func FuzzScanner(f *testing.F) {
	f.Add("a, \"b\"\"c\",\n\n\"d\ne\",f")
	f.Fuzz(func(t *testing.T, text string) {
		want, strictErr := encodingCSV(text)
		rows, got := &scanner{source: bufio.NewReader(strings.NewReader(text)), separator: ',', line: 1}, [][]string{}
		for read, err := rows.next(); err == nil || errors.Is(err, errQuote); read, err = rows.next() {
			got = appendTrimmed(got, read.cells)
		}
		if strictErr == nil && !strings.Contains(text, "\r") {
			require.Equal(t, want, got)
		}
	})
}

func encodingCSV(text string) ([][]string, error) {
	reader, rows := csv.NewReader(strings.NewReader(text)), [][]string{}
	reader.FieldsPerRecord, reader.TrimLeadingSpace = -1, true
	records, err := reader.ReadAll()
	for _, cells := range records {
		rows = appendTrimmed(rows, cells)
	}
	return rows, err
}

func appendTrimmed(rows [][]string, cells []string) [][]string {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	if countFilled(cells) == 0 {
		return rows
	}
	return append(rows, cells)
}

// FuzzPlainText checks that a description's own words outlast its tags.
func FuzzPlainText(f *testing.F) {
	f.Add("a < b & <Merah> c")
	f.Fuzz(func(t *testing.T, text string) {
		plainText(text)
		if text = withoutControls(text, ""); utf8.ValidString(text) {
			require.Equal(t, strings.Fields(text), strings.Fields(plainText("<p><b>"+html.EscapeString(text)+"</b></p>")))
		}
	})
}
