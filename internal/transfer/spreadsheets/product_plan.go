package spreadsheets

import (
	"cmp"
	"context"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// plannedProduct is what becomes of one row: exactly one of existing and fresh is set.
type plannedProduct struct {
	read     row
	existing *models.Product
	fresh    *catalog.ProductInput
	// step is nil for a row that changes nothing.
	step *step
}

// knownProducts are those that a batch names.
type knownProducts struct{ byID, bySKU, byBarcode map[string]*models.Product }

func findProducts(ctx context.Context, rows []row) (known knownProducts, err error) {
	var ids, skus []string
	for _, read := range rows {
		if skus = append(skus, input.Fold(read.cells["sku"])); read.cells["id"] != "" {
			ids = append(ids, read.cells["id"])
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
	sku := read.cells["sku"]
	if product := k.byID[read.cells["id"]]; product != nil && (sku == "" || damagedInto(product.SKU, sku)) {
		return product
	}
	return k.bySKU[input.Fold(sku)]
}

func planProducts(ctx context.Context, t *table) (steps []step, err error) {
	known, err := findProducts(ctx, t.rows)
	if err != nil {
		return nil, err
	}
	groups, lines := make([][]*plannedProduct, len(t.groups)), map[string]int{}
	for i, group := range t.groups {
		for _, read := range group {
			planned := &plannedProduct{read: read, existing: known.match(read)}
			key := input.Fold(read.cells["sku"])
			if planned.existing != nil {
				key = planned.existing.SKUKey
			}
			if earlier := lines[key]; earlier != 0 && key != "" {
				t.problem(read.line, repeated("sku", earlier))
			} else if lines[key] = read.line; t.planProduct(planned, known) {
				groups[i] = append(groups[i], planned)
			}
		}
	}
	if err := t.planListings(ctx, groups); err != nil {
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
func (t *table) planProduct(p *plannedProduct, known knownProducts) bool {
	if holder := known.byBarcode[barcodeKey(p.read)]; holder != nil && (p.existing == nil || holder.ID != p.existing.ID) {
		t.leaveOut(p.read, "barcode", models.Invalid("barcode", "the product %q already has this barcode", holder.SKU).
			Because("BARCODE_TAKEN", models.Details{"name": holder.Name}))
	}
	if p.existing != nil {
		return t.planProductUpdate(p)
	}
	if original := known.byID[p.read.cells["id"]]; original != nil {
		t.note(p.read.line, models.Invalid("sku", "is not that of the product with this id, %q, so the row is a new product", original.SKU).
			Because("SKU_CHANGED", models.Details{"sku": original.SKU}))
	}
	return t.planNewProduct(p)
}

func (t *table) planNewProduct(p *plannedProduct) bool {
	read := p.read
	for _, column := range []string{"sku", "name", "price"} {
		if read.cells[column] == "" {
			t.problem(read.line, models.Invalid(column, "a new product needs a %s", column).Because("EMPTY", nil))
			return false
		}
	}
	p.fresh = &catalog.ProductInput{
		SKU: read.cells["sku"], Name: read.cells["name"], Price: models.Money(read.numbers["price"]), Barcode: new(read.cells["barcode"]),
		WeightGrams: newNumber[int](read, "weight_grams", nil).Value, CompareAtPrice: newNumber[models.Money](read, "compare_at_price", nil).Value,
		RequiresShipping: new(read.cells["requires_shipping"] != "false"),
	}
	// An empty cell is how an export shows stock that is not tracked. With no such column, it starts at 0.
	switch cell, hasColumn := read.cells["stock"]; {
	case cell != "":
		p.fresh.Stock = new(int(read.numbers["stock"]))
	case read.cells["track_stock"] == "true" || (read.cells["track_stock"] == "" && !hasColumn):
		p.fresh.Stock = new(0)
		t.note(read.line, models.Invalid("stock", "the file gives no count, so this new product starts at 0").Because("STOCK_STARTS_AT_ZERO", nil))
	}
	p.step = &step{creates: true, apply: func(ctx context.Context) error {
		_, err := catalog.CreateProduct(ctx, *p.fresh)
		return err
	}}
	return true
}

// newNumber is no change if the cell is empty, or holds the present value.
func newNumber[N int | models.Money](read row, column string, present *N) (change input.Change[N]) {
	if value, given := read.numbers[column]; given && (present == nil || *present != N(value)) {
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

func (t *table) planProductUpdate(p *plannedProduct) bool {
	read, product := p.read, p.existing
	changes := catalog.ProductChanges{
		Price: newNumber(read, "price", &product.Price), CompareAtPrice: newNumber(read, "compare_at_price", product.CompareAtPrice),
		WeightGrams: newNumber(read, "weight_grams", product.WeightGrams), Barcode: newBarcode(read, product),
		RequiresShipping: newFlag(read.cells["requires_shipping"], product.RequiresShipping),
	}
	if name := read.cells["name"]; !damagedInto(product.Name, name) || read.cells["id"] == "" {
		changes.Name = newText(name, &product.Name)
	}
	delta := 0
	// A count that is still the exported one was not typed by anyone, and sales may have outdated it.
	if stock, given := read.numbers["stock"]; given && read.cells["stock"] != read.cells["stock_at_export"] {
		if product.Stock == nil {
			t.problem(read.line, models.Invalid("stock", "this product's stock is not tracked; leave the cell empty").Because("STOCK_NOT_TRACKED", nil))
			return false
		}
		if delta = int(stock) - *product.Stock; delta != 0 {
			t.note(read.line, models.Invalid("stock", "replaces the present count of %d with %d; to keep present counts, map the column to opening_stock", *product.Stock, stock).
				Because("STOCK_REPLACED", models.Details{"stock": *product.Stock, "counted": stock}))
		}
	}
	if edits := (changes != catalog.ProductChanges{}); edits || delta != 0 {
		p.step = &step{apply: func(ctx context.Context) (err error) {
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
