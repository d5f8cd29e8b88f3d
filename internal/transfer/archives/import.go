package archives

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/engine"
)

// ImportOptions are the operator's answers to clashes, and what an import needs of the program.
type ImportOptions struct {
	// Slug and Code replace the tenant's own, unless they are empty.
	Slug, Code string
	// Join has addresses whose account here gets the membership, and LeaveOut those whose membership is dropped.
	Join, LeaveOut []string
	// WithoutExtensions are those whose rows are dropped.
	WithoutExtensions []string
	// Upgrade opens a SQLite database as any command would, without extensions, for the length of the work.
	Upgrade func(config store.Config, work func(*store.Store) error) error
}

// Imported says what an import made.
type Imported struct {
	*Summary
	// NewAccounts are addresses.
	NewAccounts []string
}

// Import adds the archive's tenant to a database, in one write.
func (a *Archive) Import(ctx context.Context, database *store.Store, options ImportOptions) (imported *Imported, _ error) {
	schema, err := database.Schema(ctx)
	if err != nil {
		return nil, err
	}
	err = a.inFormatOf(ctx, schema, options, func(from source) error {
		return database.Write(ctx, a.header.TenantID, func(write context.Context) (err error) {
			arrival := newArrival(write, schema, options)
			if err := from(ctx, arrival); err != nil {
				return err
			}
			imported, err = arrival.finish()
			return err
		})
	})
	return imported, err
}

// arrival is the sink that fits a tenant in among those of an installation.
type arrival struct {
	*tableFiller
	options          ImportOptions
	people           *people
	oldSlug, oldCode string
}

func newArrival(ctx context.Context, schema *engine.Schema, options ImportOptions) *arrival {
	return &arrival{tableFiller: newTableFiller(ctx, schema), options: options, people: newPeople(options)}
}

func (a *arrival) begin(name string, columns []column) error {
	if a.table.Name == store.AccountsTable {
		if err := a.people.checkAllAreSettled(); err != nil {
			return err
		}
	}
	return a.tableFiller.begin(name, columns)
}

func (a *arrival) add(row store.Row) (err error) {
	keep := true
	switch a.table.Name {
	case store.TenantsTable:
		err = a.name(row)
	case store.AccountsTable:
		keep, err = a.people.addAccount(a.tableFiller, row)
	case membershipsTable:
		keep, err = a.people.addMembership(a.tableFiller, row)
	}
	if err != nil || !keep {
		return err
	}
	return a.tableFiller.add(row)
}

func (a *arrival) name(row store.Row) error {
	a.oldSlug, a.oldCode = a.text(row, "slug"), a.text(row, "code")
	slug, code, err := identity.FreeNames(a.ctx, store.TenantID(a.ctx), cmp.Or(a.options.Slug, a.oldSlug), cmp.Or(a.options.Code, a.oldCode))
	row[a.table.Place("slug")], row[a.table.Place("code")] = slug, code
	return err
}

func (a *arrival) finish() (*Imported, error) {
	if a.oldSlug == "" {
		return nil, errors.New("the archive has no tenant")
	}
	if err := cmp.Or(a.flush(), a.people.checkAllAreSettled()); err != nil {
		return nil, err
	}
	ctx, err := identity.EnterArrived(a.ctx, a.oldSlug, a.oldCode)
	if err != nil {
		return nil, err
	}
	newAccounts, err := a.people.finish(ctx)
	if err != nil {
		return nil, fmt.Errorf("members: %w", err)
	}
	summary, err := summarise(ctx)
	return &Imported{summary, newAccounts}, err
}
