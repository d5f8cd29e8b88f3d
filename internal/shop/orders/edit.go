package orders

import (
	"cmp"
	"context"
	"slices"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/models"
)

// Changes is an edit of an order.
type Changes struct {
	Items                                           input.Change[[]*EditedItem]
	Discount, Shipping, Tax                         input.Change[models.Money]
	VoucherCode, ShippingMethodID, CustomerID, Note input.Change[string]
	ShippingAddress, BillingAddress                 input.Change[models.Address]
	CashOnDelivery                                  input.Change[bool]
}

// EditedItem is a line that stays if it has an ItemID, and otherwise a new one.
type EditedItem struct {
	ItemID *string
	ItemInput
}

func (c Changes) reprice() bool {
	return c.Items.Set || c.Discount.Set || c.Shipping.Set || c.Tax.Set || c.VoucherCode.Set || c.ShippingMethodID.Set
}

// edit is a draft of a placed order.
type edit struct {
	draft
	before *models.Order
	// moveStock is nil if the lines stay as they are.
	moveStock func() error
}

// Edit returns the order as it was, and as it is now. Call it through payments.EditOrder, which also ends payment requests.
func Edit(ctx context.Context, id string, changes Changes) (before, after *models.Order, _ error) {
	e, err := newEdit(ctx, id, changes)
	if err != nil {
		return nil, nil, err
	}
	if err := totals.CheckRoomToGrow(ctx, e.before, e.Order); err != nil {
		return nil, nil, err
	}
	if e.moveStock != nil {
		if err := e.moveStock(); err != nil {
			return nil, nil, err
		}
	}
	if input.OrZero(e.VoucherID) != input.OrZero(e.before.VoucherID) {
		e.voucher.Use(ctx)
		e.SearchText = SearchText(e.Order)
		if err := pricing.FreeVoucher(ctx, e.before); err != nil {
			return nil, nil, err
		}
	}
	if err := noteFormerCustomer(ctx, e.before, e.Order); err != nil {
		return nil, nil, err
	}
	return e.before, e.Order, save(ctx, e.before, e.Order, models.EventOrderEdited)
}

// QuoteEdit returns the order as Edit would leave it, and stores nothing.
func QuoteEdit(ctx context.Context, id string, changes Changes) (*models.Order, error) {
	e, err := newEdit(ctx, id, changes)
	if err != nil {
		return nil, err
	}
	return e.Order, nil
}

func newEdit(ctx context.Context, id string, changes Changes) (*edit, error) {
	before, err := Load(ctx, "id", id)
	if err != nil {
		return nil, err
	}
	e := &edit{draft: draft{Order: Clone(before)}, before: before}
	if e.terms, err = pricing.TermsOf(before); err != nil {
		return nil, err
	}
	for _, step := range []func(context.Context, Changes) error{e.checkOpen, e.applyPlain, e.applyItems, e.applyCustomer, e.applyVoucher, e.applyMethod, e.reprice} {
		if err := step(ctx, changes); err != nil {
			return nil, err
		}
	}
	return e, nil
}

func (e *edit) checkOpen(_ context.Context, changes Changes) error {
	switch {
	case !isOpen(e.Order) && (changes.reprice() || changes.ShippingAddress.Set || changes.CashOnDelivery.Set):
		return MovedOn(e.Order, "has its lines, price and delivery fixed")
	case changes.reprice() && e.Imported():
		return models.Errorf(models.CodeInvalidTransition, "order %d was imported, so its lines and price are fixed", e.Number).
			Because("IMPORTED_PRICE_FIXED", models.Details{"number": e.Number})
	case changes.reprice() && (HasShipped(e.Order) || e.AmountRefunded+e.AmountRefundPending > 0):
		return models.Errorf(models.CodeInvalidTransition, "order %d has a shipment or a refund, so its lines and price are fixed", e.Number).
			Because("PRICE_FIXED", models.Details{"number": e.Number})
	}
	return nil
}

func (e *edit) applyPlain(_ context.Context, changes Changes) error {
	if changes.Discount.Set {
		pricing.SetOwnDiscount(e.Order, input.OrZero(changes.Discount.Value))
	}
	changes.Shipping.ApplyOptional(&e.OwnShipping)
	changes.Tax.ApplyOptional(&e.OwnTax)
	changes.Note.ApplyOptional(&e.Note)
	changes.ShippingAddress.ApplyOptional(&e.ShippingAddress)
	changes.BillingAddress.ApplyOptional(&e.BillingAddress)
	return cmp.Or(changes.CashOnDelivery.Apply("cashOnDelivery", &e.CashOnDelivery), clean(e.Order))
}

