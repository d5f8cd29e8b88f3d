package spreadsheets

import "strings"

func IndexDigit(text string) int {
	return strings.IndexFunc(text, func(r rune) bool { return '0' <= r && r <= '9' })
}

func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

func IsLetter(c byte) bool { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') }

// CutWhile splits text before the first byte that fails the test.
func CutWhile(text string, test func(byte) bool) (run, rest string) {
	end := 0
	for end < len(text) && test(text[end]) {
		end++
	}
	return text[:end], text[end:]
}

// InBrackets returns the UTC of "Created (UTC)".
func InBrackets(title string) string {
	_, rest, _ := strings.Cut(title, "(")
	return strings.Trim(rest, " )")
}
