package totals

import (
	"context"
	"slices"
	"strconv"

	"github.com/niaga-api/niaga/models"
)

// OrderChanged takes out what the order counted for, and puts in what it counts for now. Both need their items.
func OrderChanged(ctx context.Context, before, after *models.Order) error {
	at, err := Booking(ctx, after.PlacedAt)
	if err != nil {
		return err
	}
	sums := NewOrderSums()
	sums.Replace(at, before, after)
	sums.Write(ctx)
	if at != after.PlacedAt {
		for _, table := range sums.tables() {
			table.writeLate(ctx, after, at)
		}
	}
	return changeTurnover(ctx, gross(after)-gross(before))
}

// OrderSums gathers what changes to orders do to the totals. It counts in Go what each table's facts say in SQL, and Check compares the two.
type OrderSums struct{ sales, products, customers, tax *changes }

// NewOrderSums is empty.
func NewOrderSums() OrderSums {
	return OrderSums{Sales.changes(), Products.changes(), Customers.changes(), Tax.changes()}
}

// Replace counts one order's change at a time.
func (s OrderSums) Replace(at models.Time, before, after *models.Order) {
	s.count(-1, at, before)
	s.count(+1, at, after)
}

func (s OrderSums) tables() []*changes { return []*changes{s.sales, s.products, s.customers, s.tax} }

// Write queues the sums.
func (s OrderSums) Write(ctx context.Context) {
	for _, table := range s.tables() {
		table.write(ctx)
	}
}

func (s OrderSums) count(sign int64, at models.Time, order *models.Order) {
	if !slices.Contains(models.SaleStatuses(), order.Status) {
		return
	}
	project := order.ProjectID
	var deductions models.Money
	for _, item := range order.Items {
		undone := max(item.QuantityRefunded+item.QuantityWaived, item.QuantityDropped+item.QuantityReturned)
		deduction := item.Discount + item.AmountUndone
		if !order.PricesIncludeTax {
			deduction -= item.TaxCredited
		}
		s.products.add(sign, at, project, item.ProductID, int64(item.Quantity), int64(item.Total), int64(undone), int64(deduction))
		deductions += deduction
	}
	s.sales.add(sign, at, project, "", 1, int64(order.Subtotal), int64(order.Discount), int64(order.Shipping), int64(order.Tax),
		int64(order.AmountCredited+order.AmountWaived), int64(deductions))
	if order.CustomerID != nil {
		s.customers.add(sign, at, project, *order.CustomerID, 1, int64(order.Subtotal), int64(deductions))
	}
	s.countTax(sign, at, order)
}

func (s OrderSums) countTax(sign int64, at models.Time, order *models.Order) {
	if order.OwnTax != nil {
		s.tax.add(sign, at, order.ProjectID, "", int64(*order.OwnTax), 0, int64(order.OtherTaxCredited))
		return
	}
	add := func(basisPoints *int, charged, tax, credited models.Money) {
		if order.PricesIncludeTax {
			charged -= tax
		}
		if basisPoints != nil {
			s.tax.add(sign, at, order.ProjectID, strconv.Itoa(*basisPoints), int64(tax), int64(charged), int64(credited))
		}
	}
	for _, item := range order.Items {
		add(item.TaxBasisPoints, item.Total-item.Discount, item.Tax, item.TaxCredited)
	}
	add(order.ShippingTaxBasisPoints, order.Shipping, order.ShippingTax, order.OtherTaxCredited)
}
