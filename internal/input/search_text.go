package input

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// SymbolsFollow ends the words of a search text.
const SymbolsFollow = "\t"

// SearchText has a line in plain form for each part that a search looks in, and then each symbol that
// those lines leave out, so that a search for "%" alone still means something. Nil parts are skipped.
// It is stored, so a change to it needs an upgrade that derives it again for every row.
func SearchText(parts ...*string) string {
	var lines []string
	var symbols []rune
	for _, part := range parts {
		if part != nil {
			line, leftOut := Plain(*part)
			lines, symbols = append(lines, line), append(symbols, leftOut...)
		}
	}
	slices.Sort(symbols)
	if len(symbols) == 0 {
		return strings.Join(lines, "\n")
	}
	return strings.Join(lines, "\n") + SymbolsFollow + string(slices.Compact(symbols))
}

// Plain returns the words of a text without case, accents or symbols, and the symbols apart.
// It goes character by character, so a piece of a text stays a piece of it.
func Plain(text string) (words string, symbols []rune) {
	var plain []byte
	for _, r := range foldFully(text) {
		before := len(plain)
		if plain = appendPlain(plain, r); len(plain) == before {
			symbols = append(symbols, r)
		}
	}
	// The marks that are left belong to their letters: か must not find が.
	return strings.Join(strings.Fields(string(norm.NFC.Bytes(plain))), " "), symbols
}

func appendPlain(plain []byte, r rune) []byte {
	switch {
	case unicode.IsSpace(r):
		return append(plain, ' ')
	case !counts(r):
		return plain
	case r < utf8.RuneSelf:
		return append(plain, byte(r))
	}
	// This takes accents off their letters, and makes ordinary ones of wide, raised and styled characters, which may be capitals.
	for _, piece := range norm.NFKD.String(Fold(norm.NFKD.String(string(r)))) {
		switch {
		case unicode.IsDigit(piece):
			plain = utf8.AppendRune(plain, plainDigit(piece))
		case plainLetters[piece] != "":
			plain = append(plain, plainLetters[piece]...)
		case counts(piece):
			plain = utf8.AppendRune(plain, piece)
		}
	}
	return plain
}

func counts(r rune) bool {
	if unicode.IsMark(r) {
		return !unicode.In(r, optionalSigns, unicode.Hebrew, unicode.Arabic, unicode.Variation_Selector, unicode.Me)
	}
	return unicode.In(r, unicode.Letter, unicode.Number) && !unicode.Is(optionalSigns, r)
}

// optionalSigns are those that people leave out when they type, as they do the vowel points of Hebrew and Arabic.
// The marks of other scripts, such as Thai, Devanagari and kana, make different words.
var optionalSigns = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x02B9, Hi: 0x02BF, Stride: 1}, // letters that are apostrophes, as in Hawaiʻi
	{Lo: 0x0300, Hi: 0x036F, Stride: 1}, // the accents of Latin, Greek and Cyrillic
	{Lo: 0x0640, Hi: 0x0640, Stride: 1}, // the stroke that stretches an Arabic word
	{Lo: 0x064B, Hi: 0x0655, Stride: 1}, // the vowel points that Arabic shares with other scripts
	{Lo: 0x0670, Hi: 0x0670, Stride: 1},
	{Lo: 0x1AB0, Hi: 0x1AFF, Stride: 1}, // rarer accents
	{Lo: 0x1DC0, Hi: 0x1DFF, Stride: 1},
}}

// plainLetters has those that Unicode does not take apart.
var plainLetters = map[rune]string{
	'æ': "ae", 'œ': "oe", 'ø': "o", 'đ': "d", 'ð': "d", 'ħ': "h", 'ı': "i", 'ł': "l", 'ŧ': "t", 'þ': "th",
}
