package test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"net/http"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/xuri/excelize/v2"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

func convertFile(caller apitest.Caller, target, content string) *apitest.Answer {
	request := caller.Get("/imports/" + target)
	request.Method, request.Body = http.MethodPost, []byte(content)
	return request.Send()
}

func TestTheConversionRouteShowsColumnsAndChangesNothing(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	owner := server.LogIn(shop.OwnerEmail).Unsigned()
	entries := shop.Count("auditLog")
	const file = "Kode;Nama;Harga;Stok Gudang;Rak\nA;Kopi;55.000;12;B2\n"

	first := gjson.Parse(convertFile(owner, "products", file).Body)
	assert.JSONEq(t, `[["sku","A",""],["name","Kopi",""],["price","55.000",""],["","12","stock"],["","B2",""]]`, first.Get("columns.#.[field,sample,resembles]").Raw)
	assert.Equal(t, "COLUMN_UNREAD", first.Get("problems.0.reason").Str)

	answer := convertFile(owner, "products?map=%234=stock&decimalMark=COMMA", file)
	require.Equal(t, http.StatusOK, answer.Status, answer.Body)
	assert.Equal(t, []map[string]string{{"sku": "A", "name": "Kopi", "price": "55000.00", "stock": "12"}}, csvRows(t, gjson.Get(answer.Body, "..1.csv").Str))
	assert.Equal(t, entries, shop.Count("auditLog"))

	long := file + strings.Repeat(strings.Repeat(" ", 1000)+"\n", 2200)
	assert.Equal(t, http.StatusOK, convertFile(owner, "products", long).Status)
	for want, refused := range map[string]*apitest.Answer{
		"REQUEST_TOO_LARGE": convertFile(shop.Caller, "products", long), // a signed body is held in memory
		"FORBIDDEN":         convertFile(shop.KeyWith(models.RoleMember), "products", file),
		"UNAUTHORIZED":      convertFile(server.Anonymous(), "products", file),
		"NOT_FOUND":         convertFile(owner, "vouchers", file),
		"INVALID_INPUT":     convertFile(owner, "products?decimalMark=dot", file),
	} {
		assert.Equal(t, want, refused.Code(), refused.Body)
	}
	assert.Equal(t, "NOT_TEXT", convertFile(owner, "products", file+"B;Caf\xe9").Get("error.reason").Str)
}

func TestAShopSellsRightAfterConvertingALongFile(t *testing.T) {
	t.Parallel()
	installation := apitest.Install(t)
	installation.Serve().A.Product("TEA", 100, 1) // on a slow machine, this alone could use up the limit
	server := installation.Serve(apitest.Config{Flags: []string{"--rate-limit=1500"}})
	var file strings.Builder
	for i := range 30_000 {
		file.WriteString("\nP" + strconv.Itoa(i) + ",Kopi,5")
	}
	require.Equal(t, http.StatusOK, convertFile(server.A.Caller, "products", "sku,name,price"+file.String()).Status)
	server.A.Order(apitest.Line("TEA", 1))
}

func TestATenantsStalledUploadsKeepNoOtherTenantWaiting(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	owner := server.LogIn(server.A.OwnerEmail).Unsigned()
	for range 2 {
		body, rest := io.Pipe()
		defer rest.Close()
		request := owner.Get("/imports/products").Build()
		request.Method, request.Body, request.ContentLength = http.MethodPost, body, -1
		// The client sends the body only once the handler asks for it, by when the handler has its place.
		request.Header.Set("Expect", "100-continue")
		go func() {
			if response, err := (&http.Transport{ExpectContinueTimeout: time.Hour, DisableKeepAlives: true}).RoundTrip(request); err == nil {
				_ = response.Body.Close()
			}
		}()
		_, err := rest.Write([]byte("sku\n"))
		require.NoError(t, err)
	}
	assert.Equal(t, "UNAVAILABLE", convertFile(owner, "products", "sku\nA").Code())
	assert.Equal(t, http.StatusOK, convertFile(server.B.Caller, "products", "sku\nA").Status)
}

