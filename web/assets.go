package web

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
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

// asset is one static file. It is hashed on first use, so that a server whose page nobody opens pays nothing at start-up.
type asset struct {
	name    string
	content []byte
	etag    func() string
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
		// A weak tag holds for the file whether or not the pipeline compresses it.
		etag := sync.OnceValue(func() string { return fmt.Sprintf(`W/"%x"`, sha256.Sum256(content)) })
		assets = append(assets, asset{name, content, etag})
		return nil
	})
	return assets, err
}

func (a asset) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Type", contentTypes[path.Ext(a.name)])
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", a.cacheControl())
	header.Set("ETag", a.etag())
	http.ServeContent(w, r, a.name, time.Time{}, bytes.NewReader(a.content))
}

// cacheControl lets browsers keep a built file, whose path holds its version or hash, and
// makes them revalidate the GraphiQL page's own code, which changes with the binary.
func (a asset) cacheControl() string {
	if strings.HasPrefix(a.name, buildFolder) {
		return "public, max-age=31536000, immutable"
	}
	return "no-cache"
}
