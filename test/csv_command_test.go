package test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func csvCommand(t *testing.T, shop *apitest.Shop, kind, content string, flags ...string) (stdout, stderr string, err error) {
	path := filepath.Join(t.TempDir(), "file.csv")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return apitest.Command("", append([]string{"import", kind, path, "--url=" + shop.Server.URL, "--key=" + shop.Key, "--secret=" + shop.Secret}, flags...))
}

func TestCSVCommandChecksALongFileBeforeItSendsBatches(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	file := "Price list\n\n" + strings.Replace(csvProducts(1005), "P500,", "\nP500,", 1)

	// Only the server knows that NEW is new, and so needs a price.
	for row, says := range map[string]string{"NEW,Late,,1": "needs a price", "NEW,Late,free,1": "not an amount", "P0,Again,1,1": "also on line 4"} {
		_, notes, err := csvCommand(t, shop, "products", file+row)
		require.ErrorContains(t, err, "nothing was imported")
		assert.Regexp(t, `file.csv: line 1010, column \w+: .*`+says, notes)
	}
	stdout, _, err := csvCommand(t, shop, "products", file, "--dry-run")
	require.NoError(t, err)
	assert.Equal(t, "Would create 1005, update 0 and leave 0 unchanged.\n", stdout)
	assert.Zero(t, shop.Count("products"))

	stdout, notes, err := csvCommand(t, shop, "products", file)
	require.NoError(t, err)
	assert.Equal(t, "Created 1005, updated 0 and left 0 unchanged.\n", stdout)
	assert.Contains(t, notes, "Checked batch 2 of 2.\nImported batch 1 of 2.\nImported batch 2 of 2.\n")

	exported := csvExport(t, shop.Caller, "products.csv")
	assert.Len(t, csvRows(t, exported), 1005)
	stdout, _, err = csvCommand(t, shop, "products", exported)
	require.NoError(t, err)
	assert.Equal(t, "Created 0, updated 0 and left 1005 unchanged.\n", stdout)
}

func TestCSVCommandNamesTheOptionThatAFileNeeds(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	const russian = "sku;name;price\nA;\xca\xee\xf4\xe5;1.850\n"
	_, _, err := csvCommand(t, shop, "products", russian)
	assert.ErrorContains(t, err, "--encoding")
	_, _, err = csvCommand(t, shop, "products", russian, "--encoding=klingon")
	assert.ErrorContains(t, err, "--encoding")
	_, _, err = csvCommand(t, shop, "products", russian, "--encoding=windows-1251", "--decimal-mark=point")
	require.NoError(t, err)
	_, _, err = csvCommand(t, shop, "products", "sku;name;price\nB;Caf\xe9;55.000\n", "--encoding=windows-1252")
	require.NoError(t, err)
	assert.JSONEq(t, `[["A","Кофе",185,0],["B","Café",5500000,0]]`, csvStored(shop, "products"))

	dollars := shop.Server.Open(shop.Server.CreateTenant("dollars", "--currency", "USD"))
	_, notes, err := csvCommand(t, dollars, "products", "sku;name;price\nA;Tea;1.850\n")
	assert.Error(t, err)
	assert.Contains(t, notes, "--decimal-mark")

	marked, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("name\temail\r\nRenée\tr@example.com\r\n")
	require.NoError(t, err)
	_, _, err = csvCommand(t, shop, "customers", marked)
	require.NoError(t, err)
	assert.JSONEq(t, `[["Renée","r@example.com",null]]`, csvStored(shop, "customers"))
}

func TestCSVExamplesImport(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	for _, kind := range []string{"products", "customers"} {
		content, err := os.ReadFile("../examples/csv/" + kind + ".csv")
		require.NoError(t, err)
		_, notes, err := csvCommand(t, shop, kind, string(content))
		require.NoError(t, err, notes)
		assert.Equal(t, 4, shop.Count(kind))
	}
}
