package totals

import (
	"context"
	"fmt"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// A tenant's turnover is what all its orders come to before discounts, unless they are cancelled. Each figure
// of a sales report is a part of it, so while it stays within MaxMoney none can overflow, whichever orders are paid later.

// largeAmount is a hundred million rupiah. Larger amounts may fill only part of the room, so that
// a few absurd ones leave ordinary business all that it needs.
const largeAmount models.Money = 10_000_000_000

var (
	addTurnover = store.MustSQL(`
		INSERT INTO turnovers (tenant_id, amount) VALUES ($1, $2)
		ON CONFLICT (tenant_id) DO UPDATE SET amount = turnovers.amount + excluded.amount`)
	selectTurnover = store.MustSQL(`SELECT amount FROM turnovers WHERE tenant_id = $1`)
	// These two add up floats, which are exact up to MaxMoney and cannot overflow on what an earlier release accepted.
	sumOrders = store.MustSQL(`
		SELECT COALESCE(SUM(CAST(subtotal + shipping + tax AS DOUBLE PRECISION)), 0) FROM orders WHERE tenant_id = $1 AND status <> 'CANCELLED'`)
	sumReceived = store.MustSQL(fmt.Sprintf(`
		SELECT COALESCE(SUM(CAST(received AS DOUBLE PRECISION)), 0) FROM cash_totals WHERE tenant_id = $1 AND project_id = '' AND unit = %d`, year))
)

func gross(order *models.Order) models.Money {
	if order.Status == models.OrderCancelled {
		return 0
	}
	return order.Subtotal + order.Shipping + order.Tax
}

// OrderPlaced refuses an order for which the tenant's reports have no room.
func OrderPlaced(ctx context.Context, order *models.Order) error {
	if err := CheckRoomToGrow(ctx, &models.Order{}, order); err != nil {
		return err
	}
	return changeTurnover(ctx, gross(order))
}

// CheckRoomToGrow refuses an edit for which the tenant's reports have no room.
func CheckRoomToGrow(ctx context.Context, before, after *models.Order) error {
	heads, err := store.TenantHeads(ctx)
	if err != nil || gross(after) <= gross(before) {
		return err
	}
	if limit, fits := room(heads.Turnover-gross(before), gross(after), models.MaxMoney/2); !fits {
		return models.Invalid("items", "would take all of this shop's orders past %d minor units, the limit for an order of this size", limit).
			Because("AMOUNT_LIMIT", models.Details{"mostAmount": limit})
	}
	return nil
}

// CheckRoomForCash refuses a payment that would overflow the cash report. Large ones have more room than large orders, so that those can be paid.
func CheckRoomForCash(ctx context.Context, amount models.Money) error {
	received, err := sum(ctx, sumReceived)
	if limit, fits := room(received, amount, models.MaxMoney/4*3); !fits {
		return models.Invalid("amount", "would take all of this shop's payments past %d minor units, the limit for a payment of this size", limit).
			Because("AMOUNT_LIMIT", models.Details{"mostAmount": limit})
	}
	return err
}

func room(used, amount, limitIfLarge models.Money) (limit models.Money, fits bool) {
	if amount > largeAmount {
		return limitIfLarge, used+amount <= limitIfLarge
	}
	// An earlier release may have let a shop pass the limit, and it must still be able to sell.
	return models.MaxMoney, used+amount <= models.MaxMoney || used > models.MaxMoney
}

func changeTurnover(ctx context.Context, by models.Money) error {
	if by == 0 {
		return nil
	}
	heads, err := store.TenantHeads(ctx)
	if err != nil {
		return err
	}
	heads.Turnover += by
	addTurnover.Queue(ctx, by)
	return nil
}

func sum(ctx context.Context, statement store.SQL) (models.Money, error) {
	var total float64
	err := statement.Scan(ctx, []any{&total})
	return models.Money(min(total, 1<<62)), err
}

// turnoverDrift is what the stored turnover lacks. Past MaxMoney the orders' sum is not exact, and any turnover that is also past it will do.
func turnoverDrift(ctx context.Context) (models.Money, error) {
	var stored models.Money
	if err := selectTurnover.Scan(ctx, []any{&stored}); err != nil {
		return 0, err
	}
	expected, err := sum(ctx, sumOrders)
	if !expected.InRange() && !stored.InRange() {
		return 0, err
	}
	return expected - stored, err
}
