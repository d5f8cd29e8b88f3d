package spreadsheets

import (
	"context"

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

// barcodeKey is empty for a clean row without a barcode.
func barcodeKey(read row) string {
	if read.cells["barcode"] == "" {
		return ""
	}
	product, _ := barcodeIn(read) // cleanBarcode has left out a bad one
	return *product.BarcodeKey
}

func (r *reading) cleanBarcode(read row) {
	cell := read.cells["barcode"]
	if isBlankWord(cell) {
		delete(read.cells, "barcode")
		return
	}
	product, err := barcodeIn(read)
	if shortened.MatchString(cell) {
		err = roundedBySpreadsheet("barcode", cell)
	}
	if err == nil {
		if earlier := r.claim(read, "barcode", *product.BarcodeKey); earlier != 0 {
			err = repeated("barcode", earlier)
		}
	}
	r.leaveOut(read, "barcode", err)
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
	if cell == "" || (product.Barcode != nil && (cell == *product.Barcode || (len(cell) <= len(*product.Barcode) && damagedInto(*product.Barcode, cell)))) {
		return change
	}
	return input.To(cell)
}
