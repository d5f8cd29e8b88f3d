package test

import (
	"context"
	"encoding/json"
	"maps"
	"math"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

type openAPI struct{ gjson.Result }

func readOpenAPI(t *testing.T) openAPI {
	text, err := os.ReadFile("../docs/openapi.yaml")
	require.NoError(t, err)
	var document any
	require.NoError(t, yaml.Unmarshal(text, &document))
	text, err = json.Marshal(document)
	require.NoError(t, err)
	return openAPI{gjson.ParseBytes(text)}
}

func (api openAPI) resolve(node gjson.Result) gjson.Result {
	if reference := node.Get("$ref"); reference.Exists() {
		return api.Get(strings.ReplaceAll(strings.TrimPrefix(reference.Str, "#/"), "/", "."))
	}
	return node
}

func openAPITypesOf(value gjson.Result) []string {
	switch {
	case value.IsObject():
		return []string{"object"}
	case value.IsBool():
		return []string{"boolean"}
	case value.Type == gjson.Number && value.Num == math.Trunc(value.Num):
		return []string{"number", "integer"}
	}
	return []string{strings.ToLower(value.Type.String())}
}

// fits knows the keywords that the file uses for shapes. It is stricter than JSON Schema: each member must be described.
func (api openAPI) fits(schema, value gjson.Result) bool {
	schema = api.resolve(schema)
	if choices := schema.Get("oneOf"); choices.Exists() {
		return slices.ContainsFunc(choices.Array(), func(choice gjson.Result) bool { return api.fits(choice, value) })
	}
	fits := slices.ContainsFunc(schema.Get("type").Array(), func(name gjson.Result) bool { return slices.Contains(openAPITypesOf(value), name.Str) })
	if enum := schema.Get("enum"); enum.Exists() {
		fits = fits && slices.ContainsFunc(enum.Array(), func(allowed gjson.Result) bool { return allowed.Raw == value.Raw })
	}
	for _, name := range schema.Get("required").Array() {
		fits = fits && value.Get(name.Str).Exists()
	}
	if properties := schema.Get("properties"); properties.Exists() {
		for name, member := range value.Map() {
			fits = fits && api.fits(properties.Get(name), member)
		}
	}
	return fits
}

func TestRESTAgreesWithItsOpenAPIFile(t *testing.T) {
	t.Parallel()
	api, server := readOpenAPI(t), startREST(t)
	paths := api.Get("paths").Map()
	require.ElementsMatch(t, []string{restPath, restPath + "/{id}"}, slices.Collect(maps.Keys(paths)))
	create, get := paths[restPath].Get("post"), paths[restPath+"/{id}"].Get("get")
	agrees := func(operation gjson.Result, documented string, answer *apitest.Answer) *apitest.Answer {
		t.Helper()
		listed := operation.Get("responses." + strconv.Itoa(answer.Status)).Exists()
		assert.True(t, documented == strconv.Itoa(answer.Status) || (documented == "default" && !listed), "HTTP %d is not %s", answer.Status, documented)
		schema := api.resolve(operation.Get("responses." + documented)).Get("content.application/json.schema")
		assert.True(t, api.fits(schema, gjson.Parse(answer.Body)), "%s does not fit %s", answer.Body, schema.Raw)
		return answer
	}
	body := create.Get("requestBody.content.application/json")
	example := body.Get("example")
	require.True(t, api.fits(body.Get("schema"), example))
	keyed := func(request *apitest.Request) *apitest.Answer {
		request.FourLines = true
		request.Header.Set(create.Get("parameters.0.name").Str, "key-1")
		return request.Send()
	}

	id := agrees(create, "201", keyed(restPost(server.A.Caller, example.Raw))).Get("data.payment_request_id").Str
	agrees(create, "409", keyed(restInvoice(server.A.Caller, "another")))
	agrees(create, "409", restPost(server.A.Caller, example.Raw).Send())
	agrees(create, "default", restPost(server.A.Caller, restBody("A", "1", "sandbox_qris")).Send())
	agrees(get, "200", server.A.Get(restPath+"/"+id).Send())
	agrees(get, "default", server.B.Get(restPath+"/"+id).Send())

	for _, name := range api.resolve(body.Get("schema")).Get("required").Array() {
		fields := example.Value().(map[string]any)
		delete(fields, name.Str)
		assert.Equal(t, name.Str, agrees(create, "default", server.B.Post(restPath, fields).Send()).Field())
	}
	for _, header := range api.Get("components.securitySchemes.@values.#.name").Array() {
		request := restPost(server.B.Caller, example.Raw)
		request.Header[header.Str] = nil
		agrees(create, "default", request.Send().Refused(http.StatusUnauthorized, "UNAUTHORIZED"))
	}
	statuses := server.A.Do(`{ __type(name: "PaymentStatus") { enumValues { name } } }`).Data("__type.enumValues.#.name")
	assert.ElementsMatch(t, gjson.Parse(strings.ToLower(statuses.Raw)).Value(), api.Get("components.schemas.PaymentRequest.properties.status.enum").Value())
}

func TestRESTPageRunsAsWritten(t *testing.T) {
	t.Parallel()
	needPrograms(t, "sh", "curl", "openssl", "jq")
	page, err := os.ReadFile("../docs/rest.md")
	require.NoError(t, err)
	server := startREST(t)
	ctx, cancel := context.WithTimeout(t.Context(), apitest.Patience)
	defer cancel()
	for range 2 {
		command := exec.CommandContext(ctx, "sh", "-euc", string(shellBlock.FindSubmatch(page)[1]))
		command.Env = append(os.Environ(), "NIAGA_URL="+server.URL, "NIAGA_KEY="+server.B.Key, "NIAGA_SECRET="+server.B.Secret)
		output, err := command.CombinedOutput()
		require.NoError(t, err, string(output))
		assert.Equal(t, `["INV-1001","pending",150000]`, gjson.GetBytes(output, "data.[external_id,status,total]").Raw, string(output))
	}
	assert.Equal(t, 1, server.B.Count("paymentRequests"))
}
