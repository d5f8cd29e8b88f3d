package store

import (
	"context"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/models"
)

// SearchKind is a table whose search_text is in the search index.
type SearchKind int16

// These numbers are stored, so they never change.
const (
	OrderText    SearchKind = 1
	CustomerText SearchKind = 2
	ProductText  SearchKind = 3
)

// Migration 00003 cuts text by the same numbers, so changing one needs a migration that rebuilds the index.
const (
	// termStride is the distance between terms, in characters. A word this long always covers the start of one.
	termStride = 3
	termLength = 16
)

// searchTerm is a row of the search index, which docs/search.md describes.
type searchTerm struct {
	TenantID string
	Kind     SearchKind
	// Term is the text from a third character on, and Lead the two characters before it, the nearer one first.
	Term, Lead string
	RowID      string
}

// IndexForSearch keeps the search index in step with a row that is being written. before is nil for
// a new row, and after for a removed one. It does nothing for a type that is not searched.
func IndexForSearch[T any](ctx context.Context, before, after *T) error {
	was, is := searchedIn(before), searchedIn(after)
	if was == is {
		return nil
	}
	old, current := was.terms(), is.terms()
	// Each is deleted by its whole key, because a term alone may be shared by most of a tenant's rows.
	for _, gone := range without(old, current) {
		query := Scoped(ctx).Where("kind = ? AND term = ? AND lead = ? AND row_id = ?", gone.Kind, gone.Term, gone.Lead, gone.RowID)
		if err := query.Delete(&searchTerm{}).Error; err != nil {
			return err
		}
	}
	added := without(current, old)
	if len(added) == 0 {
		return nil
	}
	return Scoped(ctx).Create(&added).Error
}

// searched is what the index holds of a row.
type searched struct {
	kind     SearchKind
	id, text string
}

func searchedIn[T any](row *T) searched {
	if row == nil {
		return searched{}
	}
	switch row := any(row).(type) {
	case *models.Order:
		return searched{OrderText, row.ID, row.SearchText}
	case *models.Customer:
		return searched{CustomerText, row.ID, row.SearchText}
	case *models.Product:
		return searched{ProductText, row.ID, row.SearchText}
	}
	return searched{}
}

// terms cuts each word by itself, so that a change to one word leaves the terms of the others as they are.
func (s searched) terms() (terms []searchTerm) {
	for word := range strings.SplitSeq(strings.ReplaceAll(s.text, "\n", " "), " ") {
		characters := []rune(word)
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

func without(terms, others []searchTerm) []searchTerm {
	return slices.DeleteFunc(slices.Clone(terms), func(term searchTerm) bool { return slices.Contains(others, term) })
}
