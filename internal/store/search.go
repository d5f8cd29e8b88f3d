package store

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

const maxSearchWords = 10

var escapeLike = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// SearchCondition matches a row's search_text against a pattern from Containing.
const SearchCondition = `search_text LIKE ? ESCAPE '\'`

// SearchWords splits a search into case-folded words, all of which a row must match.
// The longest come first, because they are likely to be the rarest.
func SearchWords(field string, search *string) ([]string, error) {
	text, err := input.OptionalLine(field, search, input.MaxName)
	if text == nil {
		return nil, err
	}
	words := strings.Fields(input.Fold(*text))
	if len(words) > maxSearchWords {
		return nil, models.Invalid(field, "has %d words, and the limit is %d", len(words), maxSearchWords).
			Because("TOO_MANY_WORDS", models.Details{"most": maxSearchWords})
	}
	slices.SortFunc(words, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return slices.Compact(words), nil
}

// Containing returns the argument of SearchCondition for text that holds the word.
func Containing(word string) string { return "%" + escapeLike.Replace(word) + "%" }

// Search narrows a query to the rows whose search_text holds every word of the search.
func (k SearchKind) Search(ctx context.Context, query *gorm.DB, field string, search *string) (*gorm.DB, error) {
	words, err := SearchWords(field, search)
	if err != nil {
		return nil, err
	}
	return k.Holding(ctx, query, words...)
}

// Holding narrows a query to the rows whose search_text holds every word.
// The index only says which rows to look at, and LIKE decides.
func (k SearchKind) Holding(ctx context.Context, query *gorm.DB, words ...string) (*gorm.DB, error) {
	for _, word := range words {
		query = query.Where(SearchCondition, Containing(word))
	}
	ids, narrowed, err := k.Candidates(ctx, MaxCandidates, words...)
	if narrowed {
		query = OneOf(query, "id", ids)
	}
	return query, err
}
