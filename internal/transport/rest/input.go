package rest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

var fieldNames = []string{"external_id", "amount", "channel"}

// readInput turns the body into a PaymentRequestInput.
func readInput(r *http.Request) (map[string]any, error) {
	var body json.RawMessage
	if err := requests.ReadJSON(r, &body); err != nil {
		return nil, err
	}
	// The amount is in the tenant's currency, so a caller who has no tenant can go no further.
	caller := models.CallerFrom(r.Context())
	if err := cmp.Or(requests.Admit(r.Context()), caller.Require(models.RoleMember)); err != nil {
		return nil, err
	}
	fields, err := readFields(body)
	if err != nil {
		return nil, err
	}
	// Without an external_id, nothing would stop a retry that has no key and a fresh signature from charging twice.
	externalID, externalIDProblem := requiredText("external_id", fields["external_id"])
	amount, amountProblem := minorUnits(fields["amount"], caller.Tenant.Currency)
	channel, channelProblem := requiredText("channel", fields["channel"])
	return map[string]any{"externalId": externalID, "amount": amount, "channel": channel}, cmp.Or(externalIDProblem, amountProblem, channelProblem)
}

// readFields walks valid JSON, because decoding it into a struct would match names in any case and keep the last of two.
// Refusing other fields also means that no body is valid both here and on /graphql, so neither can replay the other's answer.
func readFields(body []byte) (map[string]any, error) {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return nil, models.Errorf(models.CodeBadRequest, "the body must be a JSON object")
	}
	fields := map[string]any{}
	for decoder.More() {
		token, err := decoder.Token()
		var value any
		if err := cmp.Or(err, decoder.Decode(&value)); err != nil {
			return nil, err
		}
		name := token.(string)
		if !slices.Contains(fieldNames, name) {
			return nil, models.Invalid(name, "is not a field of this request, which has %s", strings.Join(fieldNames, ", "))
		}
		if _, repeated := fields[name]; repeated {
			return nil, models.Invalid(name, "is given twice")
		}
		fields[name] = value
	}
	return fields, nil
}

func requiredText(field string, value any) (string, error) {
	text, _ := value.(string)
	if strings.TrimSpace(text) == "" {
		return "", models.Invalid(field, "is required, as a JSON string that is not blank")
	}
	return text, nil
}
