package archives

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/engine"
)

// inFormatOf gives the work the archive's tenant, with the tables and columns of a schema.
func (a *Archive) inFormatOf(ctx context.Context, schema *engine.Schema, options ImportOptions, work func(source) error) error {
	if a.header.Schema > schema.Format {
		return fmt.Errorf("the archive has schema %d, and this niaga knows those up to %d: run a newer release", a.header.Schema, schema.Format)
	}
	extensions, err := a.extensionsIn(schema, options.WithoutExtensions)
	if err != nil {
		return err
	}
	archived := a.without(options.WithoutExtensions)
	behind := slices.ContainsFunc(extensions, func(e extension) bool { return e.archived < len(e.steps) })
	if a.header.Schema == schema.Format && !behind {
		return work(archived)
	}
	return upgrade{a.header, extensions, options}.run(ctx, archived, work)
}

// extension is one that both the archive and the installation have.
type extension struct {
	name string
	// steps are the migrations that have run in the installation. The archive has had the first of them.
	steps    []string
	archived int
}

// extensionsIn refuses an archive with rows that the installation's extensions do not know how to hold.
func (a *Archive) extensionsIn(schema *engine.Schema, dropped []string) (shared []extension, _ error) {
	withRows := map[string]bool{}
	for table := range a.tables {
		withRows[engine.Table{Name: table}.Extension()] = true
	}
	for _, name := range dropped {
		if a.header.Extensions[name] == nil {
			return nil, fmt.Errorf("the archive has no extension %q", name)
		}
	}
	installed := extensionDigests(schema)
	for _, name := range slices.Sorted(maps.Keys(a.header.Extensions)) {
		archived, own := a.header.Extensions[name], installed[name]
		var problem string
		switch {
		case slices.Contains(dropped, name):
		case len(archived) <= len(own) && slices.Equal(archived, own[:len(archived)]):
			shared = append(shared, extension{name, schema.Extensions[name], len(archived)})
		case own == nil:
			problem = "which this installation does not have"
		case len(archived) > len(own):
			problem = fmt.Sprintf("which has had %d migrations there and %d here", len(archived), len(own))
		default:
			problem = "whose migrations differ from those that have run here"
		}
		if problem != "" && withRows[name] {
			return nil, fmt.Errorf("the archive has rows of the extension %q, %s. Import it with a build that has the same or a later version, "+
				"or drop those rows with --without-extension", name, problem)
		}
	}
	return shared, nil
}

// upgrade brings an older archive up to date in a scratch SQLite database, with the migrations that upgrade any
// other database. So there is nothing to write for archives when the schema changes.
type upgrade struct {
	header     header
	extensions []extension
	options    ImportOptions
}

func (u upgrade) run(ctx context.Context, archived source, work func(source) error) error {
	folder, err := os.MkdirTemp("", "niaga-import-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	// The key is never stored, so a folder that a kill leaves behind gives no sealed value away.
	config := store.Config{Database: filepath.Join(folder, "niaga.db"), MasterKey: seal.NewKeyText(), Clock: time.Now, Log: slog.New(slog.DiscardHandler)}
	old := config
	old.Format = u.header.Schema
	scratch, err := store.Open(ctx, old)
	if err != nil {
		return err
	}
	if err := errors.Join(u.fill(ctx, scratch, archived), scratch.Close()); err != nil {
		return err
	}
	return u.options.Upgrade(config, func(scratch *store.Store) error {
		schema, err := u.extend(ctx, scratch, func(e extension) []string { return e.steps })
		if err != nil {
			return err
		}
		return work(func(ctx context.Context, to sink) error {
			return scratch.Read(ctx, u.header.TenantID, func(ctx context.Context) error { return readTenant(ctx, schema, to) })
		})
	})
}

func (u upgrade) fill(ctx context.Context, scratch *store.Store, archived source) error {
	schema, err := u.extend(ctx, scratch, func(e extension) []string { return e.steps[:e.archived] })
	if err != nil {
		return err
	}
	return scratch.Write(ctx, u.header.TenantID, func(ctx context.Context) error {
		filler := newTableFiller(ctx, schema)
		return cmp.Or(archived(ctx, filler), filler.flush())
	})
}

func (u upgrade) extend(ctx context.Context, scratch *store.Store, steps func(extension) []string) (*engine.Schema, error) {
	for _, e := range u.extensions {
		if err := scratch.Extend(ctx, e.name, steps(e)); err != nil {
			return nil, fmt.Errorf("upgrade the rows of the extension %s: %w", e.name, err)
		}
	}
	return scratch.Schema(ctx)
}
