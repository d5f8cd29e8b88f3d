package spreadsheets

import (
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/niaga-api/niaga/internal/input"
)

// CountriesByName has the English and Indonesian names, as KeyOfTitle leaves them.
var CountriesByName = sync.OnceValue(func() map[string]string {
	codes := map[string]string{"unitedstatesofamerica": "US", "hongkong": "HK"}
	for _, region := range language.Supported.Regions() {
		if code, err := input.Country("", region.String()); err == nil && code == region.String() {
			codes[KeyOfTitle(display.English.Regions().Name(region))] = code
			codes[KeyOfTitle(display.Indonesian.Regions().Name(region))] = code
			codes[strings.ToLower(region.ISO3())] = code
		}
	}
	delete(codes, "")
	return codes
})
