package input

import "github.com/niaga-api/niaga/models"

const (
	maxMetadataBytes = 16 << 10
	// maxMetadataDepth keeps events readable: jq stops at 256 levels, and PHP at 512.
	maxMetadataDepth = 64
)

// Metadata checks a caller's own JSON, which may be nil.
func Metadata(field string, value *models.JSON) error {
	if value == nil {
		return nil
	}
	if len(*value) > maxMetadataBytes {
		return models.Invalid(field, "has %d bytes, and the limit is %d", len(*value), maxMetadataBytes)
	}
	if depth := MeasureJSON(*value).Depth; depth > maxMetadataDepth {
		return models.Invalid(field, "is nested %d deep, and the limit is %d", depth, maxMetadataDepth)
	}
	return nil
}

// JSONShape is the size of a JSON value. Depth counts lists and objects, so a number's is 0.
type JSONShape struct{ Values, Depth, LongestList int }

// MeasureJSON measures valid JSON without decoding it, which can take thirty times the text's memory.
func MeasureJSON[Text ~string | ~[]byte](text Text) JSONShape {
	shape := JSONShape{Values: 1}
	var members []int // so far, in each open list or object
	var previous byte
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c <= ' ' {
			continue
		}
		closes := c == ']' || c == '}'
		if !closes && (previous == '[' || previous == '{' || previous == ',') {
			shape.Values++
			members[len(members)-1]++
		}
		switch previous = c; {
		case c == '"':
			for i++; text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case c == '[' || c == '{':
			members = append(members, 0)
			shape.Depth = max(shape.Depth, len(members))
		case closes:
			if c == ']' {
				shape.LongestList = max(shape.LongestList, members[len(members)-1])
			}
			members = members[:len(members)-1]
		}
	}
	return shape
}
