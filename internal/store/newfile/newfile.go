// Package newfile writes a file that only its owner can read, whole or not at all, and never over another.
package newfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Write has the file filled under another name, so that one that was cut off is never taken for a whole one.
func Write(path string, fill func(partial *os.File) error) error {
	taken := fmt.Errorf("%s exists already; give a new file's name", path)
	if _, err := os.Lstat(path); err == nil {
		return taken
	}
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.partial")
	if err != nil {
		return err
	}
	defer func() { _, _ = partial.Close(), os.Remove(partial.Name()) }() // both are done already if all went well
	if err := fill(partial); err != nil {
		return err
	}
	if err := errors.Join(partial.Sync(), partial.Close()); err != nil {
		return err
	}
	// Renaming would replace a file that has appeared meanwhile, so the name is claimed first.
	claim, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return taken
	}
	if err != nil {
		return err
	}
	return errors.Join(claim.Close(), os.Rename(partial.Name(), path))
}
