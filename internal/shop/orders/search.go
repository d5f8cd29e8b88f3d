package orders

import (
	"context"
	"strconv"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// SearchText is what an order can be found by, besides its customer.
func SearchText(order *models.Order, trackingNumbers ...*string) string {
	own := []*string{new(strconv.Itoa(order.Number)), order.ImportedNumber, order.ExternalID, order.VoucherCode}
	return input.SearchText(append(own, trackingNumbers...)...)
}

// search keeps the orders that a search names, or that have all of its words.
func search(ctx context.Context, query *gorm.DB, typed *string) (*gorm.DB, error) {
	text, err := store.CheckSearch("search", typed)
	if text == "" || text == "#" {
		return query, err
	}
	words := store.SearchWords(text)
	if digits, rest := numberIn(text); digits != "" {
		ids, err := numbered(ctx, digits, store.SearchWords(rest))
		if len(ids) > 0 || err != nil {
			return store.OneOf(query, "id", ids), err
		}
		// Without the sign, a number that no order has would find those that have it within a phone number.
		return holding(ctx, query, append(words, store.SearchWords("#")...))
	}
	payable, err := payableTo(ctx, text)
	if err != nil {
		return nil, err
	}
	if len(payable) == 0 {
		return holding(ctx, query, words)
	}
	others, err := holding(ctx, orderIDs(ctx), words)
	if err != nil {
		return nil, err
	}
	ids, _, err := idsIfFew(others)
	return store.OneOf(query, "id", append(payable, ids...)), err
}

// holding keeps the orders that have every word, in their own text or in their customer's.
func holding(ctx context.Context, query *gorm.DB, words []store.SearchWord) (*gorm.DB, error) {
	ids, narrowed, err := candidates(ctx, words)
	if err != nil {
		return nil, err
	}
	if narrowed {
		return havingEveryWord(ctx, store.OneOf(query, "id", ids), words), nil
	}
	return walk(ctx, query, words)
}

// walk is for words that the index cannot narrow. A page stops once it is full, so it reads customers one by one
// as it passes their orders. A count passes every order, and is several times quicker if it gathers the customers first.
func walk(ctx context.Context, query *gorm.DB, words []store.SearchWord) (*gorm.DB, error) {
	longest := words[0]
	customers, few, err := customersHolding(ctx, longest)
	return query.Scopes(func(query *gorm.DB) *gorm.DB {
		if _, paged := query.Statement.Clauses["LIMIT"]; !paged {
			for _, word := range words {
				query = havingWordOrCustomer(query, word, customerIDs(ctx).Where(word.In("customers")))
			}
			return query
		}
		if few { // this changes no result, and saves reading the other customers
			query = havingWordOrCustomer(query, longest, store.OneOf(customerIDs(ctx), "id", customers))
		}
		return havingEveryWord(ctx, query, words)
	}), err
}

func havingWordOrCustomer(query *gorm.DB, word store.SearchWord, customers *gorm.DB) *gorm.DB {
	return query.Where("(? OR customer_id IN (?))", word.In("orders"), customers)
}

// havingEveryWord reads an order's customer by key, and at most once.
func havingEveryWord(ctx context.Context, query *gorm.DB, words []store.SearchWord) *gorm.DB {
	if len(words) == 0 {
		return query
	}
	var alone []clause.Expression
	withCustomer := customerIDs(ctx).Where("customers.id = orders.customer_id")
	for _, word := range words {
		alone = append(alone, word.In("orders"))
		withCustomer = withCustomer.Where("(? OR ?)", word.In("orders"), word.In("customers"))
	}
	return query.Where("(? OR EXISTS (?))", clause.And(alone...), withCustomer)
}

// candidates returns ids among which is every matching order, unless there would be too many. It takes the words that few
// orders have in their own text. A match either has one of those itself, or belongs to a customer who has them all.
func candidates(ctx context.Context, words []store.SearchWord) (ids []string, narrowed bool, _ error) {
	var rare []store.SearchWord
	for _, word := range words {
		own, few, err := store.OrderText.Candidates(ctx, word)
		if err != nil {
			return nil, false, err
		}
		if few {
			rare, ids = append(rare, word), append(ids, own...)
		}
	}
	if len(rare) == 0 {
		return nil, false, nil
	}
	customers, few, err := customersHolding(ctx, rare...)
	if !few || len(customers) == 0 {
		return ids, few, err
	}
	theirs, few, err := idsIfFew(store.OneOf(orderIDs(ctx), "customer_id", customers))
	return append(ids, theirs...), few, err
}

func orderIDs(ctx context.Context) *gorm.DB {
	return store.Scoped(ctx).Model(&models.Order{}).Select("id")
}

func customerIDs(ctx context.Context) *gorm.DB {
	return store.Scoped(ctx).Model(&models.Customer{}).Select("id")
}

func customersHolding(ctx context.Context, words ...store.SearchWord) (ids []string, few bool, _ error) {
	query, err := store.CustomerText.Holding(ctx, customerIDs(ctx), words...)
	if err != nil {
		return nil, false, err
	}
	return idsIfFew(query)
}

func idsIfFew(query *gorm.DB) (ids []string, few bool, err error) {
	ids, err = store.Values[string](query.Select("id").Limit(store.MaxCandidates + 1))
	return ids, err == nil && len(ids) <= store.MaxCandidates, err
}
