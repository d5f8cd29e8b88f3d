package store

import (
	"context"
	"slices"
	"strings"
	"unicode"
)

const (
	// MaxCandidates is the most rows that a search reads by key for a word. With more matches
	// than this, walking the list in its order usually fills a page sooner.
	MaxCandidates = 2000
	// fewCandidates take less time to read than another look-up would.
	fewCandidates = 50
)

// selectCandidates has a range for each of the three places at which a word can meet a term.
var selectCandidates = MustSQL(`
	SELECT row_id FROM search_terms WHERE tenant_id = $1 AND kind = $2 AND term BETWEEN $4 AND $5 AND lead BETWEEN $6 AND $7
	UNION ALL
	SELECT row_id FROM search_terms WHERE tenant_id = $1 AND kind = $2 AND term BETWEEN $8 AND $9 AND lead BETWEEN $10 AND $11
	UNION ALL
	SELECT row_id FROM search_terms WHERE tenant_id = $1 AND kind = $2 AND term BETWEEN $12 AND $13 AND lead BETWEEN $14 AND $15
	LIMIT $3`)

// highestEnding sorts after whatever can follow a prefix in a term.
var highestEnding = strings.Repeat(string(unicode.MaxRune), termLength)

// Candidates returns at most MaxCandidates ids, among which is every row that holds all the words. An id may repeat.
// narrowed is false if every word is too short or too common for that.
func (k SearchKind) Candidates(ctx context.Context, words ...SearchWord) (ids []string, narrowed bool, _ error) {
	for _, piece := range pieces(words) {
		found, err := k.lookUp(ctx, piece, MaxCandidates+1)
		if err != nil {
			return nil, false, err
		}
		if len(found) > MaxCandidates {
			continue
		}
		if narrowed {
			found = inBoth(found, ids)
		}
		ids, narrowed = found, true
		if len(ids) <= fewCandidates {
			break
		}
	}
	return ids, narrowed, nil
}

func inBoth(ids, others []string) []string {
	slices.Sort(others)
	return slices.DeleteFunc(ids, func(id string) bool {
		_, found := slices.BinarySearch(others, id)
		return !found
	})
}

// pieces cuts words to the length of a term, and leaves out those that are too short to look up. Any piece of a
// long word may be the rare one: an e-mail address differs from others at its start, and an invoice number at its end.
func pieces(words []SearchWord) (all [][]rune) {
	for _, word := range words {
		characters := []rune(word.text)
		if len(characters) < termStride {
			continue
		}
		for start := 0; start < len(characters); start += termLength {
			end := min(start+termLength, len(characters))
			all = append(all, characters[max(0, end-termLength):end])
		}
	}
	return all
}

func (k SearchKind) lookUp(ctx context.Context, piece []rune, limit int) (ids []string, err error) {
	args := []any{k, limit}
	for start := range termStride {
		term, lead := string(piece[start:]), backwards(piece[:start])
		args = append(args, term, term+highestEnding, lead, lead+highestEnding)
	}
	err = selectCandidates.Each(ctx, func(row Row) error {
		ids = append(ids, "")
		return row.Scan(&ids[len(ids)-1])
	}, args...)
	return ids, err
}
