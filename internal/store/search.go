package store

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

const maxSearchWords = 10

var escapeLike = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// Containing returns the pattern of LIKE, with a backslash as its escape, for text that holds the piece.
func Containing(piece string) string { return "%" + escapeLike.Replace(piece) + "%" }

// SearchWord is a word in plain form, or one symbol.
type SearchWord struct {
	text string
	// ignoresSpaces lets "250g" find "250 g", and "kopi-susu" find "Kopi Susu".
	// A word of letters alone does not, or "ida" would find Budi Darma.
	ignoresSpaces bool
}

// In is the condition that a table's search_text holds the word.
func (w SearchWord) In(table string) clause.Expr {
	column := clause.Column{Table: table, Name: "search_text"}
	if w.ignoresSpaces {
		return gorm.Expr(`replace(?, ' ', '') LIKE ? ESCAPE '\'`, column, Containing(w.text))
	}
	return gorm.Expr(`? LIKE ? ESCAPE '\'`, column, Containing(w.text))
}

// CheckSearch returns what was typed, which may be nothing.
func CheckSearch(field string, search *string) (string, error) {
	text, err := input.OptionalLine(field, search, input.MaxName)
	if count := len(strings.Fields(input.OrZero(text))); count > maxSearchWords {
		return "", models.Invalid(field, "has %d words, and the limit is %d", count, maxSearchWords).
			Because("TOO_MANY_WORDS", models.Details{"most": maxSearchWords})
	}
	return input.OrZero(text), err
}

// SearchWords returns what a row must all hold. Symbols count only if there is nothing else.
// The longest words come first, because they are likely to be the rarest.
func SearchWords(search string) (words []SearchWord) {
	for typed := range strings.FieldsSeq(input.WithoutCountryCode(search)) {
		if plain, _ := input.Plain(typed); plain != "" {
			inner := strings.TrimFunc(typed, unicode.IsPunct)
			words = append(words, SearchWord{plain, strings.ContainsFunc(inner, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark) })})
		}
	}
	if len(words) == 0 {
		_, symbols := input.Plain(search)
		for _, symbol := range symbols {
			words = append(words, SearchWord{text: string(symbol)})
		}
	}
	slices.SortFunc(words, func(a, b SearchWord) int { return cmp.Or(len(b.text)-len(a.text), cmp.Compare(a.text, b.text)) })
	words = slices.Compact(words)
	return words[:min(len(words), maxSearchWords)]
}

// Search narrows a query to the rows whose search_text holds every word of the search.
func (k SearchKind) Search(ctx context.Context, query *gorm.DB, field string, search *string) (*gorm.DB, error) {
	text, err := CheckSearch(field, search)
	if err != nil {
		return nil, err
	}
	return k.Holding(ctx, query, SearchWords(text)...)
}

// Holding narrows a query to the rows whose search_text holds every word.
// The index only says which rows to look at, and LIKE decides.
func (k SearchKind) Holding(ctx context.Context, query *gorm.DB, words ...SearchWord) (*gorm.DB, error) {
	for _, word := range words {
		query = query.Where(word.In(""))
	}
	ids, narrowed, err := k.Candidates(ctx, words...)
	if narrowed {
		query = OneOf(query, "id", ids)
	}
	return query, err
}