func (e *edit) applyItems(ctx context.Context, changes Changes) error {
	var edited []*EditedItem
	if err := changes.Items.Apply("items", &edited); err != nil || !changes.Items.Set {
		return err
	}
	lines := make([]*ItemInput, len(edited))
	for i, line := range edited {
		lines[i] = &line.ItemInput
	}
	shelf, err := fetchShelf(ctx, lines, e.Items)()
	if err != nil {
		return err
	}
	existing, items := NewLines(e.Order), make([]*models.OrderItem, len(edited))
	for i, line := range edited {
		if line.ItemID == nil {
			items[i], err = shelf.newItem(ctx, e.ID, &line.ItemInput)
		} else {
			items[i], err = shelf.keepItem(ctx, existing, line)
		}
		if err != nil {
			return models.Within(lineField(i), err)
		}
	}
	e.Items = slices.SortedFunc(slices.Values(items), func(a, b *models.OrderItem) int { return cmp.Compare(a.ID, b.ID) })
	e.moveStock = func() error { return shelf.followEdit(ctx, e.before, items) }
	return nil
}

func (s shelf) keepItem(ctx context.Context, existing Lines, line *EditedItem) (*models.OrderItem, error) {
	item, err := existing.Take(*line.ItemID)
	switch {
	case err != nil:
	case line.ProductID != nil || line.SKU != nil:
		err = models.Invalid("itemId", "give itemId for a line that stays, or productId or sku for a new one, not both")
	case line.Quantity > item.Quantity && s.byID[item.ProductID].Archived:
		err = input.Archived("quantity", item.Name)
	case line.UnitPrice != nil && *line.UnitPrice != item.UnitPrice:
		err = checkMayReprice(ctx)
	}
	if err != nil {
		return nil, err
	}
	return item, setUnits(item, &line.ItemInput, item.StockTaken > 0)
}

func (e *edit) applyCustomer(ctx context.Context, changes Changes) (err error) {
	id := changes.CustomerID.Value
	if !changes.CustomerID.Set || (id != nil && e.CustomerID != nil && *id == *e.CustomerID) {
		return nil
	}
	var customer *models.Customer
	if id != nil {
		customer, err = catalog.RequireCustomer(ctx, "customerId", *id)()
	}
	e.setCustomer(customer, customer)
	return err
}

// applyVoucher leaves the order's own voucher its terms, under the code that it had or has now.
func (e *edit) applyVoucher(ctx context.Context, changes Changes) error {
	if e.Imported() { // its code is only text
		return nil
	}
	if e.VoucherID == nil {
		return e.chooseVoucher(ctx, changes.VoucherCode.Value)()
	}
	own, err := pricing.VoucherByID(ctx, *e.VoucherID)
	code := input.Fold(input.OrZero(changes.VoucherCode.Value))
	switch {
	case err != nil:
		return err
	case changes.VoucherCode.Set && code != own.CodeKey && code != input.Fold(*e.VoucherCode):
		return e.chooseVoucher(ctx, changes.VoucherCode.Value)()
	case input.OrZero(e.CustomerID) != input.OrZero(e.before.CustomerID) && e.Status != models.OrderCancelled:
		return own.CheckCustomer(ctx, e.CustomerID)
	}
	return nil
}

func (e *edit) applyMethod(ctx context.Context, changes Changes) error {
	id := changes.ShippingMethodID.Value
	if changes.ShippingMethodID.Set && (id == nil || e.ShippingMethodID == nil || *id != *e.ShippingMethodID) {
		return e.setMethod(fetchMethod(ctx, id))
	}
	if e.ShippingMethodID == nil || (!changes.ShippingAddress.Set && !changes.CashOnDelivery.Set) {
		return nil
	}
	method, err := fetchMethod(ctx, e.ShippingMethodID)()
	if err != nil {
		return err
	}
	return method.CheckServes(e.Order)
}

func (e *edit) reprice(ctx context.Context, changes Changes) error {
	if changes.reprice() {
		if err := e.priceWithRules(ctx, e.before); err != nil {
			return err
		}
		if err := checkAllowance(ctx, e.before, &e.draft); err != nil {
			return err
		}
	} else if err := e.applyRules(ctx, e.before, nil); err != nil {
		return err
	}
	Derive(e.Order)
	if e.before.Status == models.OrderPaid && e.Status == models.OrderPending {
		e.ExpiresAt = nil // the buyer paid in time, and must not lose the order for the difference
	}
	if e.RefundDue <= e.before.RefundDue {
		return nil
	}
	return MayLeaveRefundDue(ctx)
}

// MayLeaveRefundDue refuses a caller who could not make the refund.
func MayLeaveRefundDue(ctx context.Context) error {
	return requireAdmin(ctx, models.Errorf(models.CodeForbidden, "this leaves money to refund, which needs the role ADMIN").Because("EDIT_OWES_REFUND", nil))
}
