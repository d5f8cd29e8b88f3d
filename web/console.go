package web

import (
	"errors"
	"io/fs"
	"net/http"
	"strings"
)

const (
	consolePath   = "/console/"
	consoleFolder = buildFolder + "console/"

	// A listing's picture may be at any https address.
	consolePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' https:; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

// console is the document of the single-page console or, if it was not built, a page that says how to.
type console struct {
	document []byte
	built    bool
}

func loadConsole(files fs.FS) (console, error) {
	document, err := fs.ReadFile(files, consoleFolder+"index.html")
	if !errors.Is(err, fs.ErrNotExist) {
		return console{document: document, built: true}, err
	}
	document, err = fs.ReadFile(files, "console/unbuilt.html")
	return console{document: document}, err
}

// ServeHTTP answers every path of the console with the one document, whose script picks the page.
func (c console) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A tab from before an upgrade may ask for a script that is gone.
	if strings.HasPrefix(r.URL.Path, consolePath+"assets/") {
		http.NotFound(w, r)
		return
	}
	setPageHeaders(w.Header(), consolePolicy)
	_, _ = w.Write(c.document) // an error means that the browser has gone
}
