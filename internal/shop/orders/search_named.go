package orders

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// These are the searches that name an order by a whole number, and not by a piece of its text.

// minAccountDigits is fewer than any bank's virtual accounts have.
const minAccountDigits = 6

var numberWord = regexp.MustCompile(`^[#＃]\p{Nd}[\p{Nd}.,]*$`)

// numberIn finds a word such as "#3", and returns its digits and the search without it.
func numberIn(search string) (digits, rest string) {
	words := strings.Fields(search)
	at := slices.IndexFunc(words, numberWord.MatchString)
	if at < 0 {
		return "", search
	}
	digits = input.Digits(words[at])
	return digits, strings.Join(slices.Delete(words, at, at+1), " ")
}

// numbered returns the orders that have the words, and the number as their own or as the one that another system gave them.
func numbered(ctx context.Context, digits string, words []store.SearchWord) (ids []string, _ error) {
	number, _ := strconv.ParseInt(digits, 10, 64) // one that is too large gives the largest, which no order has
	for _, query := range []*gorm.DB{
		orderIDs(ctx).Where("number = ?", number),
		orderIDs(ctx).Where("external_id = ?", "#"+digits),
		store.OneOf(orderIDs(ctx), "imported_number", []string{digits, "#" + digits}),
	} {
		found, err := store.Values[string](havingEveryWord(ctx, query, words))
		if err != nil {
			return nil, err
		}
		ids = append(ids, found...)
	}
	return ids, nil
}

// payableTo returns the orders that were given a virtual account, if the search is its number.
func payableTo(ctx context.Context, search string) ([]string, error) {
	digits := input.Digits(search)
	if len(digits) < minAccountDigits || strings.ContainsFunc(search, unicode.IsLetter) {
		return nil, nil
	}
	requests := store.Scoped(ctx).Model(&models.PaymentRequest{}).Where("va_number = ? AND order_id IS NOT NULL", digits)
	return store.Values[string](requests.Select("order_id").Limit(store.MaxCandidates))
}
