package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

// contentTypes lists the kinds of file that are served. The mime package is not
// used because it follows the host's settings, and under nosniff a wrong type
// breaks the page.
var contentTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

// asset is one static file. It is hashed and compressed on first use, so that a
// server whose page nobody opens pays nothing at start-up.
type asset struct {
	name    string
	plain   func() representation
	gzipped func() representation
}

type representation struct {
	body []byte
	etag string
}

func loadAssets(files fs.FS) ([]asset, error) {
	var assets []asset
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || contentTypes[path.Ext(name)] == "" {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		assets = append(assets, asset{
			name:    name,
			plain:   sync.OnceValue(func() representation { return represent(content) }),
			gzipped: sync.OnceValue(func() representation { return represent(compress(content)) }),
		})
		return nil
	})
	return assets, err
}

func (a asset) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Type", contentTypes[path.Ext(a.name)])
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", a.cacheControl())
	header.Add("Vary", "Accept-Encoding")

	load := a.plain
	if acceptsGzip(r) {
		header.Set("Content-Encoding", "gzip")
		load = a.gzipped
	}
	chosen := load()
	header.Set("ETag", chosen.etag)
	http.ServeContent(w, r, a.name, time.Time{}, bytes.NewReader(chosen.body))
}

// cacheControl lets browsers keep a built file, whose path holds its version or hash, and
// makes them revalidate the GraphiQL page's own code, which changes with the binary.
func (a asset) cacheControl() string {
	if strings.HasPrefix(a.name, buildFolder) {
		return "public, max-age=31536000, immutable"
	}
	return "no-cache"
}

func represent(body []byte) representation {
	return representation{body: body, etag: fmt.Sprintf(`"%x"`, sha256.Sum256(body))}
}

func compress(content []byte) []byte {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, _ = writer.Write(content) // writing to memory cannot fail
	_ = writer.Close()
	return compressed.Bytes()
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(strings.ToLower(r.Header.Get("Accept-Encoding")), ",") {
		coding, weight, weighted := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if coding == "gzip" {
			quality, _ := strconv.ParseFloat(weight, 64) // an unreadable weight counts as a refusal
			return !weighted || quality > 0
		}
	}
	return false
}
