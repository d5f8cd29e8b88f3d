// Package web serves Niaga's console and its GraphiQL page.
//
// `npm run build` writes the console and GraphiQL's libraries into dist/, which is not committed.
// A binary compiled without that step has no console, and sends the browser to a CDN for the very same libraries.
package web

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
)

const (
	pagePath   = "/graphiql"
	assetsPath = pagePath + "/assets/"
)

// The "all:" prefix takes in dist/.gitkeep, so that the pattern matches before any build.
//
//go:embed graphiql common client/*.js console/unbuilt.html libraries.json all:dist
var embedded embed.FS

// Register serves /console/ and /graphiql. The site's root leads to the console if it was built, and else to GraphiQL.
func Register(mux *http.ServeMux) {
	if err := register(mux, embedded); err != nil {
		// The files are fixed at compile time, so only a broken checkout gets here.
		panic(fmt.Errorf("web: %w", err))
	}
}

// RegisterWith is Register with a build from elsewhere, unless that is nil.
func RegisterWith(mux *http.ServeMux, built fs.FS) error {
	if built == nil {
		return register(mux, embedded)
	}
	found, err := fs.Glob(built, "*/console/index.html")
	if err != nil || len(found) != 1 {
		return errors.New("it needs one built console: run `go run github.com/niaga-api/niaga/web/build FOLDER`, then build this program again with //go:embed all:FOLDER")
	}
	return register(mux, withBuild{built, path.Dir(path.Dir(found[0]))})
}

// withBuild is the embedded files, with another folder in the place of their own build.
type withBuild struct {
	files  fs.FS
	folder string
}

func (b withBuild) Open(name string) (fs.File, error) {
	if inside, isBuilt := strings.CutPrefix(name+"/", buildFolder); isBuilt {
		return b.files.Open(path.Join(b.folder, inside))
	}
	return embedded.Open(name)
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
	console, err := loadConsole(files)
	if err != nil {
		return err
	}

	home := pagePath
	if console.built {
		home = consolePath
	}
	mux.Handle("GET /{$}", http.RedirectHandler(home, http.StatusFound))
	mux.Handle("GET "+pagePath+"/{$}", http.RedirectHandler(pagePath, http.StatusFound))
	mux.Handle("GET "+pagePath, page)
	mux.Handle("GET "+consolePath, console)
	for _, asset := range assets {
		if name, ofConsole := strings.CutPrefix(asset.name, consoleFolder); ofConsole {
			mux.Handle("GET "+consolePath+name, asset)
		} else {
			mux.Handle("GET "+assetsPath+asset.name, asset)
		}
	}
	return nil
}
