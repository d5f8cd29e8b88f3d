package orders

import (
	"context"
	"time"

	"github.com/niaga-api/niaga/internal/mail/outbox"
	"github.com/niaga-api/niaga/models"
)

// historyAge tells history from the order of a backend that gives placedAt and calls a little late.
const historyAge = time.Hour

// MailAddress is the one that was given for the order, and never that of a customer whom it matched. It may be empty.
func MailAddress(order *models.Order) string {
	if order.Contact == nil || order.Contact.Email == nil {
		return ""
	}
	return *order.Contact.Email
}

// Mail tells an order's buyer of the order or its shipment, if they are to get mail. It reads nothing.
func Mail(ctx context.Context, order *models.Order, kind outbox.Kind, entityID string) (queued bool) {
	shop, address := models.CallerFrom(ctx).Tenant, MailAddress(order)
	if !outbox.IsOn(ctx) || address == "" || order.Backdated || (!order.FromStorefront && !shop.MailAllOrders) {
		return false
	}
	// A stranger may have typed anyone's address, and it has cost them nothing until real money has come.
	if order.FromStorefront && (order.AmountPaid == 0 || shop.TestMode) {
		outbox.QueueCapped(ctx, kind, entityID, address)
	} else {
		outbox.Queue(ctx, kind, entityID)
	}
	return true
}

// IsPaid reports whether money has come for an order, and no more is due. Its status does not say so for cash on delivery.
func IsPaid(order *models.Order) bool {
	return order.AmountDue == 0 && order.AmountPaid > order.AmountRefunded && order.Status != models.OrderCancelled
}

func mailIfPaid(ctx context.Context, before, order *models.Order) {
	if before.AmountDue > 0 && IsPaid(order) && !order.PaidMailed {
		order.PaidMailed = Mail(ctx, order, outbox.OrderPaid, order.ID)
	}
}
