package graphqlhttp

import (
	"encoding/json"
	"net/http"
	"net/url"
	"unicode/utf8"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

type parameters struct {
	Query         string          `json:"query"`
	OperationName string          `json:"operationName"`
	Variables     json.RawMessage `json:"variables"`
	Extensions    struct {
		PersistedQuery *persistedQuery `json:"persistedQuery"`
	} `json:"extensions"`
}

// maxBatch is twice what Apollo's batch link sends by default.
const maxBatch = 20

// readParameters returns either one operation or a batch.
func readParameters(w http.ResponseWriter, r *http.Request) (read *parameters, batch []*parameters, err error) {
	read = &parameters{}
	switch r.Method {
	case http.MethodPost:
		var body []byte
		if body, err = requests.JSONBody(r); err != nil {
			return nil, nil, err
		}
		if requests.From(r.Context()).IsBatch() {
			batch, err = readBatch(r, body)
			return nil, batch, err
		}
		err = requests.DecodeJSON("the body", body, read)
	case http.MethodGet:
		err = read.fromURL(r.URL)
	default:
		w.Header().Set("Allow", "GET, POST")
		err = models.Errorf(models.CodeMethodNotAllowed, "send GraphQL by POST, or a query by GET")
	}
	return read, nil, err
}

func readBatch(r *http.Request, body []byte) (batch []*parameters, _ error) {
	// The decoder skips what does not fit in an array, so a long list takes no memory.
	var elements [maxBatch + 1]json.RawMessage
	switch err := requests.DecodeJSON("the body", body, &elements); {
	case err != nil:
		return nil, err
	case elements[0] == nil, elements[maxBatch] != nil:
		return nil, models.Errorf(models.CodeBadRequest, "a batch must have from 1 to %d queries", maxBatch)
	case wantsOnlyAStream(r):
		return nil, models.Errorf(models.CodeBadRequest, "a batch cannot be answered as a stream; accept application/json")
	case input.MeasureJSON(body).Values > maxVariableValues:
		return nil, tooComplex("the batch has over %d JSON values; send its queries apart", maxVariableValues)
	}
	for i := 0; elements[i] != nil; i++ {
		batch = append(batch, &parameters{})
		if err := requests.DecodeJSON("each query of a batch", elements[i], batch[i]); err != nil {
			return nil, err
		}
	}
	return batch, nil
}

func (p *parameters) fromURL(location *url.URL) error {
	values, err := url.ParseQuery(location.RawQuery)
	p.Query, p.OperationName = values.Get("query"), values.Get("operationName")
	if err != nil || !utf8.ValidString(p.Query) {
		return models.Errorf(models.CodeBadRequest, "the URL's query is not percent-encoded UTF-8")
	}
	for name, target := range map[string]any{"variables": &p.Variables, "extensions": &p.Extensions} {
		if text := values.Get(name); text != "" {
			if err := requests.DecodeJSON(name, []byte(text), target); err != nil {
				return err
			}
		}
	}
	return nil
}
