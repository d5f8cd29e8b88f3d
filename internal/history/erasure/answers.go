package erasure

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// redact keeps an answer's shape, ids and amounts, so that a program which retries can still read it.
// It leaves an answer that has only what many people share, such as a city.
func (p *person) redact(answer []byte) []byte {
	if !hasText(answer, p.isToldBy) {
		return answer
	}
	return replaceTexts(p.withoutMetadata(answer), func(text string) bool {
		_, removed := p.removed[text]
		return removed || p.isInternationalPhone(text)
	})
}

func (p *person) isToldBy(text string) bool {
	return p.removed[text] || p.orders[text] || slices.Contains(p.ids, text) || p.isInternationalPhone(text)
}

// isInternationalPhone is for a field that is derived for each answer, and so was never blanked.
func (p *person) isInternationalPhone(text string) bool {
	return strings.HasPrefix(text, "+") && p.phoneEndings.foundIn(text)
}

// withoutMetadata puts null for each whole value, because its names and numbers can be as personal as its strings.
func (p *person) withoutMetadata(answer []byte) []byte {
	var result []byte
	rest := string(answer)
	for {
		before, after, found := strings.Cut(rest, `":`)
		if result = append(result, before...); !found {
			return result
		}
		result, rest = append(result, `":`...), after
		if length := p.metadata.startOf(rest); length > 0 {
			result, rest = append(result, "null"...), rest[length:]
		}
	}
}

// hasText reports whether one of the strings in compact JSON passes a test.
func hasText(document []byte, test func(text string) bool) (found bool) {
	replaceTexts(document, func(text string) bool {
		found = found || test(text)
		return false
	})
	return found
}

// replaceTexts puts the placeholder for some of the strings in compact JSON, and changes no other byte.
// It goes through a day's answers while the shop's writes wait, for which a decoder is too slow.
func replaceTexts(document []byte, replaces func(text string) bool) []byte {
	var result []byte
	copied := 0
	for start := 0; start < len(document); start++ {
		if document[start] != '"' {
			continue
		}
		end := endOfString(document, start)
		isName := end < len(document) && document[end] == ':'
		if !isName && replaces(unquote(document[start:end])) {
			result, copied = strconv.AppendQuote(append(result, document[copied:start]...), placeholder), end
		}
		start = end - 1
	}
	if result == nil {
		return document
	}
	return append(result, document[copied:]...)
}

// endOfString returns the place after the closing quote.
func endOfString(document []byte, start int) int {
	for i := start + 1; i < len(document); i++ {
		switch document[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(document)
}

func unquote(quoted []byte) (text string) {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return string(bytes.Trim(quoted, `"`))
	}
	_ = json.Unmarshal(quoted, &text) // the store has only valid JSON
	return text
}
