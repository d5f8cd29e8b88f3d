// Package rest serves payment requests as plain JSON. Each route only translates: it runs a GraphQL
// operation, so the roles, limits, plugins and rules are that operation's own.
package rest

import (
	"net/http"

	"github.com/niaga-api/niaga/internal/transport/graphqlhttp"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

// Path is the route of payment requests.
const Path = "/api/v1/payment-requests"

const maxBody = 16 << 10

// The policies of Create and Get.
var (
	CreatePolicy = requests.Policy{Name: "rest", Callers: requests.Staff, MaxBody: maxBody, Errors: requests.Envelope, KeyOptional: true}
	GetPolicy    = requests.Policy{Name: "rest", Callers: requests.Staff, MaxBody: maxBody, Errors: requests.Envelope}
)

const (
	selection   = `{ id externalId status currency amount fee total channel paymentMethod vaNumber qrString paymentUrl expiresAt }`
	createQuery = `mutation($input: PaymentRequestInput!) { paymentRequestCreate(input: $input) ` + selection + ` }`
	getQuery    = `query($id: ID) { paymentRequest(id: $id) ` + selection + ` }`
)

// Create stands for the mutation paymentRequestCreate.
func Create(api *graphqlhttp.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		input, err := readInput(r)
		if err != nil {
			requests.Fail(w, r, err)
			return
		}
		var data struct{ PaymentRequestCreate *models.PaymentRequest }
		if refusal := api.Run(w, r, createQuery, map[string]any{"input": input}, &data); refusal != nil {
			refuse(w, r, refusal)
			return
		}
		answer(w, r, http.StatusCreated, data.PaymentRequestCreate)
	}
}

// Get stands for the query paymentRequest.
func Get(api *graphqlhttp.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := requests.Admit(r.Context()); err != nil {
			requests.Fail(w, r, err)
			return
		}
		var data struct{ PaymentRequest *models.PaymentRequest }
		if refusal := api.Run(w, r, getQuery, map[string]any{"id": r.PathValue("id")}, &data); refusal != nil {
			refuse(w, r, refusal)
			return
		}
		answer(w, r, http.StatusOK, data.PaymentRequest)
	}
}
