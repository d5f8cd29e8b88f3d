package spreadsheets

import (
	"cmp"
	"context"
	"errors"
	"math"
	"regexp"
	"strconv"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Products are matched by SKU. An empty cell keeps an existing product's value.
var Products = Kind{Name: "products", fields: productFields, clean: cleanProducts, plan: planProducts}

var productFields = []field{
	{name: "sku", titles: "kode kodebarang kodeproduk"},
	{name: "name", titles: "productname nama namabarang namaproduk"},
	{name: "price", titles: "unitprice harga hargajual hargasatuan", form: asMoney},
	{name: "stock", titles: "stok jumlahstok", form: asCount},
	{name: "barcode", titles: "kodebatang"},
	// A plain "weight" is not read, because it may be in kilograms.
	{name: "weight_grams", titles: "beratgram"},
	{name: "compare_at_price", titles: "hargacoret"},
}

var thousandsGroup = regexp.MustCompile(`^0\d\d$`)

func cleanProducts(t *reading, rows []row) []row {
	currency := t.format.Currency
	for _, read := range rows {
		t.checkNotShortened(read, "sku")
		if err := catalog.CleanProduct(&models.Product{SKU: read.cells["sku"], Name: cmp.Or(read.cells["name"], "kept")}); err != nil {
			t.problem(read.line, err)
		} else {
			t.checkUnique(read, "sku", input.Fold(read.cells["sku"]))
		}
		t.checkBarcode(read)
		for _, column := range []string{"price", "compare_at_price"} {
			if cell := read.cells[column]; cell != "" {
				price, err := t.money(cell)
				t.setNumber(read, column, int64(price), Amount(price, currency), err)
			}
		}
		if cell := read.cells["weight_grams"]; cell != "" {
			grams, err := t.count(cell, math.MaxInt32)
			err = cmp.Or(err, catalog.CleanProduct(&models.Product{SKU: "kept", Name: "kept", WeightGrams: new(int(grams))}))
			t.setNumber(read, "weight_grams", grams, strconv.FormatInt(grams, 10), err)
		}
		if cell := read.cells["stock"]; thousandsGroup.MatchString(cell) {
			t.problem(read.line, models.Invalid("stock", "%q looks like the end of a price that was split at its comma; put quotes around the price", cell).
				Because("SPLIT_PRICE", models.Details{"text": quoted(cell)}))
		} else if cell != "" {
			stock, err := t.count(cell, catalog.MaxStock)
			t.setNumber(read, "stock", stock, strconv.FormatInt(stock, 10), err)
		}
	}
	return rows
}

func (t *table) setNumber(read row, column string, value int64, clean string, err error) {
	if refusal, ok := errors.AsType[*models.Error](err); ok {
		t.problem(read.line, refusal.At(column))
	}
	read.cells[column], read.numbers[column] = clean, value
}

// newNumber is no change if the cell is empty, or holds the present value.
func newNumber[N int | models.Money](read row, column string, present *N) (change input.Change[N]) {
	if value, given := read.numbers[column]; given && (present == nil || *present != N(value)) {
		return input.To(N(value))
	}
	return change
}

func planProducts(ctx context.Context, t *table) (steps []step, err error) {
	keys := make([]string, len(t.rows))
	for i, read := range t.rows {
		keys[i] = input.Fold(read.cells["sku"])
	}
	found, err := store.In[models.Product](store.Scoped(ctx), "sku_key", keys)
	if err != nil {
		return nil, err
	}
	holders, err := barcodeHolders(ctx, t.rows)
	existing := map[string]*models.Product{}
	for _, product := range found {
		existing[product.SKUKey] = product
	}
	for i, read := range t.rows {
		switch product, holder := existing[keys[i]], holders[barcodeKey(read)]; {
		case holder != nil && holder.SKUKey != keys[i]:
			t.problem(read.line, models.Invalid("barcode", "the product %q already has this barcode", holder.SKU).
				Because("BARCODE_TAKEN", models.Details{"name": holder.Name}))
		case product == nil:
			steps = append(steps, t.planNewProduct(read)...)
		default:
			steps = append(steps, t.planProductUpdate(read, product)...)
		}
	}
	return steps, err
}

func (t *table) planNewProduct(read row) []step {
	for _, column := range []string{"name", "price"} {
		if read.cells[column] == "" {
			t.problem(read.line, models.Invalid(column, "a new product needs a %s", column).Because("EMPTY", nil))
			return nil
		}
	}
	product := catalog.ProductInput{
		SKU: read.cells["sku"], Name: read.cells["name"], Price: models.Money(read.numbers["price"]), Barcode: new(read.cells["barcode"]),
		WeightGrams: newNumber[int](read, "weight_grams", nil).Value, CompareAtPrice: newNumber[models.Money](read, "compare_at_price", nil).Value,
	}
	// An empty cell is how an export shows stock that is not tracked. With no such column, it starts at 0.
	if cell, hasColumn := read.cells["stock"]; cell != "" || !hasColumn {
		product.Stock = new(int(read.numbers["stock"]))
	}
	return []step{{creates: true, apply: func(ctx context.Context) error {
		_, err := catalog.CreateProduct(ctx, product)
		return err
	}}}
}

func (t *table) planProductUpdate(read row, product *models.Product) []step {
	changes := catalog.ProductChanges{
		Price: newNumber(read, "price", &product.Price), CompareAtPrice: newNumber(read, "compare_at_price", product.CompareAtPrice),
		WeightGrams: newNumber(read, "weight_grams", product.WeightGrams), Barcode: newBarcode(read, product),
	}
	if name := read.cells["name"]; name != "" && appearance(name) != appearance(product.Name) {
		changes.Name = input.To(name)
	}
	delta := 0
	if stock, given := read.numbers["stock"]; given && product.Stock == nil {
		t.problem(read.line, models.Invalid("stock", "this product's stock is not tracked; leave the cell empty").Because("STOCK_NOT_TRACKED", nil))
		return nil
	} else if given {
		delta = int(stock) - *product.Stock
	}
	edits := changes != catalog.ProductChanges{}
	if !edits && delta == 0 {
		return nil
	}
	return []step{{apply: func(ctx context.Context) (err error) {
		if edits {
			_, err = catalog.UpdateProduct(ctx, product.ID, changes)
		}
		if err == nil && delta != 0 {
			_, err = catalog.AdjustStock(ctx, product.ID, delta, new("Counted in an import."))
		}
		return err
	}}}
}
