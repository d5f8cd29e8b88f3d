package midtrans

import (
	"cmp"
	"context"
	"crypto/sha512"
	"crypto/subtle"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

// maxRefundHints bounds the look-ups that one notification can cause, since its refunds are not signed.
const maxRefundHints = 20

// ReadCallback reports what the status call says, since the signature does not cover transaction_status.
func (m midtrans) ReadCallback(ctx context.Context, account gateway.Account, _ http.Header, body []byte) (*gateway.Notice, error) {
	var sent transaction
	if json.Unmarshal(body, &sent) != nil || !sent.signedWith(account.Credentials["serverKey"]) {
		return nil, gateway.ErrNotAuthentic
	}
	id, charge := sent.OrderID, gateway.Charge{}
	if sent.Mark == snapMark {
		// An order id shows only one of a page's attempts, and none that was made with DANA.
		id, charge.Channel.Method = cmp.Or(sent.ID, id), snapMethod
	}
	found, err := m.find(ctx, account, id)
	switch {
	case errors.Is(err, gateway.ErrNotFound):
		return nil, nil
	case err != nil:
		return nil, wire.Inconclusive(err)
	case found.OrderID != sent.OrderID: // The signature does not cover the transaction id.
		return nil, gateway.ErrNotAuthentic
	}
	state, err := m.state(account, charge, found)
	if err != nil {
		return nil, err
	}
	notice := &gateway.Notice{Reference: sent.OrderID, State: state}
	for _, refund := range sent.Refunds[max(0, len(sent.Refunds)-maxRefundHints):] {
		notice.RefundReferences = append(notice.RefundReferences, refund.Key)
	}
	return notice, nil
}

func (t transaction) signedWith(serverKey string) bool {
	sum := sha512.Sum512([]byte(t.OrderID + t.Code + t.Amount + serverKey))
	return serverKey != "" && subtle.ConstantTimeCompare([]byte(t.Signature), []byte(hex.EncodeToString(sum[:]))) == 1
}
