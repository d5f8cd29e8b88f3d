package models

import (
	"encoding/json"
	"strings"
)

// JSON is the text of one JSON value, as EncodeJSON wrote it.
type JSON string

// MarshalJSON embeds the value instead of quoting it.
func (j JSON) MarshalJSON() ([]byte, error) { return []byte(j), nil }

// UnmarshalJSON keeps the value's text.
func (j *JSON) UnmarshalJSON(text []byte) error {
	*j = JSON(text)
	return nil
}

// encoding/json escapes two line separators whatever it is told. The first pair keeps
// an escaped backslash followed by "u2028" from being mistaken for one of them.
var unescapeSeparators = strings.NewReplacer(`\\`, `\\`, `\u2028`, "\u2028", `\u2029`, "\u2029")

// EncodeJSON is deterministic: it is compact, sorts map keys and leaves non-ASCII text unescaped.
func EncodeJSON(value any) (JSON, error) {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return "", err
	}
	text := strings.TrimSuffix(out.String(), "\n")
	if strings.Contains(text, `\u202`) {
		text = unescapeSeparators.Replace(text)
	}
	return JSON(text), nil
}
