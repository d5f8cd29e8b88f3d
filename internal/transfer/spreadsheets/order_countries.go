package spreadsheets

import (
	"cmp"
	"sync"

	"golang.org/x/text/language/display"

	"github.com/niaga-api/niaga/internal/input"
)

// countryCodes has each country under its names in English and Indonesian, and its code of three letters.
var countryCodes = sync.OnceValue(func() map[string]string {
	codes := map[string]string{"unitedstatesofamerica": "US", "greatbritain": "GB"}
	for _, region := range display.Values.Regions() {
		if code, err := input.Country("", region.String()); err == nil {
			for _, name := range []string{region.ISO3(), display.English.Regions().Name(region), display.Indonesian.Regions().Name(region)} {
				codes[keyOfTitle(name)] = code
			}
		}
	}
	delete(codes, "")
	return codes
})

func countryIn(cell string) (string, error) {
	return input.Country("country", cmp.Or(countryCodes()[keyOfTitle(cell)], cell))
}
