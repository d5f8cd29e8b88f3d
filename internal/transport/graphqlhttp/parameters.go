package graphqlhttp

import (
	"encoding/json"
	"net/http"
	"net/url"
	"unicode/utf8"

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

func readParameters(w http.ResponseWriter, r *http.Request) (*parameters, error) {
	read := &parameters{}
	var err error
	switch r.Method {
	case http.MethodPost:
		err = requests.ReadJSON(r, read)
	case http.MethodGet:
		err = read.fromURL(r.URL)
	default:
		w.Header().Set("Allow", "GET, POST")
		err = models.Errorf(models.CodeMethodNotAllowed, "send GraphQL by POST, or a query by GET")
	}
	return read, err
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
