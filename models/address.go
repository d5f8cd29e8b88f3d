package models

// Address is a place to send goods or a bill to.
type Address struct {
	Name       string  `json:"name"`
	Phone      *string `json:"phone"`
	Line1      string  `json:"line1"`
	Line2      *string `json:"line2"`
	District   *string `json:"district"`
	City       string  `json:"city"`
	Province   *string `json:"province"`
	PostalCode *string `json:"postalCode"`
	// Country is an ISO 3166 code of two capitals.
	Country string `json:"country"`
}

// Contact is how to reach the buyer of one order.
type Contact struct {
	Name  string  `json:"name"`
	Email *string `json:"email"`
	Phone *string `json:"phone"`
}
