package orders

import (
	"context"
	"strconv"

	"gorm.io/gorm"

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
	for _, word := range words {
		pattern := store.Containing(word)
		customers := store.Scoped(ctx).Model(&models.Customer{}).Select("id").Where(store.SearchCondition, pattern)
		query = query.Where("("+store.SearchCondition+" OR customer_id IN (?))", pattern, customers)
	}
	return query, err
}
