package web

import (
	"html"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	mainScript  = "/graphiql/assets/graphiql/main.js"
	reactBundle = "react@18.3.1/umd/react.production.min.js"
)

func TestWithoutABuildTheRootLeadsToGraphiQLAndTheConsoleSaysHowToBuild(t *testing.T) {
	mux := serve(t, unbuiltFiles(t))

	for _, path := range []string{"/", "/graphiql/"} {
		response := get(mux, path)
		assert.Equal(t, http.StatusFound, response.Code, path)
		assert.Equal(t, "/graphiql", response.Header().Get("Location"), path)
	}
	assert.Contains(t, get(mux, "/graphiql").Body.String(), "<title>Niaga API explorer</title>")
	assert.Contains(t, get(mux, "/console/").Body.String(), "make build")
}

func TestAProgramWhoseOwnFolderIsEmptyIsToldHowToBuild(t *testing.T) {
	err := RegisterWith(http.NewServeMux(), fstest.MapFS{"web/.gitkeep": {}})
	assert.ErrorContains(t, err, "go run github.com/niaga-api/niaga/web/build FOLDER")
}

func TestBuiltConsoleIsHomeAndAnswersDeepLinks(t *testing.T) {
	files := builtFiles(t)
	files["dist/console/index.html"] = &fstest.MapFile{Data: []byte("the console")}
	files["dist/console/assets/index-1.js"] = &fstest.MapFile{Data: []byte("its script")}
	mux := serve(t, files)

	for _, path := range []string{"/", "/console"} {
		assert.Equal(t, "/console/", get(mux, path).Header().Get("Location"), path)
	}
	page := get(mux, "/console/orders/ord_1")
	assert.Equal(t, "the console", page.Body.String())
	assert.Contains(t, page.Header().Get("Content-Security-Policy"), "default-src 'none'; script-src 'self'; style-src 'self';")
	assert.Contains(t, page.Header().Get("Content-Security-Policy"), "img-src 'self' https:; connect-src 'self';")
	assert.Equal(t, "its script", get(mux, "/console/assets/index-1.js").Body.String())
	assert.Equal(t, http.StatusNotFound, get(mux, "/console/assets/index-0.js").Code)
}

func TestBuiltPageNeedsNoNetwork(t *testing.T) {
	mux := serve(t, builtFiles(t))
	page := get(mux, "/graphiql")

	urls := linkedURLs(page)
	require.Contains(t, urls, "/graphiql/assets/dist/"+reactBundle)
	for _, url := range urls {
		require.True(t, strings.HasPrefix(url, assetsPath), url)
		assert.Equal(t, http.StatusOK, get(mux, url).Code, url)
	}
	assert.NotContains(t, page.Header().Get("Content-Security-Policy"), "https:")
}

func TestUnbuiltPageAllowsOnlyPinnedCDNFiles(t *testing.T) {
	page := get(serve(t, unbuiltFiles(t)), "/graphiql")
	policy := strings.Fields(strings.ReplaceAll(page.Header().Get("Content-Security-Policy"), ";", ""))

	require.Contains(t, linkedURLs(page), cdnURL+reactBundle)
	for _, lib := range pinnedLibraries(t) {
		url := cdnURL + lib.versionedPath()
		assert.Contains(t, html.UnescapeString(page.Body.String()), url+`" integrity="`+lib.Integrity+`"`)
		assert.Contains(t, policy, url)
	}
	assert.Equal(t, len(pinnedLibraries(t)), strings.Count(strings.Join(policy, " "), "https:"))
}

func TestBuildOfAnotherVersionIsNotUsed(t *testing.T) {
	files := unbuiltFiles(t)
	files["dist/react@17.0.0/umd/react.production.min.js"] = &fstest.MapFile{}

	assert.Contains(t, linkedURLs(get(serve(t, files), "/graphiql")), cdnURL+reactBundle)
}

func TestPageHasAStrictPolicyWithAFreshNonce(t *testing.T) {
	mux := serve(t, builtFiles(t))
	page := get(mux, "/graphiql")
	policy := page.Header().Get("Content-Security-Policy")

	for _, directive := range []string{"default-src 'none'", "script-src 'self';", "connect-src 'self';", "frame-ancestors 'none'"} {
		assert.Contains(t, policy, directive)
	}
	assert.NotContains(t, policy, "unsafe")
	assert.Equal(t, "nosniff", page.Header().Get("X-Content-Type-Options"))
	assert.Equal(t, "no-store", page.Header().Get("Cache-Control"))

	nonce := regexp.MustCompile(`'nonce-(\w+)'`).FindStringSubmatch(policy)
	require.NotNil(t, nonce)
	assert.Contains(t, page.Body.String(), nonce[1])
	assert.NotContains(t, get(mux, "/graphiql").Body.String(), nonce[1])
}

func TestOwnCodeIsRevalidatedAndLibrariesAreKept(t *testing.T) {
	mux := serve(t, builtFiles(t))
	script := get(mux, mainScript)

	assert.Equal(t, "text/javascript; charset=utf-8", script.Header().Get("Content-Type"))
	assert.Equal(t, "nosniff", script.Header().Get("X-Content-Type-Options"))
	assert.Equal(t, "no-cache", script.Header().Get("Cache-Control"))
	assert.Equal(t, http.StatusNotModified, get(mux, mainScript, "If-None-Match", script.Header().Get("ETag")).Code)
	assert.Contains(t, get(mux, "/graphiql/assets/dist/"+reactBundle).Header().Get("Cache-Control"), "immutable")
}

func TestOnlyAssetsAreServed(t *testing.T) {
	mux := serve(t, unbuiltFiles(t))
	for _, name := range []string{"", "graphiql/", "graphiql/index.html", "libraries.json", "dist/" + reactBundle} {
		assert.Equal(t, http.StatusNotFound, get(mux, assetsPath+name).Code, name)
	}
}

// unbuiltFiles is what a fresh clone embeds, whether or not this one has been built.
func unbuiltFiles(t *testing.T) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{}
	require.NoError(t, fs.WalkDir(embedded, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, buildFolder) {
			return err
		}
		content, err := embedded.ReadFile(name)
		files[name] = &fstest.MapFile{Data: content}
		return err
	}))
	return files
}

func builtFiles(t *testing.T) fstest.MapFS {
	t.Helper()
	files := unbuiltFiles(t)
	for _, lib := range pinnedLibraries(t) {
		files[buildFolder+lib.versionedPath()] = &fstest.MapFile{Data: []byte("/* stand-in */")}
	}
	return files
}

func pinnedLibraries(t *testing.T) []library {
	t.Helper()
	libraries, err := loadLibraries(embedded)
	require.NoError(t, err)
	return libraries
}

func serve(t *testing.T, files fs.FS) *http.ServeMux {
	t.Helper()
	mux := http.NewServeMux()
	require.NoError(t, register(mux, files))
	return mux
}

func get(handler http.Handler, path string, headerPairs ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, path, nil)
	for i := 0; i < len(headerPairs); i += 2 {
		request.Header.Set(headerPairs[i], headerPairs[i+1])
	}
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	return response
}

func linkedURLs(page *httptest.ResponseRecorder) []string {
	var urls []string
	for _, match := range regexp.MustCompile(`(?:src|href)="([^"]*)"`).FindAllStringSubmatch(page.Body.String(), -1) {
		urls = append(urls, match[1])
	}
	return urls
}
