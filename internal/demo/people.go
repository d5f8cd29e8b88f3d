package demo

import (
	"fmt"
	"strings"

	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/models"
)

var (
	givenNames  = []string{"Ayu", "Bagus", "Citra", "Dimas", "Eka", "Fajar", "Gita", "Hendra", "Intan", "Joko", "Kartika", "Lestari"}
	familyNames = []string{"Wijaya", "Santoso", "Siregar", "Pratama", "Halim", "Nasution", "Kusuma"}

	towns = []town{
		{"Tebet", "Jakarta Selatan", "DKI Jakarta", "12810"},
		{"Coblong", "Bandung", "Jawa Barat", "40132"},
		{"Gubeng", "Surabaya", "Jawa Timur", "60281"},
		{"Denpasar Timur", "Denpasar", "Bali", "80237"},
	}
)

type town struct{ district, city, province, postalCode string }

// address has a street and a phone number that are made up.
func (t town) address(name string, number int) *models.Address {
	return &models.Address{
		Name: name, Phone: new(fmt.Sprintf("0800-0000-%04d", number)), Line1: fmt.Sprintf("Jl. Contoh No. %d", number),
		District: &t.district, City: t.city, Province: &t.province, PostalCode: &t.postalCode, Country: "ID",
	}
}

func person(name string) *catalog.CustomerInput {
	return &catalog.CustomerInput{Name: name, Email: new(strings.ToLower(strings.ReplaceAll(name, " ", ".")) + "@example.com")}
}

// resident is a customer with a saved address. The family name decides the town.
func resident(given, family int) *catalog.CustomerInput {
	customer, number := person(givenNames[given]+" "+familyNames[family]), 1+given*len(familyNames)+family
	customer.Address = towns[family%len(towns)].address(customer.Name, number)
	customer.Phone, customer.ExternalID = customer.Address.Phone, new(fmt.Sprintf("PLG-%03d", number))
	return customer
}
