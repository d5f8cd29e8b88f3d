package spreadsheets

import (
	"context"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// barcodeIn returns a stand-in product with the row's barcode, cleaned.
func barcodeIn(read row) (*models.Product, error) {
	product := &models.Product{SKU: "kept", Name: "kept", Barcode: new(read.cells["barcode"])}
	return product, catalog.CleanProduct(product)
}

// barcodeKey is empty for a row without a good barcode.
func barcodeKey(read row) string {
	if product, _ := barcodeIn(read); product.BarcodeKey != nil { // checkBarcode reports the error
		return *product.BarcodeKey
	}
	return ""
}

func (t *reading) checkBarcode(read row) {
	t.checkNotShortened(read, "barcode")
	switch product, err := barcodeIn(read); {
	case err != nil:
		t.problem(read.line, err)
	case product.BarcodeKey != nil && !shortened.MatchString(*product.Barcode):
		t.checkUnique(read, "barcode", "\n"+*product.BarcodeKey) // no SKU has a line end, so this is no SKU's key
	}
}

// barcodeHolders finds the products that have the rows' barcodes, by barcodeKey.
func barcodeHolders(ctx context.Context, rows []row) (map[string]*models.Product, error) {
	var keys []string
	for _, read := range rows {
		if key := barcodeKey(read); key != "" {
			keys = append(keys, key)
		}
	}
	found, err := store.In[models.Product](store.Scoped(ctx), "barcode_key", keys)
	holders := map[string]*models.Product{}
	for _, product := range found {
		holders[*product.BarcodeKey] = product
	}
	return holders, err
}

// newBarcode keeps a barcode whose leading zeros a spreadsheet has dropped.
func newBarcode(read row, product *models.Product) (change input.Change[string]) {
	cell := read.cells["barcode"]
	if cell == "" || (product.Barcode != nil && (cell == *product.Barcode || cell == strings.TrimLeft(*product.Barcode, "0"))) {
		return change
	}
	return input.To(cell)
}
