package erasure

import (
	"bytes"
	"encoding/json"
	"strconv"
)

// redact keeps an answer's shape, ids and amounts, so that a program which retries can still read it.
// It leaves an answer that has only what many people share, such as a city.
func (p *person) redact(answer []byte) []byte {
	tells := false
	redacted := replaceTexts(answer, func(text string) bool {
		telling, removed := p.removed[text]
		tells = tells || telling
		return removed
	})
	if tells {
		return redacted
	}
	return answer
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
