package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/models"
)

type product struct{}

func (root) Product() graph.ProductResolver { return product{} }

func (query) Product(ctx context.Context, id, sku, barcode *string) (*models.Product, error) {
	if err := exactlyOne(id, "sku or barcode", sku, barcode); err != nil {
		return nil, err
	}
	if id != nil {
		return catalog.Product(ctx, *id)
	}
	if barcode != nil {
		return catalog.ProductByBarcode(ctx, *barcode)
	}
	return catalog.ProductBySKU(ctx, *sku)
}

func (query) Products(
	ctx context.Context, first *int, after *string, last *int, before, search *string, archived *bool, updatedSince *models.Time,
) (*graph.ProductConnection, error) {
	return catalog.Products(ctx, search, archived, updatedSince, pageRequest(ctx, first, after, last, before))
}

func (product) StockMovements(ctx context.Context, parent *models.Product, first *int, after *string, last *int, before *string) (*graph.StockMovementConnection, error) {
	return catalog.StockMovements(ctx, parent.ID, pageRequest(ctx, first, after, last, before))
}

func (mutation) ProductCreate(ctx context.Context, in catalog.ProductInput) (*models.Product, error) {
	return catalog.CreateProduct(ctx, in)
}

func (mutation) ProductUpdate(ctx context.Context, id string, in graph.ProductUpdateInput) (*models.Product, error) {
	return catalog.UpdateProduct(ctx, id, catalog.ProductChanges{
		SKU: change(in.Sku), Name: change(in.Name), Price: change(in.Price), Archived: change(in.Archived),
		CompareAtPrice: change(in.CompareAtPrice), Barcode: change(in.Barcode), WeightGrams: change(in.WeightGrams),
		RequiresShipping: change(in.RequiresShipping), TaxRateID: change(in.TaxRateID), Metadata: change(in.Metadata),
	})
}

func (mutation) StockAdjust(ctx context.Context, productID string, delta int, note *string) (*models.Product, error) {
	return catalog.AdjustStock(ctx, productID, delta, note)
}
