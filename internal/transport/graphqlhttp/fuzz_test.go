package graphqlhttp

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

func loadSchema(t testing.TB) *ast.Schema {
	text, err := os.ReadFile("../../../schema.graphqls")
	require.NoError(t, err)
	return gqlparser.MustLoadSchema(&ast.Source{Input: string(text)})
}

func TestFieldsOnDifferentTypesMayShareANameIfTheyHaveOneShape(t *testing.T) {
	documents := newDocuments(loadSchema(t))
	for selection, valid := range map[string]bool{
		`id ... on Product { id x: name } ... on Listing { id x: title }`:                     true,
		`... on Order { x: customer { y: name } } ... on Product { x: listing { y: title } }`: true,
		`... on Order { x: customer { y: name } } ... on Product { x: listing { y: tags } }`:  false,
		`... on Order { status } ... on Refund { status }`:                                    false,
		`... on Product { x: name } ... on Product { x: sku }`:                                false,
		`x: id ... on Shipment { x: orderId }`:                                                false,
	} {
		problems := documents.read(`{ node(id: "") { ` + selection + ` } }`).problems
		if valid {
			require.Empty(t, problems, selection)
		} else {
			require.Len(t, problems, 1, selection)
			require.Contains(t, problems[0].Message, "conflict", selection)
		}
	}
}

// FuzzOperation checks that a document is valid exactly when gqlparser's own rules say so, and that measuring it never panics.
func FuzzOperation(f *testing.F) {
	for document, variables := range map[string]string{
		`{ a: tenant { id } a: tenant { name } }`:                                                                                         `{}`,
		`{ a: tenant { x: id } ...f } fragment f on Query { a: tenant { x: name } }`:                                                      `null`,
		`{ orders(filter: {status: [PAID], search: "a"}) { totalCount } orders(filter: {search: "a", status: [PAID]}) { nodes { id } } }`: `{}`,
		`{ orders(first: 1) { totalCount } ... { orders(first: 2) { totalCount } } }`:                                                     `{}`,
		`query($f: OrderFilter, $n: Int = 3) { orders(filter: $f, first: $n) { nodes { ... on Order { items { id } } } } }`:               `{"f": {"status": "PAID", "search": "a b"}}`,
		`query($b: Boolean!) { tenant @skip(if: $b) { id } __typename @include(if: true) }`:                                               `{"b": true}`,
		`mutation($m: JSON, $i: [OrderItemInput!]!) { orderCreate(input: {items: $i, metadata: [$m, {a: 1e3}]}) { id } }`:                 `{"m": [[]], "i": {"quantity": 1}}`,
		`subscription { orderChanged { ...a } } fragment a on Order { id ...a }`:                                                          `{}`,
		`{ node(id: "a") { ... on Product { x: sku } ... on Customer { x: name } } }`:                                                     `{}`,
		`{ node(id: "a") { ... on Product { x: sku } ... on Order { x: number } } }`:                                                      `{}`,
		`{ node(id: "a") { x: id ... on Product { x: id } ... on Customer { x: name } } }`:                                                `{}`,
		`{ node(id: "a") { ... on Product { x: sku } ... on Customer { x: name } ... on Product { x: name } } }`:                          `{}`,
		`{ node(id: "a") { ... on Order { x: items { y: sku } } ... on Listing { x: variants { y: name } } } }`:                           `{}`,
		`{ node(id: "a") { ... on Order { x: items { y: sku } } ... on Listing { x: variants { y: price } } } }`:                          `{}`,
	} {
		f.Add(document, variables)
	}
	schema := loadSchema(f)
	handler := &Handler{documents: newDocuments(schema)}
	f.Fuzz(func(t *testing.T, document, variables string) {
		if len(document) > 1000 || !json.Valid([]byte(variables)) {
			return
		}
		read := handler.documents.read(document)
		reference, problems := gqlparser.LoadQueryWithRules(schema, document, nil)
		if read.problems == nil || read.problems[0].Code == models.CodeValidationFailed || read.problems[0].Code == models.CodeParseFailed {
			require.Equal(t, problems == nil && len(reference.Operations) > 0, read.problems == nil, "%v %v", problems, read.problems)
		}
		ctx := requests.With(t.Context(), &requests.State{Memory: &requests.Memory{}})
		if _, operation, problems := handler.prepare(ctx, &parameters{Query: document, Variables: []byte(variables)}, &effort{}); problems == nil {
			require.Positive(t, operation.Cost)
			require.LessOrEqual(t, operation.Cost, ceiling)
		}
	})
}
