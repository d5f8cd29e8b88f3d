package midtrans

import (
	"context"
	"crypto/sha512"
	"crypto/subtle"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/niaga-api/niaga/gateway"
)

// maxRefundHints bounds the look-ups that one notification can cause, since its refunds are not signed.
const maxRefundHints = 20

// ReadCallback reports what the status call says, since the signature does not cover transaction_status.
func (m midtrans) ReadCallback(ctx context.Context, account gateway.Account, _ http.Header, body []byte) (*gateway.Notice, error) {
	var sent transaction
	if json.Unmarshal(body, &sent) != nil || !sent.signedWith(account.Credentials["serverKey"]) {
		return nil, gateway.ErrNotAuthentic
	}
	state, err := m.Lookup(ctx, account, gateway.Charge{Reference: sent.OrderID})
	if errors.Is(err, gateway.ErrNotFound) {
		return nil, nil
	}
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
