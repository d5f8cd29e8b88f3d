package catalog

import (
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// These leave out what only a search needs. A row that is to be updated is loaded whole, through GORM.

// ProductColumns reads products for orders and for answers.
var ProductColumns = store.Columns[models.Product]{
	Table: "products", Names: "id, sku, sku_key, name, price, stock, archived, created_at",
	Fields: func(p *models.Product) []any {
		return []any{&p.ID, &p.SKU, &p.SKUKey, &p.Name, (*int64)(&p.Price), &p.Stock, &p.Archived, (*int64)(&p.CreatedAt)}
	},
}

var customerColumns = store.Columns[models.Customer]{
	Table: "customers", Names: "id, name, email, phone, created_at",
	Fields: func(c *models.Customer) []any {
		return []any{&c.ID, &c.Name, &c.Email, &c.Phone, (*int64)(&c.CreatedAt)}
	},
}
