package test

import "slices"

// This file is the model's orders. The server keeps counts, and the model follows each unit by itself.
// A method that returns false has changed nothing, and the server must refuse the same request.

type modelProduct struct {
	id, sku                string
	price, grams, rateSlot int
	ships                  bool
}

type modelUnit struct{ shipped, returned, refunded, waived, restocked bool }

func isUnsent(u *modelUnit) bool { return !u.shipped && !u.refunded && !u.waived }
func isOut(u *modelUnit) bool    { return u.shipped && !u.returned }

type modelLine struct {
	id                                 string
	product                            *modelProduct
	price, rate, discount, tax, waived int
	units                              []modelUnit
}

// pick returns units of the first kind, then those of the next.
func (l *modelLine) pick(kinds ...func(*modelUnit) bool) (picked []*modelUnit) {
	for _, kind := range kinds {
		for i := range l.units {
			if unit := &l.units[i]; kind(unit) && !slices.Contains(picked, unit) {
				picked = append(picked, unit)
			}
		}
	}
	return picked
}

func (l *modelLine) count(kind func(*modelUnit) bool) int { return len(l.pick(kind)) }

type modelOrder struct {
	id, status string
	step       stepSize
	lines      []*modelLine

	voucher                          modelVoucher
	method                           modelMethod
	ownDiscount, ownShipping, ownTax int
	inclusive, cashOnDelivery        bool

	discount, shipping, shippingTax, tax, taxIncluded, total int
	paid, refunded, credited, waived                         int
}

func (o *modelOrder) has(kind func(*modelUnit) bool) bool {
	return slices.ContainsFunc(o.lines, func(line *modelLine) bool { return line.count(kind) > 0 })
}

func (o *modelOrder) hasShipped() bool { return o.has(func(u *modelUnit) bool { return u.shipped }) }
func (o *modelOrder) isOpen() bool     { return o.status == "PENDING" || o.status == "PAID" }
func (o *modelOrder) remaining() int   { return max(0, o.total-o.credited-o.waived) }

func (o *modelOrder) hasParcelsLeft() bool {
	return slices.ContainsFunc(o.lines, func(line *modelLine) bool { return line.product.ships && line.count(isUnsent) > 0 })
}

// due is negative when a refund is.
func (o *modelOrder) due() int {
	if o.status == "CANCELLED" {
		return o.refunded - o.paid
	}
	return o.remaining() + o.refunded - o.paid
}

func (o *modelOrder) readyToShip() bool {
	return o.status != "CANCELLED" && (o.due() <= 0 || o.cashOnDelivery) && o.hasParcelsLeft() && (o.credited == 0 || o.remaining() > 0)
}

// settle follows every change.
func (o *modelOrder) settle() {
	switch {
	case !o.isOpen():
	case o.hasShipped() && !o.hasParcelsLeft():
		o.status = "SHIPPED"
		for _, line := range o.lines {
			for _, service := range line.pick(isUnsent) {
				service.shipped = true
			}
		}
	case o.due() > 0:
		o.status = "PENDING"
	default:
		o.status = "PAID"
	}
}

func (o *modelOrder) pay(amount int) bool {
	if amount < 1 || amount > o.due() {
		return false
	}
	o.paid += amount
	return true
}

func (o *modelOrder) cancel() bool {
	if !o.isOpen() || o.hasShipped() {
		return false
	}
	o.status = "CANCELLED"
	return true
}

func (o *modelOrder) ship(line *modelLine, quantity int) bool {
	if !o.readyToShip() || !line.product.ships || quantity > line.count(isUnsent) {
		return false
	}
	for _, unit := range line.pick(isUnsent)[:quantity] {
		unit.shipped = true
	}
	return true
}

func (o *modelOrder) takeBack(line *modelLine, quantity int, restock bool) bool {
	if quantity > line.count(isOut) {
		return false
	}
	due := max(0, o.due())
	var unrefunded []*modelUnit
	for _, unit := range line.pick(func(u *modelUnit) bool { return isOut(u) && u.refunded }, isOut)[:quantity] {
		if unit.returned, unit.restocked = true, unit.restocked || restock; !unit.refunded {
			unrefunded = append(unrefunded, unit)
		}
	}
	before := o.worth(line, 0)
	waived := min(due, o.worth(line, len(unrefunded))-before)
	for due > 0 && len(unrefunded) > 0 && o.worth(line, 1)-before <= waived {
		unrefunded[0].waived, unrefunded = true, unrefunded[1:]
	}
	if line.waived += waived; !o.has(isOut) && !o.has(isUnsent) {
		waived = due
	}
	o.waived += waived
	return true
}

func (o *modelOrder) giveUp(line *modelLine, quantity int, restock bool) bool {
	if !o.hasShipped() || quantity > line.count(isUnsent) {
		return false
	}
	waived := min(o.worth(line, quantity)-o.worth(line, 0), o.remaining())
	for _, unit := range line.pick(isUnsent)[:quantity] {
		unit.waived, unit.restocked = true, restock
	}
	if line.waived += waived; !o.has(isOut) && !o.has(isUnsent) {
		waived = max(waived, o.due())
	}
	o.waived += waived
	return true
}

func (o *modelOrder) refund(amount int) bool {
	if amount < 1 || amount > o.paid-o.refunded {
		return false
	}
	o.credited += max(0, amount+min(0, o.due()))
	o.refunded += amount
	return true
}

func (o *modelOrder) refundUnits(line *modelLine, quantity int, restock bool) bool {
	open := func(u *modelUnit) bool { return !u.refunded && !u.waived }
	if quantity > line.count(open) {
		return false
	}
	amount := min(o.worth(line, quantity)-o.worth(line, 0), o.remaining())
	if o.due() <= 0 {
		amount = min(amount, o.paid-o.refunded)
	}
	credited := o.credited + amount
	if !o.refund(amount) {
		return false
	}
	if o.status != "CANCELLED" {
		o.credited = credited
	}
	for _, unit := range line.pick(func(u *modelUnit) bool { return open(u) && u.returned }, isUnsent, open)[:quantity] {
		unit.refunded, unit.restocked = true, unit.restocked || restock
	}
	return true
}
