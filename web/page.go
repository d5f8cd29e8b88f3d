package web

import (
	"crypto/rand"
	"html/template"
	"io/fs"
	"net/http"
	"strings"
)

// page is the HTML document, with the content security policy that goes with it.
type page struct {
	template  *template.Template
	libraries []library
}

type pageData struct {
	AssetsPath string
	Libraries  []library
	StyleNonce string
}

func newPage(files fs.FS, libraries []library) (*page, error) {
	parsed, err := template.ParseFS(files, "graphiql/index.html")
	if err != nil {
		return nil, err
	}
	return &page{template: parsed, libraries: libraries}, nil
}

func (p *page) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	styleNonce := rand.Text()
	setPageHeaders(w.Header(), p.contentSecurityPolicy(styleNonce))

	// The template is fixed and tested, so an error here means that the browser has gone.
	_ = p.template.Execute(w, pageData{AssetsPath: assetsPath, Libraries: p.libraries, StyleNonce: styleNonce})
}

func setPageHeaders(header http.Header, contentSecurityPolicy string) {
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-store") // a page holds a nonce, or names this build's files
}

// contentSecurityPolicy names each CDN file in full: allowing the CDN's host
// would allow every package on npm, on a page that holds secrets.
func (p *page) contentSecurityPolicy(styleNonce string) string {
	scripts := "script-src 'self'"
	styles := "style-src 'self' 'nonce-" + styleNonce + "'" // GraphiQL's dialogs add a <style>
	for _, lib := range p.libraries {
		switch {
		case lib.embedded:
		case lib.IsStylesheet():
			styles += " " + lib.URL()
		default:
			scripts += " " + lib.URL()
		}
	}
	return strings.Join([]string{
		"default-src 'none'",
		scripts,
		styles,
		"font-src data:", // GraphiQL's stylesheet carries its fonts inline
		"img-src 'self' data:",
		"connect-src 'self'",
		"base-uri 'none'",
		"form-action 'none'",
		"frame-ancestors 'none'",
	}, "; ")
}
