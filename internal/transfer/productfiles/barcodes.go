package productfiles

import (
	"context"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// barcodeIn returns a stand-in product with the row's barcode, cleaned.
func barcodeIn(read row) (*models.Product, error) {
	product := &models.Product{SKU: "kept", Name: "kept", Barcode: new(read.Cells["barcode"])}
	return product, catalog.CleanProduct(product)
}

// barcodeKey is empty for a clean row without a barcode.
func barcodeKey(read row) string {
	if read.Cells["barcode"] == "" {
		return ""
	}
	product, _ := barcodeIn(read) // cleanBarcode has left out a bad one
	return *product.BarcodeKey
}

func cleanBarcode(r *reading, read row) {
	cell := read.Cells["barcode"]
	if spreadsheets.IsBlankWord(cell) {
		delete(read.Cells, "barcode")
		return
	}
	product, err := barcodeIn(read)
	if spreadsheets.Shortened.MatchString(cell) {
		err = spreadsheets.RoundedBySpreadsheet("barcode", cell)
	}
	if err == nil {
		if earlier := r.Claim(read, "barcode", *product.BarcodeKey); earlier != 0 {
			err = spreadsheets.Repeated("barcode", earlier)
		}
	}
	r.LeaveOut(read, "barcode", err)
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
	cell := read.Cells["barcode"]
	if cell == "" || (product.Barcode != nil && (cell == *product.Barcode || (len(cell) <= len(*product.Barcode) && spreadsheets.DamagedInto(*product.Barcode, cell)))) {
		return change
	}
	return input.To(cell)
}
