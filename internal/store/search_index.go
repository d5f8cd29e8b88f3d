package store

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
)

// SearchKind is a table whose search_text is in the search index.
type SearchKind int16

// These numbers are stored, so they never change. A model gives its own in a tag, as in `search:"1"`.
const (
	OrderText    SearchKind = 1
	CustomerText SearchKind = 2
	ProductText  SearchKind = 3
	ListingText  SearchKind = 4
	VoucherText  SearchKind = 5
)

// Changing one of these needs a migration that rebuilds the index.
const (
	// termStride is the distance between terms, in characters. A word this long always covers the start of one.
	termStride = 3
	termLength = 16
)

// searchTerm is a row of the search index, which docs/search.md describes.
type searchTerm struct {
	TenantID string
	Kind     SearchKind `gorm:"primaryKey"`
	// Term is the text from a third character on, and Lead the two characters before it, the nearer one first.
	Term, Lead string `gorm:"primaryKey"`
	RowID      string `gorm:"primaryKey"`
}

// reindex keeps the search index in step with a row that is being written.
func reindex(ctx context.Context, was, is searched) {
	if was == is {
		return
	}
	old, current := was.terms(), is.terms()
	// Each is deleted by its whole key, because a term alone may be shared by most of a tenant's rows.
	for _, gone := range without(old, current) {
		Delete(ctx, gone)
	}
	Insert(ctx, without(current, old)...)
}

// Index adds the terms of stored rows that have none. They go in the index's own order, which is quicker.
func Index[T any](ctx context.Context, rows []*T) {
	var terms []*searchTerm
	for _, row := range rows {
		terms = append(terms, without(tableFor[T]().searched(reflect.ValueOf(row).Elem()).terms(), nil)...)
	}
	slices.SortFunc(terms, func(a, b *searchTerm) int {
		return cmp.Or(strings.Compare(a.Term, b.Term), strings.Compare(a.Lead, b.Lead), strings.Compare(a.RowID, b.RowID))
	})
	Insert(ctx, terms...)
}

// searched is what the index holds of a row.
type searched struct {
	kind     SearchKind
	id, text string
}

func (t *table) searched(row reflect.Value) searched {
	return searched{t.searchKind, t.id.text(row), t.searchText.text(row)}
}

// terms cuts each line by itself, so that a change to one leaves the terms of the others as they are.
// It leaves out the spaces, since some words are looked for across them.
func (s searched) terms() (terms []searchTerm) {
	lines, _, _ := strings.Cut(s.text, input.SymbolsFollow)
	for line := range strings.SplitSeq(strings.ReplaceAll(lines, " ", ""), "\n") {
		characters := []rune(line)
		for start := termStride - 1; start < len(characters); start += termStride {
			term := searchTerm{
				Kind: s.kind, RowID: s.id,
				Term: string(characters[start:min(start+termLength, len(characters))]),
				Lead: backwards(characters[start-(termStride-1) : start]),
			}
			if !slices.Contains(terms, term) {
				terms = append(terms, term)
			}
		}
	}
	return terms
}

// backwards turns the end of a lead into its start, which an index can compare with a range.
func backwards(characters []rune) string {
	reversed := slices.Clone(characters)
	slices.Reverse(reversed)
	return string(reversed)
}

func without(terms, others []searchTerm) (rest []*searchTerm) {
	for _, term := range terms {
		if !slices.Contains(others, term) {
			rest = append(rest, &term)
		}
	}
	return rest
}
