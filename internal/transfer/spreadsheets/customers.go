package spreadsheets

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/models"
)

var staffRole = regexp.MustCompile(`administrator|editor|author|contributor|shop_manager`)

// cleanCustomers refuses a row for a bad name, e-mail address or phone number. Any other cell that is bad is left out, with a note.
func cleanCustomers(r *reading, rows []row) []row {
	read := rows[0]
	if role := read.cells["role"]; staffRole.MatchString(role) && !strings.Contains(role, "customer") {
		r.note(read.line, models.Invalid("role", "is one of the site's staff, and is skipped").Because("NOT_A_CUSTOMER", nil))
		return nil
	}
	if !isNiagaID(read, "cus") {
		delete(read.cells, "id")
	}
	r.cleanContact(read)
	r.cleanExternalID(read)
	r.cleanAddress(read)
	switch customer, err := customerIn(read, r.format.Currency); {
	case err != nil:
		r.problem(read.line, err)
	case customer.Email != nil && read.cells["id"] != "": // twins from the first release share a key, and each has its own spelling
		r.checkUnique(read, "email", input.Fold(*customer.Email))
	case customer.Email != nil:
		if earlier := r.claim(read, "person", *customer.EmailKey+"\n"+input.Fold(read.cells["name"])); earlier != 0 {
			r.note(read.line, models.Invalid("", "has the name and the e-mail address of line %d, and is skipped", earlier).Because("CUSTOMER_AGAIN", models.Details{"line": earlier}))
			return nil
		}
		r.checkUnique(read, "email", *customer.EmailKey)
	case cmp.Or(read.cells["name"], read.cells["id"], read.cells["external_id"]) == "":
		r.problem(read.line, models.Invalid("name", "a customer without an e-mail address needs a name").Because("EMPTY", nil))
	}
	return rows
}

func (r *reading) cleanContact(read row) {
	for _, name := range []string{"email", "phone"} {
		// Google Contacts puts ::: between several.
		if first, _, _ := strings.Cut(read.cells[name], ":::"); read.cells[name] != "" {
			if read.cells[name] = strings.TrimSpace(first); isBlankWord(read.cells[name]) {
				read.cells[name] = ""
			}
		}
	}
	// A column such as "Kontak" or "WA" may also hold a name, or yes and no.
	if cell := read.cells["phone"]; cell != "" && (indexDigit(cell) < 0 || strings.Contains(cell, "@")) &&
		(len(read.all["phone"]) > 1 || !r.columns.titled("phone", strings.Fields("phone "+firstPhoneTitles)...)) {
		r.leaveOut(read, "phone", models.Invalid("", "%.40q is not a phone number", cell).Because("NOT_A_PHONE", models.Details{"text": quoted(cell)}))
	}
	if read.cells["phone"] == "" && read.cells["id"] == "" && input.Digits(read.cells["address_phone"]) != "" {
		read.cells["phone"] = read.cells["address_phone"]
	}
	if phone := read.cells["phone"]; shortened.MatchString(phone) && read.cells["id"] != "" {
		r.leaveOut(read, "phone", roundedBySpreadsheet("phone", phone))
	}
	r.checkNotShortened(read, "phone")

	parts := slices.DeleteFunc([]string{read.cells["first_name"], read.cells["middle_name"], read.cells["last_name"]}, isBlankWord)
	if name := cmp.Or(read.cells["name"], strings.Join(parts, " ")); name != "" {
		read.cells["name"] = name
	} else if !r.columns.has("name") && (r.columns.has("first_name") || r.columns.has("last_name")) {
		// Other systems keep people who gave no name, such as the readers of a newsletter.
		read.cells["name_if_new"] = cmp.Or(read.cells["other_name"], read.cells["email"], read.cells["phone"])
	} else if !r.columns.has("name") || r.columns.has("other_name") {
		read.cells["name_if_new"] = cmp.Or(read.cells["other_name"], read.cells["name_if_new"], read.cells["email"])
	}
	if name := read.cells["name_if_new"]; name != "" && read.cells["email"] == "" && read.cells["name"] == "" {
		read.cells["name"], read.cells["name_if_new"] = name, ""
	}
}

func (r *reading) cleanExternalID(read row) {
	cell := read.cells["external_id"]
	if isBlankWord(cell) || cell == "0" { // WooCommerce's guests
		delete(read.cells, "external_id")
		return
	}
	_, err := input.Line("external_id", cell, input.MaxName)
	if shortened.MatchString(cell) {
		err = roundedBySpreadsheet("external_id", cell)
	} else if earlier := r.claim(read, "external_id", cell); earlier != 0 {
		err = repeated("external_id", earlier)
	}
	r.leaveOut(read, "external_id", err)
}

// customerIn returns the row as a clean customer, with a stand-in for an empty name.
func customerIn(read row, currency string) (*models.Customer, error) {
	customer := &models.Customer{
		Name: cmp.Or(read.cells["name"], read.cells["name_if_new"], "kept"), Email: new(read.cells["email"]), Phone: new(read.cells["phone"]),
		ExternalID: new(read.cells["external_id"]),
	}
	return customer, catalog.CleanCustomer(customer, currency)
}
