package productfiles

import (
	"cmp"
	"context"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// plannedProduct is what becomes of one row: exactly one of existing and fresh is set.
type plannedProduct struct {
	read     row
	existing *models.Product
	fresh    *catalog.ProductInput
	// step is nil for a row that changes nothing.
	step *spreadsheets.Step
}

// knownProducts are those that a batch names.
type knownProducts struct{ byID, bySKU, byBarcode map[string]*models.Product }

func findProducts(ctx context.Context, rows []row) (known knownProducts, err error) {
	var ids, skus []string
	for _, read := range rows {
		if skus = append(skus, input.Fold(read.Cells["sku"])); read.Cells["id"] != "" {
			ids = append(ids, read.Cells["id"])
		}
	}
	byID, idErr := store.In[models.Product](store.Scoped(ctx), "id", ids)
	bySKU, skuErr := store.In[models.Product](store.Scoped(ctx), "sku_key", skus)
	known.byID = indexBy(byID, func(product *models.Product) string { return product.ID })
	known.bySKU = indexBy(bySKU, func(product *models.Product) string { return product.SKUKey })
	known.byBarcode, err = barcodeHolders(ctx, rows)
	return known, cmp.Or(idErr, skuErr, err)
}

func indexBy[T any](found []*T, key func(*T) string) map[string]*T {
	index := map[string]*T{}
	for _, item := range found {
		index[key(item)] = item
	}
	return index
}

// match goes by id where a spreadsheet has damaged the SKU. A row that was copied and given a new SKU is a new product, as it always was.
func (k knownProducts) match(read row) *models.Product {
	sku := read.Cells["sku"]
	if product := k.byID[read.Cells["id"]]; product != nil && (sku == "" || spreadsheets.DamagedInto(product.SKU, sku)) {
		return product
	}
	return k.bySKU[input.Fold(sku)]
}

func planProducts(ctx context.Context, t *table) (steps []spreadsheets.Step, err error) {
	known, err := findProducts(ctx, t.Rows)
	if err != nil {
		return nil, err
	}
	groups, lines := make([][]*plannedProduct, len(t.Groups)), map[string]int{}
	for i, group := range t.Groups {
		for _, read := range group {
			planned := &plannedProduct{read: read, existing: known.match(read)}
			key := input.Fold(read.Cells["sku"])
			if planned.existing != nil {
				key = planned.existing.SKUKey
			} else if read.Cells["name"] == "" {
				read.Cells["name"] = variantName(group[0].Cells["listing_title"], optionValuesOf(read))
			}
			if earlier := lines[key]; earlier != 0 && key != "" {
				t.Problem(read.Line, spreadsheets.Repeated("sku", earlier))
			} else if lines[key] = read.Line; planProduct(t, planned, known) {
				groups[i] = append(groups[i], planned)
			}
		}
	}
	if err := planListings(ctx, t, groups); err != nil {
		return nil, err
	}
	for _, group := range groups {
		for _, planned := range group {
			if planned.step != nil {
				steps = append(steps, *planned.step)
			}
		}
	}
	return steps, nil
}

// planProduct reports whether the row has no problem.
func planProduct(t *table, p *plannedProduct, known knownProducts) bool {
	if holder := known.byBarcode[barcodeKey(p.read)]; holder != nil && (p.existing == nil || holder.ID != p.existing.ID) {
		t.LeaveOut(p.read, "barcode", models.Invalid("barcode", "the product %q already has this barcode", holder.SKU).
			Because("BARCODE_TAKEN", models.Details{"name": holder.Name}))
	}
	if p.existing != nil {
		return planProductUpdate(t, p)
	}
	if original := known.byID[p.read.Cells["id"]]; original != nil {
		t.Note(p.read.Line, models.Invalid("sku", "is not that of the product with this id, %q, so the row is a new product", original.SKU).
			Because("SKU_CHANGED", models.Details{"sku": original.SKU}))
	}
	return planNewProduct(t, p)
}

func planNewProduct(t *table, p *plannedProduct) bool {
	read := p.read
	for _, column := range []string{"sku", "name", "price"} {
		if read.Cells[column] == "" {
			t.Problem(read.Line, models.Invalid(column, "a new product needs a %s", column).Because("EMPTY", nil))
			return false
		}
	}
	p.fresh = &catalog.ProductInput{
		SKU: read.Cells["sku"], Name: read.Cells["name"], Price: models.Money(read.Numbers["price"]), Barcode: new(read.Cells["barcode"]),
		WeightGrams: newNumber[int](read, "weight_grams", nil).Value, CompareAtPrice: newNumber[models.Money](read, "compare_at_price", nil).Value,
		RequiresShipping: new(read.Cells["requires_shipping"] != "false"),
	}
	// An empty cell is how an export shows stock that is not tracked. With no such column, it starts at 0.
	switch cell, hasColumn := read.Cells["stock"]; {
	case cell != "":
		p.fresh.Stock = new(int(read.Numbers["stock"]))
	case read.Cells["track_stock"] == "true" || (read.Cells["track_stock"] == "" && !hasColumn):
		p.fresh.Stock = new(0)
		t.Note(read.Line, models.Invalid("stock", "the file gives no count, so this new product starts at 0").Because("STOCK_STARTS_AT_ZERO", nil))
	}
	p.step = &spreadsheets.Step{Creates: true, Apply: func(ctx context.Context) error {
		_, err := catalog.CreateProduct(ctx, *p.fresh)
		return err
	}}
	return true
}

// newNumber is no change if the cell is empty, or holds the present value.
func newNumber[N int | models.Money](read row, column string, present *N) (change input.Change[N]) {
	if value, given := read.Numbers[column]; given && (present == nil || *present != N(value)) {
		return input.To(N(value))
	}
	return change
}

func newFlag(cell string, present bool) (change input.Change[bool]) {
	if cell != "" && (cell == "true") != present {
		return input.To(!present)
	}
	return change
}

func planProductUpdate(t *table, p *plannedProduct) bool {
	read, product := p.read, p.existing
	changes := catalog.ProductChanges{
		Price: newNumber(read, "price", &product.Price), CompareAtPrice: newNumber(read, "compare_at_price", product.CompareAtPrice),
		WeightGrams: newNumber(read, "weight_grams", product.WeightGrams), Barcode: newBarcode(read, product),
		RequiresShipping: newFlag(read.Cells["requires_shipping"], product.RequiresShipping),
	}
	if name := read.Cells["name"]; !spreadsheets.DamagedInto(product.Name, name) || read.Cells["id"] == "" {
		changes.Name = spreadsheets.NewText(name, &product.Name)
	}
	delta := 0
	// A count that is still the exported one was not typed by anyone, and sales may have outdated it.
	if stock, given := read.Numbers["stock"]; given && read.Cells["stock"] != read.Cells["stock_at_export"] {
		if product.Stock == nil {
			t.Problem(read.Line, models.Invalid("stock", "this product's stock is not tracked; leave the cell empty").Because("STOCK_NOT_TRACKED", nil))
			return false
		}
		if delta = int(stock) - *product.Stock; delta != 0 {
			t.Note(read.Line, models.Invalid("stock", "replaces the present count of %d with %d; to keep present counts, map the column to opening_stock", *product.Stock, stock).
				Because("STOCK_REPLACED", models.Details{"stock": *product.Stock, "counted": stock}))
		}
	}
	if edits := (changes != catalog.ProductChanges{}); edits || delta != 0 {
		p.step = &spreadsheets.Step{Apply: func(ctx context.Context) (err error) {
			if edits {
				_, err = catalog.UpdateProduct(ctx, product.ID, changes)
			}
			if err == nil && delta != 0 {
				_, err = catalog.AdjustStock(ctx, product.ID, delta, new("Counted in an import."))
			}
			return err
		}}
	}
	return true
}