func TestAWorkbookIsReadByItsValues(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	book := excelize.NewFile()
	require.NoError(t, book.SetCellValue("Sheet1", "A1", "Cara mengisi"))
	fill := func(sheet string, rows map[string][]any) {
		_, err := book.NewSheet(sheet)
		require.NoError(t, err)
		for cell, row := range rows {
			require.NoError(t, book.SetSheetRow(sheet, cell, &row))
		}
	}
	format := func(cell string, style excelize.Style) {
		id, err := book.NewStyle(&style)
		require.NoError(t, err)
		require.NoError(t, book.SetCellStyle("Barang", cell, cell, id))
	}
	fill("Barang", map[string][]any{
		"B1": {"Daftar harga"},
		"B3": {"Kode", "Nama", "Harga Normal\n(Rp)", "Stok", "Barcode", "Harga Promo", "Date sale price ends"},
		"B4": {123, "Kopi\nGayo", 1850000.5, 1200, 8991234567890, 5, time.Date(2001, 2, 3, 0, 0, 0, 0, time.UTC), "a remark"},
		"B6": {"0045", "Susu", nil, 0, nil, 15000, time.Date(2099, 2, 3, 0, 0, 0, 0, time.UTC)},
	})
	fill("Lama", map[string][]any{"A1": {"sku", "name", "price"}, "A2": {"OLD", "Gula", "12.500"}})
	require.NoError(t, book.SetCellDefault("Barang", "D6", "19989.999999999996")) // as a formula leaves 19990
	format("B4", excelize.Style{CustomNumFmt: new("00000")})
	format("D4", excelize.Style{CustomNumFmt: new(`_("Rp"* #,##0_)`)})
	format("E4", excelize.Style{NumFmt: 3})
	format("F4", excelize.Style{NumFmt: 11})
	format("H4", excelize.Style{NumFmt: 14})
	format("H6", excelize.Style{CustomNumFmt: new(`[$-421]dd\ mmmm`)})
	content, err := book.WriteToBuffer()
	require.NoError(t, err)

	_, notes, err := csvCommand(t, shop, "products", content.String())
	require.NoError(t, err, notes)
	assert.Contains(t, notes, `Reading the sheet "Barang"`)
	_, _, err = csvCommand(t, shop, "products", content.String(), "--sheet=lama")
	require.NoError(t, err)
	assert.Equal(t, []string{"00123|Kopi Gayo|1850000.50||1200|8991234567890", "0045|Susu|15000.00|19990.00|0|", "OLD|Gula|12500.00||0|"},
		csvCells(t, shop.Caller, "products.csv", "sku name price compare_at_price stock barcode"))

	_, _, err = csvCommand(t, shop, "products", content.String(), "--sheet=Baru")
	assert.ErrorContains(t, err, `"Barang" "Lama"`)
	_, _, err = csvCommand(t, shop, "products", content.String()[:content.Len()/2])
	assert.ErrorContains(t, err, "cannot be read as XLSX")
}

func TestAWorkbookThatUnpacksTooFarIsRefusedFromItsDirectory(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	for name, size := range map[string]uint64{"xl/worksheets/sheet1.xml": 257 << 20, "xl/styles.xml": 9 << 20, "xl/media/image1.png": 49 << 20} {
		var content bytes.Buffer
		archive := zip.NewWriter(&content)
		_, err := archive.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, UncompressedSize64: size})
		require.NoError(t, err)
		require.NoError(t, archive.Close())
		assert.Equal(t, "WORKBOOK_TOO_LARGE", convertFile(shop.Caller, "products", content.String()).Get("error.reason").Str, name)
	}
}

func TestAWorkbookOfManyEmptyPartsOrStylesIsRefusedInLittleMemory(t *testing.T) {
	t.Parallel()
	server := apitest.Install(t).Spawn()
	person := server.LogIn(server.A.OwnerEmail).Unsigned()
	for _, parts := range []int{20_001, 600_000} {
		var content bytes.Buffer
		archive := zip.NewWriter(&content)
		for part := range parts {
			_, err := archive.CreateRaw(&zip.FileHeader{Name: strconv.Itoa(part)})
			require.NoError(t, err)
		}
		require.NoError(t, archive.Close())
		assert.Equal(t, "WORKBOOK_OF_MANY_PARTS", convertFile(person, "products", content.String()).Get("error.reason").Str, parts)
	}
	for name, markup := range map[string]string{
		"xl/styles.xml":    "<styleSheet><cellXfs>" + strings.Repeat("<xf/>", 1_500_000) + "</cellXfs></styleSheet>",
		"xl/calcChain.xml": "<calcChain>" + strings.Repeat("<c/>", 2_000_000) + "</calcChain>",
	} {
		var content bytes.Buffer
		archive := zip.NewWriter(&content)
		part, err := archive.Create(name)
		require.NoError(t, err)
		_, err = io.WriteString(part, markup)
		require.NoError(t, errors.Join(err, archive.Close()))
		assert.Equal(t, "WORKBOOK_TOO_DENSE", convertFile(person, "products", content.String()).Get("error.reason").Str, name)
	}
	if runtime.GOOS == "linux" {
		assert.Less(t, peakMegabytes(t, server.PID()), 150)
	}
}

func TestAWorkbookThatIsDamagedOrRepeatsALongTextIsRefused(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	empty, err := excelize.NewFile().WriteToBuffer()
	require.NoError(t, err)
	parts, err := zip.NewReader(bytes.NewReader(empty.Bytes()), int64(empty.Len()))
	require.NoError(t, err)
	const cell, start = `<c t="s"><v>1</v></c>`, `<worksheet><sheetData><row r="1"><c t="s"><v>0</v></c></row>`
	for rows, reason := range map[string]string{
		`<row r="2">` + cell + `</row></sheetData></worksheet>`:                       "",
		`<row r="2">` + cell + `</row><row r="3"><c`:                                  "NOT_A_WORKBOOK",
		`<row r="2">` + strings.Repeat(cell, 3000) + `</row></sheetData></worksheet>`: "WORKBOOK_TOO_DENSE",
	} {
		own := map[string]string{
			"xl/worksheets/sheet1.xml": start + rows,
			"xl/sharedStrings.xml":     `<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><si><t>name</t></si><si><t>` + strings.Repeat("a", 30_000) + `</t></si></sst>`,
		}
		var content bytes.Buffer
		archive := zip.NewWriter(&content)
		for _, part := range parts.File {
			if own[part.Name] == "" {
				require.NoError(t, archive.Copy(part))
			}
		}
		for name, text := range own {
			part, err := archive.Create(name)
			require.NoError(t, err)
			_, err = io.WriteString(part, text)
			require.NoError(t, err)
		}
		require.NoError(t, archive.Close())
		assert.Equal(t, reason, convertFile(shop.Caller, "customers", content.String()).Get("error.reason").Str)
	}
}
