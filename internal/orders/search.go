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

func searchText(order *models.Order) string {
	return input.SearchText(new("#"+strconv.Itoa(order.Number)), order.ExternalID, order.TrackingNumber)
}

// search keeps the orders that have every word, in their own text or in their customer's.
func search(ctx context.Context, query *gorm.DB, text *string) (*gorm.DB, error) {
	words, err := store.SearchWords("search", text)
	if len(words) == 0 {
		return query, err
	}
	query = havingEveryWord(ctx, query, words)
	ids, narrowed, err := candidates(ctx, words)
	if err != nil {
		return nil, err
	}
	if narrowed {
		return store.WithKeys(query, "id", ids), nil
	}
	return skipOtherCustomers(ctx, query, words[0])
}

// havingEveryWord decides what matches. It reads an order's customer by key, and at most once.
func havingEveryWord(ctx context.Context, query *gorm.DB, words []string) *gorm.DB {
	var alone []clause.Expression
	withCustomer := customerIDs(ctx).Where("customers.id = orders.customer_id")
	for _, word := range words {
		pattern := store.Containing(word)
		alone = append(alone, gorm.Expr(store.SearchCondition, pattern))
		withCustomer = withCustomer.Where("(orders."+store.SearchCondition+" OR customers."+store.SearchCondition+")", pattern, pattern)
	}
	return query.Where("(? OR EXISTS (?))", clause.And(alone...), withCustomer)
}

// candidates returns ids among which is every matching order, unless there would be too many. It takes the words that few
// orders have in their own text. A match either has one of those itself, or belongs to a customer who has them all.
func candidates(ctx context.Context, words []string) (ids []string, narrowed bool, _ error) {
	var rare []string
	for _, word := range words {
		own, few, err := store.OrderText.Candidates(ctx, store.MaxCandidates-len(ids), word)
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
	theirs, few, err := idsIfFew(store.WithKeys(store.Scoped(ctx).Model(&models.Order{}), "customer_id", customers).Order("customer_id"))
	return append(ids, theirs...), few, err
}

// skipOtherCustomers changes no result. When few customers have the word, it spares
// a walk through the list from reading the customer of each order that it passes.
func skipOtherCustomers(ctx context.Context, query *gorm.DB, word string) (*gorm.DB, error) {
	customers, few, err := customersHolding(ctx, word)
	if !few {
		return query, err
	}
	return query.Where("("+store.SearchCondition+" OR customer_id IN (?))", store.Containing(word), store.WithKeys(customerIDs(ctx), "id", customers)), nil
}

func customerIDs(ctx context.Context) *gorm.DB {
	return store.Scoped(ctx).Model(&models.Customer{}).Select("id")
}

func customersHolding(ctx context.Context, words ...string) (ids []string, few bool, _ error) {
	query, err := store.CustomerText.Holding(ctx, customerIDs(ctx), words...)
	if err != nil {
		return nil, false, err
	}
	return idsIfFew(query)
}

func idsIfFew(query *gorm.DB) (ids []string, few bool, err error) {
	err = query.Limit(store.MaxCandidates+1).Pluck("id", &ids).Error
	return ids, err == nil && len(ids) <= store.MaxCandidates, err
}
