package xendit

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var bankNames = []string{"bank", "bca", "bjb", "bni", "bnc", "bri", "bsi", "cimb", "mandiri", "permata", "sampoerna"}

// accountName fits a shop's name to a virtual account: plain letters and spaces, at least three letters, and no bank's name.
func accountName(payee string) string {
	letters := strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII && unicode.IsLetter(r):
			return r
		case r == '\'', unicode.IsMark(r):
			return -1
		}
		return ' '
	}, norm.NFD.String(payee))
	words := slices.DeleteFunc(strings.Fields(letters), func(word string) bool { return slices.Contains(bankNames, strings.ToLower(word)) })
	if len(strings.Join(words, "")) < 3 {
		return "Payment"
	}
	return strings.Join(words, " ")
}
