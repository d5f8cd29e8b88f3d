package test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// searchedList is a list that takes a search, with the fields in which a search looks.
type searchedList struct{ name, argument, fields string }

var searchedLists = []searchedList{
	{"orders", "filter: {search: $search}", "number externalId trackingNumber customer { name email phone }"},
	{"customers", "search: $search", "name email phone"},
	{"products", "search: $search", "sku name"},
}

func (l searchedList) page(shop *apitest.Shop, search string, window vars, fields string) gjson.Result {
	window["search"] = search
	return shop.Do(`query($search: String, $first: Int, $last: Int, $after: String) {
		list: `+l.name+`(`+l.argument+`, first: $first, last: $last, after: $after) {
			totalCount pageInfo { endCursor hasNextPage } nodes { id `+fields+` } } }`, window).Data("list")
}

// listedRow is the oracle's view of a row.
type listedRow struct {
	id, number string
	// text is what the first release looked in, and plain and symbols are what a search looks in now.
	text, plain, symbols string
}

func newListedRow(node gjson.Result) listedRow {
	row := listedRow{id: node.Get("id").Str, number: node.Get("number").Raw}
	var parts []string
	for _, path := range []string{"sku", "name", "email", "phone", "externalId", "trackingNumber", "customer.name", "customer.email", "customer.phone"} {
		parts = append(parts, node.Get(path).Str)
	}
	typed := node.Get("phone").Str + node.Get("customer.phone").Str
	parts = append(parts, input.Digits(typed))
	if row.text = input.Fold(strings.Join(parts, " ")); row.number != "" {
		row.text += " #" + row.number
	}
	phone := input.ReadPhone(typed, "ID")
	for _, part := range append(parts, row.number, phone.Key(), phone.National()) {
		plain, symbols := input.Plain(part)
		row.plain, row.symbols = row.plain+"\n"+plain, row.symbols+string(symbols)
	}
	return row
}

var (
	lettersAlone = regexp.MustCompile(`^\pP*[\pL\pM]*\pP*$`)
	orderNumber  = regexp.MustCompile(`(?:^| )#(\p{Nd}+)(?: |$)`)
)

// holding follows docs/search.md, without an index.
func holding(rows []listedRow, search string) []listedRow {
	rows = slices.Clone(rows)
	words, symbols := input.Plain(search)
	if words == "" {
		return slices.DeleteFunc(rows, func(row listedRow) bool {
			return slices.ContainsFunc(symbols, func(symbol rune) bool { return !strings.ContainsRune(row.symbols, symbol) })
		})
	}
	for typed := range strings.FieldsSeq(input.WithoutCountryCode(search)) {
		word, _ := input.Plain(typed)
		inOneWord := lettersAlone.MatchString(typed)
		rows = slices.DeleteFunc(rows, func(row listedRow) bool {
			return !strings.Contains(row.plain, word) && (inOneWord || !strings.Contains(strings.ReplaceAll(row.plain, " ", ""), word))
		})
	}
	return rows
}

// expected also shows that nothing which the first release found is lost, unless the search is for an order's number.
func (l searchedList) expected(t *testing.T, rows []listedRow, search string) (ids []string) {
	found, number := holding(rows, search), orderNumber.FindStringSubmatch(search)
	switch {
	case l.name == "orders" && search == "#":
		found = rows
	case l.name == "orders" && number != nil:
		numbered := slices.DeleteFunc(holding(rows, strings.Replace(search, number[0], " ", 1)), func(row listedRow) bool { return row.number != number[1] })
		if found = holding(found, "#"); len(numbered) > 0 {
			found = numbered
		}
		rows = nil
	}
	isFound := map[string]bool{}
	for _, row := range found {
		ids, isFound[row.id] = append(ids, row.id), true
	}
	words := strings.Fields(input.Fold(search))
	for _, row := range rows {
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(row.text, word) }) {
			require.True(t, isFound[row.id], "the first release found %q by %q", row.text, search)
		}
	}
	return ids
}

