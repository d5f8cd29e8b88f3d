package models

// Product is something that a tenant sells.
type Product struct {
	TenantID string `json:"-"`
	ID       string `json:"id"`
	SKU      string `json:"sku"`
	Name     string `json:"name"`
	Price    Money  `json:"price"`
	// Stock is nil when it is not tracked. Otherwise it equals the sum of the product's movements.
	Stock     *int `json:"stock"`
	Archived  bool `json:"archived"`
	CreatedAt Time `json:"createdAt" gorm:"autoCreateTime:false"`
	UpdatedAt Time `json:"updatedAt" gorm:"autoUpdateTime:false"`

	CompareAtPrice   *Money  `json:"compareAtPrice,omitzero"`
	Barcode          *string `json:"barcode,omitzero"`
	WeightGrams      *int    `json:"weightGrams,omitzero"`
	RequiresShipping bool    `json:"requiresShipping"`
	TaxRateID        *string `json:"taxRateId,omitzero"`
	Metadata         *JSON   `json:"metadata,omitzero"`
	ListingID        *string `json:"listingId,omitzero"`
	// Choices holds OptionValues behind a pointer, so that products can still be compared with ==.
	Choices *[]string `json:"optionValues,omitzero" gorm:"column:option_values;serializer:json"`

	// The keys and SearchText are case-folded here, because databases fold case differently.
	SKUKey     string  `json:"-" gorm:"column:sku_key"`
	BarcodeKey *string `json:"-"`
	SearchText string  `json:"-" search:"3"`
}

// OptionValues has the product's value for each option of its listing.
func (p *Product) OptionValues() []string {
	if p.Choices == nil {
		return []string{}
	}
	return *p.Choices
}

// StockReason is why stock moved.
type StockReason string

// The reasons that the schema's StockReason describes.
const (
	StockOpening      StockReason = "OPENING"
	StockOrder        StockReason = "ORDER"
	StockCancellation StockReason = "CANCELLATION"
	StockReturn       StockReason = "RETURN"
	StockAdjustment   StockReason = "ADJUSTMENT"
)

// StockMovement is one line of a product's append-only stock ledger.
type StockMovement struct {
	TenantID  string      `json:"-"`
	ID        string      `json:"id"`
	ProductID string      `json:"-"`
	Delta     int         `json:"delta"`
	Reason    StockReason `json:"reason"`
	Note      *string     `json:"note"`
	OrderID   *string     `json:"-"`
	CreatedAt Time        `json:"createdAt" gorm:"autoCreateTime:false"`

	Order *Order `json:"-" gorm:"-" join:"OrderID=ID"`
}

// Customer is someone who buys from a tenant. Customers do not log in.
type Customer struct {
	TenantID  string  `json:"-"`
	ID        string  `json:"id"`
	Name      string  `json:"name"`
	Email     *string `json:"email"`
	Phone     *string `json:"phone"`
	CreatedAt Time    `json:"createdAt" gorm:"autoCreateTime:false"`
	UpdatedAt Time    `json:"updatedAt" gorm:"autoUpdateTime:false"`

	ExternalID *string  `json:"externalId,omitzero"`
	Address    *Address `json:"address,omitzero" gorm:"serializer:json"`
	Metadata   *JSON    `json:"metadata,omitzero"`
	// Merged holds MergedIDs behind a pointer, so that customers can still be compared with ==.
	Merged   *[]string `json:"mergedIds,omitzero" gorm:"column:merged_ids;serializer:json"`
	ErasedAt *Time     `json:"erasedAt,omitzero"`

	// The forms in which the e-mail, the phone number and search words are matched.
	EmailKey   *string `json:"-"`
	PhoneKey   *string `json:"-"`
	SearchText string  `json:"-" search:"2"`
}

// MergedIDs are those of the customers who were merged into this one.
func (c *Customer) MergedIDs() []string {
	if c.Merged == nil {
		return []string{}
	}
	return *c.Merged
}

// Project is a named group of a tenant's work, such as a campaign or a branch.
type Project struct {
	TenantID  string `json:"-"`
	ID        string `json:"id"`
	Name      string `json:"name"`
	NameKey   string `json:"-"`
	Archived  bool   `json:"archived"`
	CreatedAt Time   `json:"createdAt" gorm:"autoCreateTime:false"`
}
