package web

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
)

const (
	buildFolder = "dist/"
	cdnURL      = "https://cdn.jsdelivr.net/npm/"
)

// library is a browser bundle from npm, as pinned in libraries.json.
type library struct {
	Package   string `json:"package"`
	Version   string `json:"version"`
	File      string `json:"file"`
	Integrity string `json:"integrity"`

	embedded bool
}

func loadLibraries(files fs.FS) ([]library, error) {
	manifest, err := fs.ReadFile(files, "libraries.json")
	if err != nil {
		return nil, err
	}
	var libraries []library
	if err := json.Unmarshal(manifest, &libraries); err != nil {
		return nil, fmt.Errorf("read libraries.json: %w", err)
	}
	for i, lib := range libraries {
		_, err := fs.Stat(files, buildFolder+lib.versionedPath())
		libraries[i].embedded = err == nil
	}
	return libraries, nil
}

// versionedPath is the same in the build folder and on the CDN. Because it
// holds the version, a build left over from an older version is never used.
func (l library) versionedPath() string {
	return l.Package + "@" + l.Version + "/" + l.File
}

// URL is where the browser gets the file.
func (l library) URL() string {
	if l.embedded {
		return assetsPath + buildFolder + l.versionedPath()
	}
	return cdnURL + l.versionedPath()
}

// IsStylesheet tells CSS from JavaScript.
func (l library) IsStylesheet() bool {
	return path.Ext(l.File) == ".css"
}
