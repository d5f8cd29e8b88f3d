package requests

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/niaga-api/niaga/models"
)

// ReadJSON decodes the request's body, which must be application/json.
func ReadJSON(r *http.Request, target any) error {
	body, err := JSONBody(r)
	if err != nil {
		return err
	}
	return DecodeJSON("the body", body, target)
}

// JSONBody is Body for a request that must be application/json.
func JSONBody(r *http.Request) ([]byte, error) {
	mediaType, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if charset := parameters["charset"]; mediaType != "application/json" || (charset != "" && !strings.EqualFold(charset, "utf-8")) {
		return nil, models.Errorf(models.CodeUnsupportedMediaType, "send the body in UTF-8, with Content-Type: application/json")
	}
	return Body(r)
}

// DecodeJSON keeps numbers exact. Its errors never repeat the text, which may hold a secret.
func DecodeJSON(source string, text []byte, target any) error {
	if !utf8.Valid(text) {
		return models.Errorf(models.CodeBadRequest, "%s is not valid UTF-8", source)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(target)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return models.Errorf(models.CodeBadRequest, "%s must be a JSON object", source)
		}
		return models.Errorf(models.CodeBadRequest, "has the wrong JSON type").At(mismatch.Field)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.Contains(syntax.Error(), "exceeded max depth") {
			return models.Errorf(models.CodeBadRequest, "%s is nested far past the limit of 100 brackets", source)
		}
		return models.Errorf(models.CodeBadRequest, "%s is not valid JSON, at byte %d", source, syntax.Offset)
	}
	if _, next := decoder.Token(); err != nil || !errors.Is(next, io.EOF) {
		return models.Errorf(models.CodeBadRequest, "%s must be exactly one JSON value", source)
	}
	return nil
}
