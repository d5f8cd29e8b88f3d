package orderfiles

import (
	"cmp"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/transfer/pastorders"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// notGiven stands for a part of an address that Niaga needs and a file lacks.
const notGiven = "-"

// nameOf reads a name that is in one column or in two.
func (o *sheetOrder) nameOf(prefix string) string {
	return cmp.Or(o.text(prefix+"name"), strings.TrimSpace(o.text(prefix+"first_name")+" "+o.text(prefix+"last_name")))
}

// unmasked is empty for what a marketplace has hidden, as in "0812****89". That would make one customer of many.
func unmasked(text string) string {
	if strings.Contains(text, "*") {
		return ""
	}
	return text
}

func (o *sheetOrder) setBuyer(record *pastorders.Record, homeCountry string) {
	recipient := o.nameOf("shipping_")
	name := cmp.Or(unmasked(o.nameOf("customer_")), unmasked(o.nameOf("billing_")), unmasked(recipient))
	email, phone := unmasked(o.text("customer_email", "billing_email")), unmasked(o.text("customer_phone", "billing_phone"))
	if phone == "" && strings.EqualFold(name, recipient) { // the phone of whom a gift goes to is not the buyer's
		phone = unmasked(o.text("shipping_phone"))
	}
	if _, err := input.Email("", email); err != nil && email != "" {
		o.remark(models.Invalid("customer_email", "is not an e-mail address, so it is kept only in the order's metadata").Because("EMAIL_LEFT_OUT", nil))
		record.Details["email"], email = email, ""
	}
	if input.Digits(phone) == "" {
		phone = ""
	}
	if name = cmp.Or(name, email, phone); name != "" {
		record.Buyer = &models.Contact{Name: name, Email: &email, Phone: &phone}
	}
	record.ShippingAddress, record.BillingAddress = o.address(record, "shipping_", name, homeCountry), o.address(record, "billing_", name, homeCountry)
}

// address is nil if the order has none, or none whose country can be told.
func (o *sheetOrder) address(record *pastorders.Record, prefix, buyer, homeCountry string) *models.Address {
	part := func(name string) string { return strings.Join(strings.Fields(o.text(prefix+name)), " ") }
	if part("line1")+part("city") == "" {
		return nil
	}
	country, err := input.Country("", cmp.Or(spreadsheets.CountriesByName()[spreadsheets.KeyOfTitle(part("country"))], part("country"), homeCountry))
	if err != nil {
		o.remark(models.Invalid(prefix+"country", "the address has no country that Niaga knows, so it is kept only in the order's metadata").Because("ADDRESS_LEFT_OUT", nil))
		parts := []string{o.nameOf(prefix), part("line1"), part("line2"), part("district"), part("city"), part("province"), part("postal_code"), part("country")}
		record.Details[strings.TrimSuffix(prefix, "_")+"Address"] = strings.Join(slices.DeleteFunc(parts, func(text string) bool { return text == "" }), ", ")
		return nil
	}
	street := []rune(part("line1"))
	fits := min(len(street), input.MaxName)
	return &models.Address{
		Name: cmp.Or(o.nameOf(prefix), buyer, notGiven), Phone: new(part("phone")),
		Line1: cmp.Or(string(street[:fits]), notGiven), Line2: new(string(street[fits:]) + " " + part("line2")), District: new(part("district")),
		City: cmp.Or(part("city"), notGiven), Province: new(part("province")), PostalCode: new(part("postal_code")), Country: country,
	}
}
