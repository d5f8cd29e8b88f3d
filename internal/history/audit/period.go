package audit

import (
	"context"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// readPeriod keeps a read to the stretch of the log that holds a period. A clock can go back, so the ends
// of that stretch are known only from the index entries of the whole period.
func readPeriod(
	ctx context.Context, query *gorm.DB, period models.Period, request models.PageRequest,
	read func(*gorm.DB) (*models.Page[Entry], error),
) (*models.Page[Entry], error) {
	query = query.Session(&gorm.Session{})
	inPeriod := store.During(store.Scoped(ctx).Model(&models.AuditEntry{}), "occurred_at", period).Session(&gorm.Session{})

	// An export would find the ends again for every page. A page that fills before the latest entry needs neither.
	if request.After != nil && request.Before == nil && request.Last == nil && !request.Count {
		var latest int64
		if err := store.Scan(inPeriod.Select("sequence").Order("occurred_at DESC").Limit(1), &latest); err != nil {
			return nil, err
		}
		if page, err := read(query.Where("sequence <= ?", latest)); err != nil || page.HasNext {
			return page, err
		}
	}

	// Adding zero keeps PostgreSQL from looking for each end by walking the log.
	var lowest, highest int64
	if err := store.Scan(inPeriod.Select("MIN(sequence + 0), MAX(sequence + 0)"), &lowest, &highest); err != nil {
		return nil, err
	}
	return read(query.Where("sequence >= ? AND sequence <= ?", lowest, highest))
}
