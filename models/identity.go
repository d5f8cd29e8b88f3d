package models

// Tenant is one shop. Other tenants' members can reach it, so it holds no business data.
type Tenant struct {
	ID        string `json:"id"`
	Code      string `json:"code"`
	Slug      string `json:"slug"`
	Name      string `json:"name"`
	Currency  string `json:"currency"`
	TimeZone  string `json:"timeZone"`
	Active    bool   `json:"active"`
	TestMode  bool   `json:"testMode"`
	CreatedAt Time   `json:"createdAt" gorm:"autoCreateTime:false"`

	Locale                    string   `json:"locale"`
	Address                   *Address `json:"address,omitzero" gorm:"serializer:json"`
	TaxNumber                 *string  `json:"taxNumber,omitzero"`
	PricesIncludeTax          bool     `json:"pricesIncludeTax,omitzero"`
	MemberDiscountBasisPoints *int     `json:"memberDiscountBasisPoints,omitzero"`
	// BooksClosedThrough is a date, as in 2026-01-31.
	BooksClosedThrough *string `json:"booksClosedThrough,omitzero"`

	Storefront bool `json:"storefront,omitzero"`
	// Origins holds StorefrontOrigins behind a pointer, so that tenants can still be compared with ==.
	Origins         *[]string `json:"storefrontOrigins,omitzero" gorm:"column:storefront_origins;serializer:json"`
	About           *string   `json:"about,omitzero"`
	BrandColor      *string   `json:"brandColor,omitzero"`
	LogoURL         *string   `json:"logoUrl,omitzero"`
	PaymentNote     *string   `json:"paymentNote,omitzero"`
	CheckoutMinutes int       `json:"checkoutMinutes"`
	MailAllOrders   bool      `json:"mailAllOrders,omitzero"`
	// BuyerKey is the secret from which order links and guest keys are made.
	BuyerKey string `json:"-"`
}

// StorefrontOrigins are those of the other sites that may call the storefront API.
func (t *Tenant) StorefrontOrigins() []string {
	if t.Origins == nil {
		return []string{}
	}
	return *t.Origins
}

// User is a person's one account, shared by all their tenants.
type User struct {
	ID           string `json:"id"`
	Email        string `json:"email"`
	PasswordHash string `json:"-"`
	CreatedAt    Time   `json:"-" gorm:"autoCreateTime:false"`
}

// Membership gives a user one role in one tenant.
type Membership struct {
	TenantID  string `json:"-"`
	ID        string `json:"id"`
	UserID    string `json:"-"`
	Role      Role   `json:"role"`
	CreatedAt Time   `json:"createdAt" gorm:"autoCreateTime:false"`

	User   *User   `json:"user" gorm:"-" join:"UserID=ID"`
	Tenant *Tenant `json:"-" gorm:"-" join:"TenantID=ID"`
}

// APIKey is a tenant backend's credential.
type APIKey struct {
	TenantID     string `json:"-"`
	ID           string `json:"id"`
	Key          string `json:"key" gorm:"column:public_key"`
	SealedSecret []byte `json:"-"`
	Name         string `json:"name"`
	Role         Role   `json:"role"`
	CreatedBy    Actor  `json:"createdBy" gorm:"embedded;embeddedPrefix:created_by_"`
	CreatedAt    Time   `json:"createdAt" gorm:"autoCreateTime:false"`
	RevokedAt    *Time  `json:"revokedAt"`
	ReadOnly     bool   `json:"readOnly"`
	LastUsedAt   *Time  `json:"-"`

	RotatedAt          *Time  `json:"rotatedAt"`
	SealedOldSecret    []byte `json:"-"`
	OldSecretExpiresAt *Time  `json:"oldSecretExpiresAt"`
}

// Invitation offers a role in a tenant to whoever holds its token.
type Invitation struct {
	TenantID   string `json:"-"`
	ID         string `json:"id"`
	TokenHash  string `json:"-"`
	Email      string `json:"email"`
	Role       Role   `json:"role"`
	CreatedBy  Actor  `json:"createdBy" gorm:"embedded;embeddedPrefix:created_by_"`
	CreatedAt  Time   `json:"createdAt" gorm:"autoCreateTime:false"`
	ExpiresAt  Time   `json:"expiresAt"`
	AcceptedAt *Time  `json:"acceptedAt"`
	RevokedAt  *Time  `json:"revokedAt"`
}
