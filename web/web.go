// Package web serves Niaga's GraphiQL page.
//
// The page's own code is committed and served as it is. Its libraries are not
// committed: `npm run build` copies them into dist/, and a binary compiled
// without that step sends the browser to a CDN for the very same files.
package web

import (
	"embed"
	"fmt"
	"io/fs"
	"net/http"
)

const (
	pagePath   = "/graphiql"
	assetsPath = pagePath + "/assets/"
)

// The "all:" prefix takes in dist/.gitkeep, so that the pattern matches before any build.
//
//go:embed graphiql client/*.js libraries.json all:dist
var embedded embed.FS

// Register serves the GraphiQL page at /graphiql, its assets below that, and
// redirects the site's root to it.
func Register(mux *http.ServeMux) {
	if err := register(mux, embedded); err != nil {
		// The files are fixed at compile time, so only a broken checkout gets here.
		panic(fmt.Errorf("web: %w", err))
	}
}

func register(mux *http.ServeMux, files fs.FS) error {
	libraries, err := loadLibraries(files)
	if err != nil {
		return err
	}
	page, err := newPage(files, libraries)
	if err != nil {
		return err
	}
	assets, err := loadAssets(files)
	if err != nil {
		return err
	}

	toPage := http.RedirectHandler(pagePath, http.StatusFound)
	mux.Handle("GET /{$}", toPage)
	mux.Handle("GET "+pagePath+"/{$}", toPage)
	mux.Handle("GET "+pagePath, page)
	for _, asset := range assets {
		mux.Handle("GET "+assetsPath+asset.name, asset)
	}
	return nil
}
