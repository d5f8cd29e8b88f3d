package erasure

import (
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

// placeholder stands where a value is required, or where its absence would mean something else.
const placeholder = "[erased]"

const (
	// phoneEnding is as much of a number as is the same with and without its country's code.
	phoneEnding = 8
	// shortestPhone is the length of a whole number in a small country.
	shortestPhone = 7
	// shortestWord keeps initials from matching everything.
	shortestWord = 3
	// distinctWord is the size in bytes from which a word seldom stands inside another by chance: six Latin letters, or two Chinese ones.
	distinctWord = 6
)

// person is what has been learnt of someone from the fields that were blanked. It is never stored.
type person struct {
	// ids are the customer's, and those of the customers who were merged into them.
	ids []string
	// orders has the ids of those that are theirs now.
	orders map[string]bool
	// words are those of every name on their orders. phrases are their own whole names, e-mail addresses and streets.
	words, phrases, phoneEndings *set
	// places has the addresses on their orders, by name and street.
	places map[[2]string]bool
	// removed has each text that was blanked, and whether it is enough to tell who is meant.
	removed map[string]bool
	// metadata has each object and list that was blanked.
	metadata *set
}

func newPerson(customer *models.Customer) *person {
	return &person{
		ids: append([]string{customer.ID}, customer.MergedIDs()...), orders: map[string]bool{}, metadata: newSet(),
		words: newSet(), phrases: newSet(), phoneEndings: newSet(), places: map[[2]string]bool{}, removed: map[string]bool{},
	}
}

// wordsOf ends a word at a symbol too, which a search does not.
func wordsOf(text string) []string {
	pieces := strings.FieldsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) })
	plain, _ := input.Plain(strings.Join(pieces, " "))
	return strings.Fields(plain)
}

// phrase has a space at each end, so that it is found only as whole words.
func phrase(text string) string { return " " + strings.Join(wordsOf(text), " ") + " " }

// unescaped undoes the escapes of a URL, behind which "%40" hides an e-mail address. Other text stays as it is.
func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// isNamedIn is for text that may be about anyone. A name of one word is not enough there.
func (p *person) isNamedIn(text string) bool {
	text = unescaped(text)
	return p.phrases.foundIn(phrase(text)) || p.phoneEndings.foundIn(input.Digits(text))
}

// isMentionedIn is for text about their own orders, where the start of a word is enough, as in "ayulestari-1".
func (p *person) isMentionedIn(text string) bool {
	return p.words.foundIn(phrase(unescaped(text))) || p.isNamedIn(text)
}

func (p *person) learnName(name string) {
	if name == placeholder {
		return
	}
	p.removed[name] = true
	words := wordsOf(name)
	for _, word := range words {
		switch {
		case len(word) >= distinctWord:
			p.words.add(word)
		case len(words) == 1 || utf8.RuneCountInString(word) >= shortestWord:
			p.words.add(" " + word)
		}
	}
}

func (p *person) learnPhrase(text string) {
	if text == placeholder {
		return
	}
	p.removed[text] = true
	if len(wordsOf(text)) > 1 {
		p.phrases.add(phrase(text))
	}
}

func (p *person) learnPhone(phone *string) {
	if phone == nil {
		return
	}
	p.removed[*phone] = true
	if digits := input.Digits(*phone); len(digits) >= shortestPhone {
		p.phoneEndings.add(digits[max(0, len(digits)-phoneEnding):])
	}
}

func (p *person) learnContact(contact models.Contact) {
	p.learnName(contact.Name)
	p.learnPhrase(contact.Name)
	p.learnPhone(contact.Phone)
	if contact.Email != nil {
		p.learnPhrase(*contact.Email)
	}
}

func (p *person) blankAddress(field **models.Address) {
	address := *field
	if address == nil {
		return
	}
	p.places[placeOf(address)] = true
	p.learnName(address.Name)
	p.learnPhone(address.Phone)
	p.learnPhrase(address.Line1)
	for _, part := range []*string{address.Line2, address.District, &address.City, address.Province, address.PostalCode} {
		p.blankText(&part)
	}
	*field = nil
}

func placeOf(address *models.Address) [2]string { return [2]string{address.Name, address.Line1} }

// blankText is for free text, which may say anything.
func (p *person) blankText(field **string) {
	if text := *field; text != nil {
		p.removed[*text] = p.removed[*text] || p.isMentionedIn(*text)
	}
	*field = nil
}

func (p *person) blankMetadata(field **models.JSON) {
	if *field != nil {
		// A bare value, or an empty one, may just as well be another field's.
		if text := string(**field); len(text) > len("{}") && (text[0] == '{' || text[0] == '[') {
			p.metadata.add(text)
		}
		p.learnMentions(**field, "")
	}
	*field = nil
}

// learnMentions is for JSON of an unknown shape, and what is kept of it.
// A string that does not mention the person may be a word such as PAID, which other fields have too.
func (p *person) learnMentions(dropped, kept models.JSON) {
	replaceTexts([]byte(dropped), func(text string) bool {
		if p.isMentionedIn(text) && !hasText([]byte(kept), func(other string) bool { return other == text }) {
			p.removed[text] = true
		}
		return false
	})
}

// blankReference is for text that ties the books to another system. It stays unless it mentions the person.
func (p *person) blankReference(field **string, instead *string) {
	if text := *field; text != nil && *text != placeholder && p.isMentionedIn(*text) {
		p.removed[*text], *field = true, instead
	}
}
