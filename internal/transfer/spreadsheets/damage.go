package spreadsheets

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	// asSpreadsheetDate matches a code such as 1-2 or MAR1, and the dates that a spreadsheet makes of them.
	asSpreadsheetDate = regexp.MustCompile(`(?i)^(\d{1,4}([-/]\d{1,4}){1,2}|(\d{1,4}[- /]?)?(jan|feb|mar|apr|ma[yi]|mei|ju[nl]|aug|agu|sep|o[ck]t|nov|de[cs])[a-z]{0,6}([- /]?\d{1,4})?)( 0?0:00(:00)?)?$`)
	// AsSpreadsheetValue matches what a spreadsheet leaves of a code that it took for a number or a date.
	AsSpreadsheetValue = regexp.MustCompile(`^[\d.,]+$|` + asSpreadsheetDate.String())
)

// DamagedInto reports whether a spreadsheet would save the stored text as the cell, as it saves 00123 as 123.
func DamagedInto(stored, cell string) bool {
	if asSpreadsheetDate.MatchString(stored) && asSpreadsheetDate.MatchString(cell) {
		return true
	}
	if isDigits(stored) && isDigits(cell) {
		// A spreadsheet keeps 15 digits of a number, and makes the rest zeros.
		const kept = 15
		stored = strings.TrimLeft(stored, "0")
		return stored == strings.TrimLeft(cell, "0") || (len(stored) > kept && cell == stored[:kept]+strings.Repeat("0", len(stored)-kept))
	}
	was, storedErr := strconv.ParseFloat(stored, 64)
	is, cellErr := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return storedErr == nil && cellErr == nil && was == is
}
