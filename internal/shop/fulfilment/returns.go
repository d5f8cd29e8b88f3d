package fulfilment

import (
	"context"
	"slices"
	"sort"

	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Return is goods that came back or, if it is Unsent, that were given up before they left.
type Return struct {
	TenantID     string        `json:"-"`
	ID           string        `json:"id"`
	OrderID      string        `json:"orderId"`
	Lines        []*ReturnLine `json:"lines" gorm:"serializer:json"`
	Unsent       bool          `json:"unsent"`
	Restock      bool          `json:"restock"`
	Reason       *string       `json:"reason"`
	AmountWaived models.Money  `json:"amountWaived"`
	CreatedAt    models.Time   `json:"createdAt"`

	Order *models.Order `json:"-" gorm:"-" join:"OrderID=ID"`
}

// ReturnLine is a Line, with what of it had not been paid for.
type ReturnLine struct {
	Line
	QuantityWaived int          `json:"quantityWaived"`
	AmountWaived   models.Money `json:"amountWaived"`
}

// ReturnInput describes a new return.
type ReturnInput struct {
	OrderID         string
	Lines           []*Line
	Unsent, Restock bool
	Reason          *string
}

// Returns returns an order's, oldest first.
var Returns = store.Relate[models.Order, []*Return]("Returns", "ID=OrderID")

// CreateReturn records goods that came back. Call it through payments.CreateReturn, which also ends payment requests.
func CreateReturn(ctx context.Context, in ReturnInput) (*Return, error) {
	before, err := orders.Load(ctx, "orderId", in.OrderID, "returns")
	if err != nil {
		return nil, err
	}
	earlier, err := Returns(ctx, before)
	switch {
	case err != nil:
		return nil, err
	case len(in.Lines) == 0:
		return nil, models.Invalid("lines", "must not be empty").Because("NO_UNITS", nil)
	case !orders.HasShipped(before):
		return nil, models.Errorf(models.CodeInvalidTransition, "nothing of order %d has shipped; edit, refund or cancel it instead", before.Number).
			Because("NOTHING_SHIPPED", models.Details{"number": before.Number})
	case len(earlier) >= maxPerOrder:
		return nil, input.TooMany("orderId", len(earlier)+1, maxPerOrder)
	}
	back := &Return{ID: models.NewID("rtn"), OrderID: before.ID, Unsent: in.Unsent, Restock: in.Restock, CreatedAt: store.Now(ctx)}
	if back.Reason, err = input.OptionalLine("reason", in.Reason, input.MaxName); err != nil {
		return nil, err
	}
	_, err = orders.Change(ctx, before, func(order *models.Order) error {
		if err := back.take(order, in.Lines); err != nil {
			return err
		}
		if err := back.checkRole(ctx, order); err != nil {
			return err
		}
		if err := events.Create(ctx, models.EventReturnCreated, back.ID, back); err != nil || !back.Restock {
			return err
		}
		return Restock(ctx, order, nil)
	})
	return back, err
}

func isOut(item *models.OrderItem) int { return item.QuantityShipped - item.QuantityReturned }

func (r *Return) take(order *models.Order, given []*Line) error {
	lines, done, left := orders.NewLines(order), "returned", isOut
	if r.Unsent {
		done, left = "given up", orders.Unsent
	}
	for i, line := range given {
		item, err := lines.TakeUnits(line.ItemID, line.Quantity, done, left)
		if err != nil {
			return models.Within(input.Element("lines", i), err)
		}
		taken := &ReturnLine{Line: *line}
		if r.Unsent {
			taken.QuantityWaived = line.Quantity
			taken.AmountWaived = min(pricing.ValueOfUnits(order, item, line.Quantity), pricing.Remaining(order)-r.AmountWaived)
		} else if due := order.AmountDue - r.AmountWaived; due > 0 {
			taken.waive(order, item, due)
		}
		r.Count(taken, item)
		r.Lines, r.AmountWaived = append(r.Lines, taken), r.AmountWaived+taken.AmountWaived
	}
	// With no goods kept and none to come, nobody pays for the delivery either.
	if IsEmptied(order) {
		r.AmountWaived = max(r.AmountWaived, order.AmountDue)
	}
	order.AmountWaived += r.AmountWaived
	return nil
}

// IsEmptied reports whether the buyer has none of an order's units, and will get none.
func IsEmptied(order *models.Order) bool {
	return !slices.ContainsFunc(order.Items, func(item *models.OrderItem) bool { return isOut(item)+orders.Unsent(item) > 0 })
}

// Count adds one of the return's lines to the order's.
func (r *Return) Count(line *ReturnLine, item *models.OrderItem) {
	if r.Unsent {
		item.QuantityDropped += line.Quantity
	} else {
		item.QuantityReturned += line.Quantity
	}
	item.QuantityWaived += line.QuantityWaived
	item.AmountWaived += line.AmountWaived
}

// checkRole keeps a MEMBER from causing a refund, and one who has a cap from writing goods off.
func (r *Return) checkRole(ctx context.Context, order *models.Order) error {
	if r.AmountWaived > order.AmountDue {
		return orders.MayLeaveRefundDue(ctx)
	}
	if caller := models.CallerFrom(ctx); r.AmountWaived > 0 && !r.Restock && caller.Tenant.MemberDiscountBasisPoints != nil && caller.Require(models.RoleAdmin) != nil {
		return models.Errorf(models.CodeForbidden, "this writes off goods that were not paid for, which needs the role ADMIN").Because("WRITE_OFF", nil).At("restock")
	}
	return nil
}

// waive takes the units' value off what is due, as far as that goes. Units that were refunded ahead of their return have none.
func (l *ReturnLine) waive(order *models.Order, item *models.OrderItem, due models.Money) {
	units := max(0, l.Quantity-max(0, -awaitingRefund(item)))
	l.AmountWaived = min(due, pricing.ValueOfUnits(order, item, units))
	l.QuantityWaived = sort.Search(units, func(whole int) bool { return pricing.ValueOfUnits(order, item, whole+1) > l.AmountWaived })
}

// awaitingRefund counts the paid units that came back and are not refunded. It is negative when refunds are ahead.
func awaitingRefund(item *models.OrderItem) int {
	return (item.QuantityReturned - item.QuantityWaived) - (item.QuantityRefunded - item.QuantityDropped)
}

// UnsentAmong says how many of a refund's units have not left. A refund is first for units that came back, then for those.
func UnsentAmong(item *models.OrderItem, refunded int) int {
	return min(orders.Unsent(item), max(0, refunded-max(0, awaitingRefund(item))))
}

// ReturnByID returns nil for an unknown id.
func ReturnByID(ctx context.Context, id string) (*Return, error) { return store.ByID[Return](ctx, id) }
