package spreadsheets

import (
	"bufio"
	"cmp"
	"errors"
	"html"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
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
	reader, rows := newReader(text, ',', false), [][]string{}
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

// FuzzReadStatement checks that any text gives clean rows in the order of their lines, or problems that can be translated.
func FuzzReadStatement(f *testing.F) {
	for _, provider := range providerFiles {
		f.Add(provider.text)
	}
	f.Add("date;amount;fee\r3/4/26 1.05 pm +7;(Rp 1.500,00);-\r31 Agu;\"open")
	f.Fuzz(func(t *testing.T, text string) {
		rows, err := ReadStatement(text, rupiah)
		if err != nil {
			require.Empty(t, rows)
			require.NotEmpty(t, problemsOf(t, err))
		}
		line := 1
		for _, row := range rows {
			require.Greater(t, row.Line, line)
			line = row.Line
			require.True(t, row.Amount.InRange() && row.Fee.InRange())
			require.Len(t, row.Currency, 3)
			require.False(t, row.At.IsZero())
			require.LessOrEqual(t, len(row.References), 2*maxReferences)
			for _, kept := range append(row.References, row.Description) {
				clean, err := input.Line("text", cmp.Or(kept, "none"), maxTextCharacters)
				require.NoError(t, err)
				require.Equal(t, cmp.Or(kept, "none"), clean)
			}
		}
		require.LessOrEqual(t, line, 1+strings.Count(text, "\n")+strings.Count(text, "\r"))
	})
}

func readAmount(cell, currency string) (int64, error) {
	numbers := newNumbers(currency, nil)
	return numbers.scaled(cell, numbers.digits, int64(models.MaxMoney))
}

// FuzzAmount checks that whatever is read as an amount is in range, and is read the same by the shortcut and once it is written.
func FuzzAmount(f *testing.F) {
	for _, cell := range []string{"Rp 1.850.000,00", "1,850,000.00", "1.850", "1850", "0.001", "$.50", "-1", "90071992547409.91", "1.850,00", "0,850.00", "1,850,00"} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		for _, currency := range []string{"IDR", "USD", "KWD", "JPY"} {
			value, err := readAmount(cell, currency)
			if quick, ok := newNumbers(currency, nil).plainAmount(cell); ok {
				require.NoError(t, err)
				require.EqualValues(t, value, quick)
			}
			if err == nil {
				require.True(t, value >= 0 && models.Money(value).InRange())
				again, err := readAmount(Amount(models.Money(value), currency), currency)
				require.NoError(t, err)
				require.Equal(t, value, again)
			}
		}
	})
}

func TestAPointAfterASymbolIsDroppedOnlyForRupiah(t *testing.T) {
	t.Parallel()
	_, err := readAmount("$.50", "USD")
	require.ErrorContains(t, err, "not an amount")
	value, err := readAmount("Rp.500", "IDR")
	require.NoError(t, err)
	require.EqualValues(t, 50000, value)
}
