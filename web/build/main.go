// Build writes the console and GraphiQL's libraries into a folder, for a program with its own main to embed
// and give to app.WithWeb. Run it in that program's module. It needs npm.
//
//	go run github.com/niaga-api/niaga/web/build FOLDER
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run github.com/niaga-api/niaga/web/build FOLDER")
		os.Exit(2)
	}
	if err := build(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "build:", err)
		os.Exit(1)
	}
}

func build(ctx context.Context, folder string) error {
	if err := checkReplaceable(folder); err != nil {
		return err
	}
	module, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "github.com/niaga-api/niaga").Output()
	if err != nil {
		return fmt.Errorf("find Niaga among this module's requirements: %w", err)
	}
	// Go's module cache is read-only, so npm works on a copy.
	scratch, err := os.MkdirTemp("", "niaga-web-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := os.CopyFS(scratch, sources{os.DirFS(strings.TrimSpace(string(module)))}); err != nil {
		return err
	}
	for _, arguments := range [][]string{{"ci", "--prefer-offline", "--no-audit"}, {"run", "build"}} {
		npm := exec.CommandContext(ctx, "npm", arguments...)
		npm.Dir, npm.Stdout, npm.Stderr = filepath.Join(scratch, "web"), os.Stderr, os.Stderr
		if err := npm.Run(); err != nil {
			return fmt.Errorf("npm %s: %w", strings.Join(arguments, " "), err)
		}
	}
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	return os.CopyFS(folder, os.DirFS(filepath.Join(scratch, "web", "dist")))
}

// checkReplaceable keeps a mistyped folder from being emptied.
func checkReplaceable(folder string) error {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if name := entry.Name(); name != ".gitkeep" && name != "console" && !strings.Contains(name, "@") {
			return fmt.Errorf("%s holds %s, which no build wrote: name a new folder", folder, name)
		}
	}
	return err
}

// sources is the part of Niaga's module that the build reads.
type sources struct{ fs.FS }

func (s sources) ReadDir(name string) (wanted []fs.DirEntry, _ error) {
	entries, err := fs.ReadDir(s.FS, name)
	for _, entry := range entries {
		if entry.Name() != "node_modules" && (name != "." || entry.Name() == "web" || entry.Name() == "schema.graphqls") {
			wanted = append(wanted, entry)
		}
	}
	return wanted, err
}
