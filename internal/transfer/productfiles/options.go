package productfiles

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// optionFields are the name and the value of each of a listing's options.
var optionFields = [][2]string{{"option1_name", "option1_value"}, {"option2_name", "option2_value"}, {"option3_name", "option3_value"}}

const (
	// anyValue is for a variant that leaves an option open, as WooCommerce allows.
	anyValue = "Any"
	// unnamedOption is for a file that gives values and no name for them.
	unnamedOption = "Variant"
)

var (
	// namedValue is BigCommerce's "Name=Size|Value=M", and displayType the [S] of its older "[S]Size=M".
	namedValue  = regexp.MustCompile(`Name=([^|]*)\|Value=([^|]*?)(?::#[^|]*?|\[#[^|]*?\])?(?:\||Type=|$)`)
	displayType = regexp.MustCompile(`^\[[A-Z]+\]`)
)

type optionChoice struct{ name, value string }

func hasOptionValue(read row) bool { return len(optionValuesOf(read)) > 0 }

// optionValuesOf leaves out the empty ones.
func optionValuesOf(read row) (values []string) {
	for _, option := range optionFields {
		if value := read.Cells[option[1]]; value != "" {
			values = append(values, value)
		}
	}
	return values
}

// choicesInList reads "size=S,color=Red".
func choicesInList(list string) (choices []optionChoice) {
	for pair := range strings.SplitSeq(list, ",") {
		if name, value, ok := strings.Cut(pair, "="); ok {
			choices = append(choices, optionChoice{displayType.ReplaceAllString(strings.TrimSpace(name), ""), strings.TrimSpace(value)})
		}
	}
	return choices
}

type listedVariant struct {
	sku     string
	choices []optionChoice
}

// listedVariants reads Magento's "sku=A,size=S|sku=B,size=M".
func listedVariants(head row) (variants []listedVariant) {
	for entry := range strings.SplitSeq(head.Cells["variants"], "|") {
		if len(variants) > listings.MaxVariants { // enough to refuse the listing
			break
		}
		choices := choicesInList(entry)
		if place := slices.IndexFunc(choices, func(choice optionChoice) bool { return choice.name == "sku" }); place >= 0 {
			sku := choices[place].value
			variants = append(variants, listedVariant{sku, slices.Delete(choices, place, place+1)})
		}
	}
	return variants
}

// choicesOf finds a variant's options wherever its file keeps them.
func (f family) choicesOf(read row, listed []listedVariant) (choices []optionChoice) {
	if place := slices.IndexFunc(listed, func(variant listedVariant) bool { return strings.EqualFold(variant.sku, read.Cells["sku"]) }); place >= 0 {
		return listed[place].choices
	}
	for _, pair := range namedValue.FindAllStringSubmatch(read.Cells["options"], -1) {
		choices = append(choices, optionChoice{pair[1], pair[2]})
	}
	if roleOf(read) == roleVariant && displayType.MatchString(read.Cells["name"]) {
		choices, read.Cells["name"] = choicesInList(read.Cells["name"]), ""
	}
	if choices != nil || (roleOf(read) == roleProduct && len(f.variants) == 1) { // such a product's attributes are not choices
		return choices
	}
	for i, option := range optionFields {
		if value := read.Cells[option[1]]; value != "" && (len(f.variants) > 1 || !spreadsheets.NoOption.MatchString(value) || spreadsheets.IsNiagaID(read, "prd")) {
			name := cmp.Or(read.Cells[option[0]], f.first(option[0]).Cells[option[0]], strings.TrimSuffix(fmt.Sprint(unnamedOption, " ", i+1), " 1"))
			choices = append(choices, optionChoice{name, value})
		}
	}
	return choices
}

// options returns the names of the options, and gives each variant one value for each. Those past the third are joined to it.
func options(r *reading, f family) (names []string, values [][]string) {
	listed, chosen := listedVariants(f.head), make([]map[string]string, len(f.variants))
	for i, read := range f.variants {
		nameOptionsByTitle(r, read)
		chosen[i] = map[string]string{}
		for _, choice := range f.choicesOf(read, listed) {
			name := cmp.Or(spreadsheets.Fitted(choice.name, listings.MaxLabel), unnamedOption)
			if !slices.ContainsFunc(names, func(known string) bool { return input.Fold(known) == input.Fold(name) }) && len(names) < maxOptionsJoined {
				names = append(names, name)
			}
			chosen[i][input.Fold(name)] = strings.TrimSpace(chosen[i][input.Fold(name)] + " " + choice.value)
		}
	}
	values = make([][]string, len(f.variants))
	taken := map[string]bool{}
	for i := range f.variants {
		for _, name := range names {
			values[i] = append(values[i], cmp.Or(spreadsheets.Fitted(chosen[i][input.Fold(name)], listings.MaxLabel), anyValue))
		}
		values[i] = distinct(r, f.variants[i], asThreeOptions(values[i]), taken)
	}
	return asThreeOptions(names), values
}

// nameOptionsByTitle calls an option "Size" if its values are in a column with that title.
func nameOptionsByTitle(r *reading, read row) {
	for _, option := range optionFields {
		if column := r.Columns.Feeding(option[1]); column != nil && read.Cells[option[0]] == "" && sizeOrColour.MatchString(column.Key) {
			read.Cells[option[0]] = column.Title
		}
	}
}

// maxOptionsJoined is more than any shop's product has.
const maxOptionsJoined = 10

func asThreeOptions(labels []string) []string {
	if last := len(optionFields) - 1; len(labels) > len(optionFields) {
		return append(labels[:last:last], spreadsheets.Fitted(strings.Join(labels[last:], " / "), listings.MaxLabel))
	}
	return labels
}

// distinct numbers the last value of a variant that a buyer could not tell from an earlier one.
func distinct(r *reading, read row, values []string, taken map[string]bool) []string {
	if len(values) == 0 {
		return nil
	}
	key := func() string { return input.Fold(strings.Join(values, "\n")) }
	if last := len(values) - 1; taken[key()] {
		r.Note(read.Line, models.Invalid(optionFields[last][1], "is that of an earlier variant, so a number is added").Because("VARIANT_NUMBERED", nil))
		for number, stem := 2, spreadsheets.Fitted(values[last], listings.MaxLabel-len(" (250)")); taken[key()]; number++ {
			values[last] = fmt.Sprintf("%s (%d)", stem, number)
		}
	}
	taken[key()] = true
	return values
}
