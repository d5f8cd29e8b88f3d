package test

import (
	"compress/gzip"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/middleware"
)

// accepting names the encodings itself, so Go's client leaves the answer as it came.
func accepting(encodings string, request *apitest.Request) *apitest.Answer {
	request.Header.Set("Accept-Encoding", encodings)
	return request.Send()
}

func gunzip(t *testing.T, packed string) (string, error) {
	t.Helper()
	reader, err := gzip.NewReader(strings.NewReader(packed))
	require.NoError(t, err)
	text, err := io.ReadAll(reader)
	return string(text), err
}

func TestLongTextIsCompressedForThoseWhoAcceptIt(t *testing.T) {
	shop := startStall(t)
	shop.Do(apitest.PlaceOrder, vars{"input": vars{"items": teaLines(1), "note": strings.Repeat("note ", 400)}}).OK()
	for name, request := range map[string]*apitest.Request{
		"a query":         shop.Request(`{ orders { nodes { note } } }`),
		"a mutation":      shop.Request(`mutation { customerCreate(input: {name: "Ayu"}) { ` + aliases(100, "id") + ` } }`),
		"a table":         shop.Get("/exports/orders.csv"),
		"the audit log":   shop.Get("/exports/audit-log.jsonl"),
		"a shop's page":   shop.Stranger(1).Get("/shop/shop-a/"),
		"a shop's script": shop.Stranger(1).Get("/shop/shop-a/assets/any/page.js"),
		"a staff script":  shop.Stranger(1).Get("/graphiql/assets/graphiql/main.js"),
	} {
		packed := accepting("zstd, br, GZIP", request)
		require.Equal(t, "gzip", packed.Header.Get("Content-Encoding"), name)
		text, err := gunzip(t, packed.Body)
		require.NoError(t, err, name)
		assert.Less(t, len(packed.Body), len(text), name)
		// The mutation is replayed from here on.
		for _, encodings := range []string{"identity", "br", "gzip;q=0"} {
			plain := accepting(encodings, request)
			assert.Equal(t, text, plain.Body, name)
			assert.Contains(t, plain.Header.Values("Vary"), "Accept-Encoding", name)
		}
		assert.Equal(t, packed.Body, accepting("gzip", request).Body, name)
	}
	assert.Equal(t, 1, shop.Count("customers"))
}

func TestACompressedAnswerIsRevalidatedByItsTag(t *testing.T) {
	shop := startStall(t)
	for _, request := range []*apitest.Request{
		queryByGET(shop.Stranger(1), `{ shop { `+aliases(100, "name")+` } }`),
		shop.Stranger(1).Get("/graphiql/assets/graphiql/main.js"),
	} {
		packed := accepting("gzip", request)
		require.Equal(t, "gzip", packed.Header.Get("Content-Encoding"))
		assert.Regexp(t, `^W/"`, packed.Header.Get("ETag"))
		request.Header.Set("If-None-Match", packed.Header.Get("ETag"))
		for _, encodings := range []string{"gzip", "identity"} {
			again := accepting(encodings, request)
			assert.Equal(t, []any{http.StatusNotModified, packed.Header.Get("ETag")}, []any{again.Status, again.Header.Get("ETag")})
			assert.Equal(t, packed.Header.Values("Vary"), again.Header.Values("Vary"))
		}
	}
}

func TestSecretsPicturesAndStreamsAreNotCompressed(t *testing.T) {
	shop := startStall(t, standIn(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, strings.Repeat("row\n", 1000)) }))
	order := shop.Order(teaLines(1)...)
	link := shop.Do(`query($id: ID!) { order(id: $id) { url } }`, vars{"id": order}).Data("order.url").Str
	picture := shop.Do(addImage, vars{"id": shop.listing, "input": vars{"base64": encodedPicture("jpg", 800, 800)}}).Data("listingImageAdd.images.0.url").Str
	newKey := shop.Request(`mutation { apiKeyCreate(input: {name: "Till", role: MEMBER}) { ` + aliases(30, "secret") + ` } }`)
	newKey.Send().OK()
	setTenant(shop.Shop, vars{"name": strings.Repeat("茶", 255)})

	for name, request := range map[string]*apitest.Request{
		"a replayed key":          newKey,
		"a route for credentials": shop.Stranger(1).Get("/auth/stand-in"),
		"an order's link":         shop.Request(`{ orders { nodes { url ` + aliases(50, "id") + ` } } }`),
		"an order's page":         shop.Stranger(1).Get(strings.TrimPrefix(link, shop.Server.URL)),
		"a sensitive batch":       shop.Stranger(1).Post("/shop/shop-a/graphql", append(repeated(2, shopsName, nil), vars{"query": `{ order(token: "none") { number } }`})),
		"a picture":               shop.Stranger(1).Get(picture),
	} {
		answer := accepting("gzip", request)
		assert.Equal(t, []any{http.StatusOK, ""}, []any{answer.Status, answer.Header.Get("Content-Encoding")}, name)
		assert.Greater(t, len(answer.Body), 1024, name)
	}

	subscription := streamRequest(shop.Caller, everyOrderChange)
	subscription.Header.Set("Accept-Encoding", "gzip")
	stream := tryStream(t, subscription)
	shop.Move(order, "orderMarkPaid")
	stream.expect(order, "PAID")
}

// standIn answers paths that end in /stand-in with a file, which a test can make long, slow or broken.
func standIn(serve http.HandlerFunc) apitest.Config {
	return apitest.Config{Options: []app.Option{app.Use(httpPlugin("stand-in", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if !strings.HasSuffix(r.URL.Path, "/stand-in") {
			next.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/csv")
		serve(w, r)
	}), middleware.After("auth"))}}
}

// Over HTTP/1.0, which some proxies speak, a broken connection looks like the end of the file.
func TestHalfAFileIsNoWholeGzipStream(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, standIn(func(w http.ResponseWriter, _ *http.Request) {
		for range 10_000 {
			fmt.Fprintln(w, rand.Text())
		}
		panic(http.ErrAbortHandler)
	}))
	assert.Zero(t, accepting("gzip", server.Anonymous().Get("/stand-in")).Status)

	connection, err := net.Dial("tcp", strings.TrimPrefix(server.URL, "http://"))
	require.NoError(t, err)
	defer connection.Close()
	require.NoError(t, connection.SetDeadline(time.Now().Add(apitest.Patience)))
	fmt.Fprint(connection, "GET /stand-in HTTP/1.0\r\nAccept-Encoding: gzip\r\n\r\n")
	answer, err := io.ReadAll(connection)
	require.NoError(t, err)
	_, body, _ := strings.Cut(string(answer), "\r\n\r\n")
	_, err = gunzip(t, body)
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
}

func TestWhileEveryCompressorIsBusyAnswersGoPlain(t *testing.T) {
	t.Parallel()
	const compressors = 32
	begun, finish := make(chan struct{}, compressors), make(chan struct{})
	server := apitest.Start(t, standIn(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, strings.Repeat("row\n", 1000))
		begun <- struct{}{}
		<-finish
	}))
	encoding := func() string {
		return accepting("gzip", server.B.Request(`{ tenant { `+aliases(100, "id")+` } }`)).Header.Get("Content-Encoding")
	}
	for range compressors {
		go accepting("gzip", server.Anonymous().Get("/stand-in"))
		<-begun
	}
	assert.Empty(t, encoding())
	close(finish)
	apitest.Eventually(t, "a compressor is free", func() bool { return encoding() == "gzip" })
}
