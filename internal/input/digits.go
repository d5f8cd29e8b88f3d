package input

import (
	"strings"
	"unicode"
)

// Digits returns the digits of a text, in any script, as 0 to 9.
func Digits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return plainDigit(r)
		}
		return -1
	}, text)
}

// plainDigit relies on Unicode having each script's digits in one run from zero to nine.
func plainDigit(digit rune) rune {
	first := digit
	for unicode.IsDigit(first - 1) {
		first--
	}
	return '0' + (digit-first)%10
}
