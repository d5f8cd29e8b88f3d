package store

import (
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
func SearchWords(field string, search *string) ([]string, error) {
	text, err := input.OptionalLine(field, search, input.MaxName)
	if text == nil {
		return nil, err
	}
	words := strings.Fields(input.Fold(*text))
	if len(words) > maxSearchWords {
		return nil, models.Invalid(field, "has %d words, and the limit is %d", len(words), maxSearchWords)
	}
	return words, nil
}

// Containing returns the argument of SearchCondition for text that holds the word.
func Containing(word string) string { return "%" + escapeLike.Replace(word) + "%" }

// Search narrows a query to the rows whose search_text holds every word of the search.
func Search(query *gorm.DB, field string, search *string) (*gorm.DB, error) {
	words, err := SearchWords(field, search)
	for _, word := range words {
		query = query.Where(SearchCondition, Containing(word))
	}
	return query, err
}
