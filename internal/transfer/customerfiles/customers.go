package customerfiles

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

var staffRole = regexp.MustCompile(`administrator|editor|author|contributor|shop_manager`)

// cleanCustomers refuses a row for a bad name, e-mail address or phone number. Any other cell that is bad is left out, with a note.
func cleanCustomers(r *reading, rows []row) []row {
	read := rows[0]
	if role := read.Cells["role"]; staffRole.MatchString(role) && !strings.Contains(role, "customer") {
		r.Note(read.Line, models.Invalid("role", "is one of the site's staff, and is skipped").Because("NOT_A_CUSTOMER", nil))
		return nil
	}
	if !spreadsheets.IsNiagaID(read, "cus") {
		delete(read.Cells, "id")
	}
	cleanContact(r, read)
	cleanExternalID(r, read)
	cleanAddress(r, read)
	switch customer, err := customerIn(read, r.Format.Currency); {
	case err != nil:
		r.Problem(read.Line, err)
	case customer.Email != nil && read.Cells["id"] != "": // twins from the first release share a key, and each has its own spelling
		r.CheckUnique(read, "email", input.Fold(*customer.Email))
	case customer.Email != nil:
		if earlier := r.Claim(read, "person", *customer.EmailKey+"\n"+input.Fold(read.Cells["name"])); earlier != 0 {
			r.Note(read.Line, models.Invalid("", "has the name and the e-mail address of line %d, and is skipped", earlier).Because("CUSTOMER_AGAIN", models.Details{"line": earlier}))
			return nil
		}
		r.CheckUnique(read, "email", *customer.EmailKey)
	case cmp.Or(read.Cells["name"], read.Cells["id"], read.Cells["external_id"]) == "":
		r.Problem(read.Line, models.Invalid("name", "a customer without an e-mail address needs a name").Because("EMPTY", nil))
	}
	return rows
}

func cleanContact(r *reading, read row) {
	for _, name := range []string{"email", "phone"} {
		// Google Contacts puts ::: between several.
		if first, _, _ := strings.Cut(read.Cells[name], ":::"); read.Cells[name] != "" {
			if read.Cells[name] = strings.TrimSpace(first); spreadsheets.IsBlankWord(read.Cells[name]) {
				read.Cells[name] = ""
			}
		}
	}
	// A column such as "Kontak" or "WA" may also hold a name, or yes and no.
	if cell := read.Cells["phone"]; cell != "" && (spreadsheets.IndexDigit(cell) < 0 || strings.Contains(cell, "@")) &&
		(len(read.All["phone"]) > 1 || !r.Columns.Titled("phone", strings.Fields("phone "+firstPhoneTitles)...)) {
		r.LeaveOut(read, "phone", models.Invalid("", "%.40q is not a phone number", cell).Because("NOT_A_PHONE", models.Details{"text": spreadsheets.Quoted(cell)}))
	}
	if read.Cells["phone"] == "" && read.Cells["id"] == "" && input.Digits(read.Cells["address_phone"]) != "" {
		read.Cells["phone"] = read.Cells["address_phone"]
	}
	if phone := read.Cells["phone"]; spreadsheets.Shortened.MatchString(phone) && read.Cells["id"] != "" {
		r.LeaveOut(read, "phone", spreadsheets.RoundedBySpreadsheet("phone", phone))
	}
	r.CheckNotShortened(read, "phone")

	parts := slices.DeleteFunc([]string{read.Cells["first_name"], read.Cells["middle_name"], read.Cells["last_name"]}, spreadsheets.IsBlankWord)
	if name := cmp.Or(read.Cells["name"], strings.Join(parts, " ")); name != "" {
		read.Cells["name"] = name
	} else if !r.Columns.Has("name") && (r.Columns.Has("first_name") || r.Columns.Has("last_name")) {
		// Other systems keep people who gave no name, such as the readers of a newsletter.
		read.Cells["name_if_new"] = cmp.Or(read.Cells["other_name"], read.Cells["email"], read.Cells["phone"])
	} else if !r.Columns.Has("name") || r.Columns.Has("other_name") {
		read.Cells["name_if_new"] = cmp.Or(read.Cells["other_name"], read.Cells["name_if_new"], read.Cells["email"])
	}
	if name := read.Cells["name_if_new"]; name != "" && read.Cells["email"] == "" && read.Cells["name"] == "" {
		read.Cells["name"], read.Cells["name_if_new"] = name, ""
	}
}

func cleanExternalID(r *reading, read row) {
	cell := read.Cells["external_id"]
	if spreadsheets.IsBlankWord(cell) || cell == "0" { // WooCommerce's guests
		delete(read.Cells, "external_id")
		return
	}
	_, err := input.Line("external_id", cell, input.MaxName)
	if spreadsheets.Shortened.MatchString(cell) {
		err = spreadsheets.RoundedBySpreadsheet("external_id", cell)
	} else if earlier := r.Claim(read, "external_id", cell); earlier != 0 {
		err = spreadsheets.Repeated("external_id", earlier)
	}
	r.LeaveOut(read, "external_id", err)
}

// customerIn returns the row as a clean customer, with a stand-in for an empty name.
func customerIn(read row, currency string) (*models.Customer, error) {
	customer := &models.Customer{
		Name: cmp.Or(read.Cells["name"], read.Cells["name_if_new"], "kept"), Email: new(read.Cells["email"]), Phone: new(read.Cells["phone"]),
		ExternalID: new(read.Cells["external_id"]),
	}
	return customer, catalog.CleanCustomer(customer, currency)
}
