package input

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// shapeByTokens reads the value that starts with the decoder's next token.
func shapeByTokens(decoder *json.Decoder) JSONShape {
	shape := JSONShape{Values: 1}
	token, _ := decoder.Token()
	opening, nested := token.(json.Delim)
	if !nested {
		return shape
	}
	for length := 1; decoder.More(); length++ {
		if opening == '{' {
			_, _ = decoder.Token() // the member's name
		} else {
			shape.LongestList = max(shape.LongestList, length)
		}
		inner := shapeByTokens(decoder)
		shape = JSONShape{shape.Values + inner.Values, max(shape.Depth, inner.Depth), max(shape.LongestList, inner.LongestList)}
	}
	_, _ = decoder.Token()
	shape.Depth++
	return shape
}

func FuzzMeasureJSON(f *testing.F) {
	for _, seed := range []string{`1`, `[]`, ` [ [ ] , { } ] `, `{"a":[1,"],[",null],"b\\":{"c":"\"{"}}`, `[[1,2,3],[[-1e3]]]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if json.Valid([]byte(text)) {
			decoder := json.NewDecoder(strings.NewReader(text))
			decoder.UseNumber()
			require.Equal(t, shapeByTokens(decoder), MeasureJSON(text))
		}
	})
}