// readAll lists every row without searching.
func (l searchedList) readAll(shop *apitest.Shop) (rows []listedRow) {
	for window := (vars{"first": 100}); ; {
		page := l.page(shop, "", window, l.fields)
		for _, node := range page.Get("nodes").Array() {
			rows = append(rows, newListedRow(node))
		}
		if !page.Get("pageInfo.hasNextPage").Bool() {
			return rows
		}
		window["after"] = page.Get("pageInfo.endCursor").Str
	}
}

// check compares the first two pages, the last page and the count with a plain search of the rows. It returns the count.
func (l searchedList) check(t *testing.T, shop *apitest.Shop, rows []listedRow, search string) int {
	const size = 7
	want := l.expected(t, rows, search)
	expect := func(window vars, from, to int) gjson.Result {
		page := l.page(shop, search, window, "")
		var got []string
		for _, id := range page.Get("nodes.#.id").Array() {
			got = append(got, id.Str)
		}
		assert.Equal(t, want[max(from, 0):min(to, len(want))], got, "%s %v", l.name, window)
		assert.EqualValues(t, len(want), page.Get("totalCount").Int(), "%s %v", l.name, window)
		return page
	}
	if first := expect(vars{"first": size}, 0, size); len(want) > size {
		expect(vars{"first": size, "after": first.Get("pageInfo.endCursor").Str}, size, 2*size)
		expect(vars{"last": size}, len(want)-size, len(want))
	}
	return len(want)
}

// someSearch takes up to three pieces of a row's words, and sometimes one of another row's.
func someSearch(random *rand.Rand, rows []listedRow) string {
	var pieces []string
	row := rows[random.IntN(len(rows))]
	for range 1 + random.IntN(3) {
		words := strings.Fields(row.text)
		word := []rune(words[random.IntN(len(words))])
		start := random.IntN(len(word)) * random.IntN(2)
		pieces = append(pieces, string(word[start:min(start+1+random.IntN(40), len(word))]))
		if random.IntN(5) == 0 {
			row = rows[random.IntN(len(rows))]
		}
	}
	return strings.Join(pieces, " ")
}

func TestSearchesFindExactlyWhatAPlainSearchFinds(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(11, 3))
	shop := upgradedShopWithManyRows(t, random)
	for _, list := range searchedLists {
		rows := list.readAll(shop)
		for _, search := range []string{
			"zzz", "z", "%", "_", `\`, "100%", "a_b", "STRASSE", "#1", "#12", "#123", "123", "budi santoso", "pelanggan", "pelanggan 123",
			"regular", "regular inv-", "inv-", "inv- budi", "marketplace-invoice-", "marketplace-invoice-001234", "@example.com", "\U0010FFFF\U0010FFFFa",
			"pelanggan-12", "invoice001234", "budi,santoso", "+", "🍵", "a b c d e f g h i j", "inv mar ket pla ace voi ice reg gul lar",
		} {
			list.check(t, shop, rows, search)
		}
		// Seeded rows far outnumber those written through the API, so the latter get searches of their own.
		written := slices.DeleteFunc(slices.Clone(rows), func(row listedRow) bool { return strings.Contains(row.id, "_seeded") })
		found := 0
		for range 15 {
			found += min(1, list.check(t, shop, rows, someSearch(random, rows)))
			found += min(1, list.check(t, shop, rows, someSearch(random, written)))
		}
		require.Greater(t, found, 18, "most searches of %s should find something", list.name)
	}
}

func TestSearchesFindTheRowsOfTheFirstFormat(t *testing.T) {
	t.Parallel()
	stored, installation := restoreFixture(t, "testdata/format-1")
	server := installation.Serve()
	for _, tenant := range stored.Tenants {
		shop := server.Open(tenant)
		for _, list := range searchedLists {
			rows := list.readAll(shop)
			require.NotEmpty(t, rows)
			for _, row := range rows {
				for word := range strings.FieldsSeq(row.text) {
					assert.Positive(t, list.check(t, shop, rows, word), "%s %s", list.name, word)
				}
			}
		}
	}
}
