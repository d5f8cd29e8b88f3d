package customerfiles

import (
	"cmp"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// noCity stands in where a sheet has the whole address in one cell.
const noCity = "-"

var customerAddressFields = strings.Fields(`address_name address_phone address_line1 address_line2 address_district address_city address_province address_postal_code address_country`)

// cleanAddress leaves out an address that has no street, or that cannot be read.
func cleanAddress(r *reading, read row) {
	if read.Cells["address_country"] != "" {
		country, err := input.Country("", read.Cells["address_country"])
		if err != nil {
			country = cmp.Or(spreadsheets.CountriesByName()[spreadsheets.KeyOfTitle(read.Cells["address_country"])], read.Cells["address_country"])
		}
		read.Cells["address_country"] = country
	}
	if spreadsheets.IsBlankWord(read.Cells["address_line1"]) {
		if read.Cells["address_city"] != "" {
			r.LeaveOut(read, "address_city", models.Invalid("", "an address needs a street").Because("ADDRESS_WITHOUT_STREET", nil))
		}
	} else if _, err := input.Address("", addressIn(read, &models.Address{Name: "kept", City: noCity, Country: "ID"})); err != nil {
		r.LeaveOut(read, "address_line1", err)
	} else {
		return
	}
	for _, name := range customerAddressFields {
		delete(read.Cells, name)
	}
}

// addressIn returns a copy of the base with the row's cells that are filled, other than those that a spreadsheet has only damaged.
func addressIn(read row, base *models.Address) *models.Address {
	address := *base
	required := func(field string, present *string) {
		if cell := read.Cells[field]; cell != "" && spreadsheets.Appearance(cell) != spreadsheets.Appearance(*present) && !spreadsheets.DamagedInto(*present, cell) {
			*present = cell
		}
	}
	optional := func(field string, present **string) {
		if cell := read.Cells[field]; cell != "" && !spreadsheets.Shortened.MatchString(cell) {
			*present = new(*cmp.Or(*present, new("")))
			required(field, *present)
		}
	}
	required("address_name", &address.Name)
	optional("address_phone", &address.Phone)
	required("address_line1", &address.Line1)
	optional("address_line2", &address.Line2)
	optional("address_district", &address.District)
	required("address_city", &address.City)
	optional("address_province", &address.Province)
	optional("address_postal_code", &address.PostalCode)
	required("address_country", &address.Country)
	return &address
}

// addressFor keeps the other parts of a customer's address while its street is the same. It returns nil if the row has none.
func addressFor(t *table, read row, customer *models.Customer, tenant *models.Tenant) *models.Address {
	if read.Cells["address_line1"] == "" {
		return nil
	}
	if present := customer.Address; present != nil {
		if merged := addressIn(read, present); merged.Line1 == present.Line1 {
			return merged
		}
	}
	base := &models.Address{Name: customer.Name, City: noCity, Country: input.HomeCountry(tenant.Currency)}
	if tenant.Address != nil {
		base.Country = tenant.Address.Country
	}
	if _, err := input.Country("", base.Country); err != nil && read.Cells["address_country"] == "" { // the euro names no country
		t.LeaveOut(read, "address_line1", models.Invalid("", "the address has no country; give it a column, or set the shop's own address first").Because("ADDRESS_WITHOUT_COUNTRY", nil))
		return nil
	}
	address, err := input.Address("", addressIn(read, base))
	if t.LeaveOut(read, "address_line1", err); err != nil {
		return nil
	}
	return address
}
