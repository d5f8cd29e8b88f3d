package rest

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

type paymentRequest struct {
	ID            string      `json:"payment_request_id"`
	ExternalID    *string     `json:"external_id"`
	Status        string      `json:"status"`
	Amount        json.Number `json:"amount"`
	Fee           json.Number `json:"fee"`
	Total         json.Number `json:"total"`
	Channel       string      `json:"channel"`
	PaymentMethod string      `json:"payment_method"`
	VANumber      *string     `json:"va_number"`
	QRString      *string     `json:"qr_string"`
	PaymentURL    *string     `json:"payment_url"`
	ExpiredAt     int64       `json:"expired_at"`
}

// answer uses nothing but the operation's result, so a replay comes out as the same bytes.
func answer(w http.ResponseWriter, r *http.Request, status int, found *models.PaymentRequest) {
	if found == nil {
		requests.Fail(w, r, models.NotFound("", "payment request"))
		return
	}
	requests.Succeed(w, r, status, paymentRequest{
		ID: found.ID, ExternalID: found.ExternalID, Status: strings.ToLower(string(found.Status)),
		Amount: majorUnits(found.Amount, found.Currency), Fee: majorUnits(found.Fee, found.Currency), Total: majorUnits(found.Total, found.Currency),
		Channel: found.Channel, PaymentMethod: found.PaymentMethod,
		VANumber: found.VANumber, QRString: found.QRString, PaymentURL: found.PaymentURL, ExpiredAt: found.ExpiresAt.UTC().Unix(),
	})
}

// jsonNames are the body's names for the mutation's inputs.
var jsonNames = map[string]string{"input.externalId": "external_id", "input.amount": "amount", "input.channel": "channel"}

func refuse(w http.ResponseWriter, r *http.Request, public *models.Error) {
	if public.Code == models.CodeIdempotencyKeyConflict {
		requests.From(r.Context()).Code = public.Code
		requests.WriteValue(w, r, http.StatusConflict, map[string]string{"error": "IdempotencyKeyConflict", "message": public.Message})
		return
	}
	if name, known := jsonNames[public.Field]; known {
		public = public.At(name)
	}
	requests.Refuse(w, r, public)
}
