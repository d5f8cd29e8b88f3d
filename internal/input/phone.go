package input

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/nyaruka/phonenumbers"

	"github.com/niaga-api/niaga/models"
)

// Phone is a number as it is compared. Its zero value is text without digits.
type Phone struct {
	typed string
	// number is nil if the digits cannot be a whole number.
	number *phonenumbers.PhoneNumber
}

// HomeCountry is where a shop's national numbers are taken to be. It follows from the currency, because that never changes,
// and so no stored key goes stale. An ISO 4217 code starts with its country's, unless countries share it, as with EUR and XOF.
func HomeCountry(currency string) string { return currency[:min(2, len(currency))] }

// ReadPhone reads a number as it would be dialled in a country, which may be unknown.
func ReadPhone(text, country string) Phone {
	phone := Phone{typed: Digits(text)}
	if phone.typed == "" {
		return phone
	}
	// The library gets only the digits, since it would take the letters of "0812 3456 7890 (Ibu)" for keys on a dial.
	if strings.ContainsAny(text[:strings.IndexFunc(text, unicode.IsDigit)], "+＋") {
		phone.number = possibleNumber("+"+phone.typed, country)
		return phone
	}
	phone.number = possibleNumber(phone.typed, country)
	if rest, dialsAbroad := strings.CutPrefix(phone.typed, "00"); dialsAbroad && !phone.isValid() {
		phone.number = possibleNumber("+"+rest, country)
	}
	// Digits with no prefix at all may be a foreign number without its plus sign, as WhatsApp writes them.
	if phone.number != nil && phone.typed == phonenumbers.GetNationalSignificantNumber(phone.number) && !isMobile(phone.number) {
		if foreign := possibleNumber("+"+phone.typed, country); foreign != nil && isMobile(foreign) {
			phone.number = foreign
		}
	}
	return phone
}

// possibleNumber asks only about the length, which seldom changes, while countries open new ranges all the time.
func possibleNumber(digits, country string) *phonenumbers.PhoneNumber {
	number, err := phonenumbers.Parse(digits, country)
	if err != nil || phonenumbers.IsPossibleNumberWithReason(number) != phonenumbers.IS_POSSIBLE {
		return nil
	}
	return number
}

func isMobile(number *phonenumbers.PhoneNumber) bool {
	kind := phonenumbers.GetNumberType(number)
	return kind == phonenumbers.MOBILE || kind == phonenumbers.FIXED_LINE_OR_MOBILE
}

// Key is the digits from the country code on, or those that were typed if they are no whole number.
func (p Phone) Key() string {
	if p.number == nil {
		return p.typed
	}
	return strings.TrimPrefix(phonenumbers.Format(p.number, phonenumbers.E164), "+")
}

// National is the digits that are dialled in the number's own country.
func (p Phone) National() string {
	if p.number == nil {
		return p.typed
	}
	return Digits(phonenumbers.Format(p.number, phonenumbers.NATIONAL))
}

// WithoutCountryCode cuts a text that is a valid international number down to the part that every way of writing it has.
// It returns any other text as it is.
func WithoutCountryCode(text string) string {
	phone := ReadPhone(text, "")
	if strings.ContainsFunc(text, unicode.IsLetter) || !phone.isValid() {
		return text
	}
	prefix, found := strings.CutSuffix(phone.typed, phonenumbers.GetNationalSignificantNumber(phone.number))
	for at := range text {
		if found && Digits(text[:at]) == prefix {
			return text[at:]
		}
	}
	return text
}

// isValid reports whether the number is in a range that its country uses.
func (p Phone) isValid() bool { return p.number != nil && phonenumbers.IsValidNumber(p.number) }

// InternationalPhone returns a number to call, as in +6281311112222. A national number may be of the shop's country or of
// its owner's address. It returns nil if it is valid in neither, or in both, since a guess would reach a stranger.
func InternationalPhone(text *string, shop *models.Tenant, address *models.Address) (found *string) {
	home := cmp.Or(OrZero(shop.Address).Country, HomeCountry(shop.Currency))
	for _, country := range slices.Compact([]string{home, cmp.Or(OrZero(address).Country, home)}) {
		phone := ReadPhone(OrZero(text), country)
		if !phone.isValid() {
			continue
		}
		if found != nil && *found != "+"+phone.Key() {
			return nil
		}
		found = new("+" + phone.Key())
	}
	return found
}
