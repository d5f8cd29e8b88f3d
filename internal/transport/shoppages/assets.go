package shoppages

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/niaga-api/niaga/internal/transport/requests"
)

//go:embed assets
var assetFiles embed.FS

// assetTypes stands in for package mime, which follows the host's settings.
var assetTypes = map[string]string{".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

type asset struct {
	body []byte
	// imports are the modules that a script names.
	imports []string
}

var importForm = regexp.MustCompile(`from '\./([\w-]+\.js)';`)

var assets = sync.OnceValue(func() map[string]asset {
	byName := map[string]asset{}
	entries, _ := assetFiles.ReadDir("assets") // what is embedded can be read
	for _, entry := range entries {
		var file asset
		file.body, _ = assetFiles.ReadFile("assets/" + entry.Name())
		for _, match := range importForm.FindAllSubmatch(file.body, -1) {
			file.imports = append(file.imports, string(match[1]))
		}
		byName[entry.Name()] = file
	}
	return byName
})

// assetsVersion is one for all files, because they import each other by relative addresses.
var assetsVersion = sync.OnceValue(func() string {
	digest := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(assets())) {
		digest.Write(assets()[name].body)
	}
	return hex.EncodeToString(digest.Sum(nil)[:6])
})

// importsOf returns the modules that a script needs, directly or not.
func importsOf(script string) (all []string) {
	for _, name := range assets()[script].imports {
		all = append(append(all, name), importsOf(name)...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("file")
	file, known := assets()[name]
	if !known {
		requests.Fail(w, r, errNoSuchPage)
		return
	}
	// During an upgrade, a page from one replica may ask another for its files. Those must not be kept under the wrong version.
	w.Header().Set("Cache-Control", "no-store")
	if r.PathValue("version") == assetsVersion() {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	w.Header().Set("Content-Type", assetTypes[path.Ext(name)]+"; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file.body))
}
