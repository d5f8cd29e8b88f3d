package orders

import (
	"cmp"
	"context"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// draft is an order that is being placed, quoted or edited. Making one stores nothing.
type draft struct {
	*models.Order
	terms pricing.Terms
	// voucher is set if storing the draft takes a use of it.
	voucher       *pricing.Voucher
	customerIsNew bool
	// strayCode was typed as a voucher's and is none, so it is offered to the extensions.
	strayCode string
}

// newDraft queues the reads of all that the order refers to, so that they share a round trip.
func newDraft(ctx context.Context, order *models.Order, in Input) store.Later[*draft] {
	d := &draft{Order: order}
	products := fetchShelf(ctx, in.Items, nil)
	setCustomer, project := d.chooseCustomer(ctx, in.CustomerID, in.Customer), openProject(ctx, in.ProjectID)
	setVoucher, method := d.chooseVoucher(ctx, in.VoucherCode), fetchMethod(ctx, in.ShippingMethodID)
	return func() (*draft, error) {
		shelf, err := products()
		if err != nil {
			return nil, err
		}
		if order.Items, err = shelf.newItems(ctx, order.ID, in.Items); err != nil {
			return nil, err
		}
		if err := setCustomer(); err != nil {
			return nil, err
		}
		if order.Project, err = project(); err != nil {
			return nil, err
		}
		if UnitsToSend(order) == 0 && in.ShippingAddress == nil {
			order.ShippingAddress = nil
		}
		if err := cmp.Or(setVoucher(), d.setMethod(method)); err != nil {
			return nil, err
		}
		if err := d.priceWithRules(ctx, nil); err != nil {
			return nil, err
		}
		return d, checkAllowance(ctx, nil, d)
	}
}

// chooseCustomer returns a step that sets the customer and the contact, and the saved address if there is no other.
func (d *draft) chooseCustomer(ctx context.Context, id *string, given *catalog.CustomerInput) func() error {
	var typed *models.Customer
	var err error
	found := store.Ready[*models.Customer](nil, nil)
	switch {
	case id != nil && given != nil:
		err = models.Invalid("customer", "give customerId or customer, not both")
	case id != nil:
		found = catalog.RequireCustomer(ctx, "customerId", *id)
	case given != nil:
		typed, err = catalog.NewCustomer(ctx, *given)
		if err = models.Within("customer", err); err == nil {
			found = catalog.MatchCustomer(ctx, typed)
		}
	}
	return func() error {
		known, readErr := found()
		d.setCustomer(cmp.Or(known, typed), cmp.Or(typed, known))
		if d.Customer != nil && !d.FromStorefront {
			d.ShippingAddress = cmp.Or(d.ShippingAddress, cmp.Or(typed, known).Address, d.Customer.Address)
		}
		d.customerIsNew = known == nil && typed != nil
		return cmp.Or(err, readErr)
	}
}

// setCustomer takes nil for a walk-in sale. The contact is the customer as given for this order.
func (d *draft) setCustomer(customer, contact *models.Customer) {
	d.Customer, d.CustomerID, d.Contact = customer, nil, nil
	if customer != nil {
		d.CustomerID, d.Contact = &customer.ID, &models.Contact{Name: contact.Name, Email: contact.Email, Phone: contact.Phone}
	}
}

// chooseVoucher returns a step that needs the customer. A blank code is no voucher.
func (d *draft) chooseVoucher(ctx context.Context, code *string) func() error {
	d.Discount, d.VoucherDiscount = d.Discount-d.VoucherDiscount, 0
	d.VoucherID, d.VoucherCode, d.terms.Voucher = nil, nil, pricing.VoucherTerms{}
	if strings.TrimSpace(input.OrZero(code)) == "" {
		return func() error { return nil }
	}
	found := pricing.VoucherByCode(ctx, *code)
	return func() error {
		voucher, err := found()
		if voucher == nil && err == nil && len(rulesOf(ctx)) > 0 {
			d.strayCode = strings.TrimSpace(*code)
			return nil
		}
		if err := cmp.Or(err, voucher.CheckOpen(store.Now(ctx))); err != nil {
			return err
		}
		d.voucher, d.VoucherID, d.VoucherCode, d.terms.Voucher = voucher, &voucher.ID, &voucher.Code, voucher.VoucherTerms
		if d.FromStorefront && d.CustomerID == nil { // a buyer's quote, which comes before they have said who they are
			return nil
		}
		return voucher.CheckCustomer(ctx, d.CustomerID)
	}
}

func fetchMethod(ctx context.Context, id *string) store.Later[*pricing.ShippingMethod] {
	if id == nil {
		return store.Ready[*pricing.ShippingMethod](nil, nil)
	}
	return store.RequireLater[pricing.ShippingMethod](ctx, "shippingMethodId", "shipping method", *id, "taxRate")
}

func (d *draft) setMethod(fetched store.Later[*pricing.ShippingMethod]) error {
	d.ShippingMethodID, d.ShippingMethodName, d.ShippingTaxBasisPoints, d.terms.Shipping = nil, nil, nil, pricing.ShippingTerms{}
	method, err := fetched()
	if method == nil {
		return err
	}
	if method.Archived {
		return input.Archived("shippingMethodId", method.Name)
	}
	d.ShippingMethodID, d.ShippingMethodName, d.ShippingTaxBasisPoints = &method.ID, &method.Name, method.TaxRate.Points()
	d.terms.Shipping = method.ShippingTerms
	return method.CheckServes(d.Order)
}
