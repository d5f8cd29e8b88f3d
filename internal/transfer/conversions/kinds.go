package conversions

import (
	"slices"

	"github.com/niaga-api/niaga/internal/transfer/customerfiles"
	"github.com/niaga-api/niaga/internal/transfer/orderfiles"
	"github.com/niaga-api/niaga/internal/transfer/productfiles"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
)

// Kinds are what can be imported. The command, the route and the resolvers find a kind here by its name,
// and expect the mutation <name>Import and the query <name>ImportPreview, each with the argument csv.
var Kinds = []spreadsheets.Kind{productfiles.Kind, customerfiles.Kind, orderfiles.Kind}

// KindNamed finds one of Kinds.
func KindNamed(name string) (spreadsheets.Kind, bool) {
	if place := slices.IndexFunc(Kinds, func(kind spreadsheets.Kind) bool { return kind.Name == name }); place >= 0 {
		return Kinds[place], true
	}
	return spreadsheets.Kind{}, false
}
