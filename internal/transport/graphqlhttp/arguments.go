package graphqlhttp

import (
	"encoding/json"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
)

const (
	// maxArgumentBytes bounds arguments as gqlgen reads them: a variable afresh in each place that uses it.
	// A value counts as its text plus valueOverhead.
	maxArgumentBytes = 4 << 20
	valueOverhead    = 32

	searchWordCost = 50
	// maxSearchCost is that of the longest search. A longer one is left for its resolver to refuse by name.
	maxSearchCost = 10 * searchWordCost
)

// measureLiteral is given the name of the argument or input field that holds the value.
func (m *meter) measureLiteral(name string, value *ast.Value) size {
	if value.Kind == ast.Variable {
		key := [2]string{name, value.Raw}
		if _, measured := m.variableSizes[key]; !measured {
			m.variableSizes[key] = measureValue(name, m.variables[value.Raw])
		}
		return m.variableSizes[key]
	}
	total := measureValue(name, value.Raw)
	for _, child := range value.Children {
		total = total.plus(m.measureLiteral(child.Name, child.Value))
	}
	return total
}

func measureValue(name string, value any) size {
	total := size{argumentBytes: valueOverhead + len(name)}
	switch value := value.(type) {
	case string:
		if total.argumentBytes += len(value); name == "search" {
			total.cost = searchCost(value)
		}
	case json.Number:
		total.argumentBytes += len(value)
	case []string: // gqlparser makes a single value into a list of its own type
		total = total.plus(measureValue("", value[0]))
	case []map[string]any:
		total = total.plus(measureValue("", value[0]))
	case []any:
		for _, element := range value {
			total = total.plus(measureValue("", element))
		}
	case map[string]any:
		for member, element := range value {
			total = total.plus(measureValue(member, element))
		}
	}
	return total
}

func searchCost(search string) (cost int) {
	for range strings.FieldsSeq(search) {
		if cost += searchWordCost; cost == maxSearchCost {
			break
		}
	}
	return cost
}
