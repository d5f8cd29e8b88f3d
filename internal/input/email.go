package input

import (
	"net/mail"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/text/width"

	"github.com/niaga-api/niaga/models"
)

const maxEmail = 254

// Email returns a bare address such as ayu@example.com, in the case in which it was typed.
func Email(field, text string) (string, error) {
	text, err := Line(field, text, maxEmail)
	if err != nil {
		return "", err
	}
	if parsed, err := mail.ParseAddress(text); err != nil || parsed.Address != text {
		return "", models.Invalid(field, "is not an e-mail address such as name@example.com").Because("NOT_AN_EMAIL", nil)
	}
	return text, nil
}

// EmailKey is the same for an address in any case, Unicode composition or width, and with its domain in Punycode or not.
// Dots and plus signs count, because only the domain's owner knows whether they do.
func EmailKey(address string) string {
	address = foldFully(width.Fold.String(address))
	name, domain, found := strings.Cut(address, "@")
	mapped, err := idna.Lookup.ToUnicode(domain)
	if !found || err != nil || utf8.RuneCountInString(mapped) > maxEmail {
		return address
	}
	return name + "@" + Fold(mapped)
}
