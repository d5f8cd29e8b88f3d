// Package extensions runs the values that a program gave to app.Extend.
package extensions

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime/debug"
	"slices"

	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/internal/extensions/host"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Set is a program's extensions on one database.
type Set struct {
	all   []extension.Extension
	rules []store.Rule
	// merged is nil if no extension has a schema.
	merged *merged
	// store is set by Install.
	store *store.Store
	// call is set once there is a server.
	call func(ctx context.Context, operation string, variables map[string]any, result any) error
}

// A name has no underscore, so that no extension's tables can pass for another's.
var nameForm = regexp.MustCompile(`^[a-z][a-z0-9]{0,23}$`)

// New finds what is wrong before any database is touched.
func New(all []extension.Extension) (_ *Set, err error) {
	s := &Set{all: all}
	for i, e := range all {
		if !nameForm.MatchString(e.Name) {
			return nil, fmt.Errorf("the extension %q: its Name needs a lower-case letter, and then up to 23 more of those or digits", e.Name)
		}
		if slices.ContainsFunc(all[:i], func(other extension.Extension) bool { return other.Name == e.Name }) {
			return nil, fmt.Errorf("two extensions are named %s: add it once, or rename one", e.Name)
		}
		if err := errors.Join(validateHandlers(e), validateRoutes(e)); err != nil {
			return nil, blame(e.Name, err)
		}
		if e.Rule != nil {
			s.rules = append(s.rules, s.ruleOf(e))
		}
	}
	s.merged, err = mergeSchemas(all)
	return s, err
}

func validateHandlers(e extension.Extension) error {
	for _, handlers := range []map[string]extension.Handler{e.BeforeCommit, e.AfterCommit} {
		for eventType, handler := range handlers {
			switch {
			case !slices.Contains(models.EventTypes(), eventType) || eventType == models.EventWebhookTest:
				return fmt.Errorf("it handles %q, which is no type of event; the query eventTypes lists them", eventType)
			case handler == nil:
				return fmt.Errorf("its handler of %s is nil", eventType)
			}
		}
	}
	return nil
}

// blame keeps the code of an error that is meant for the caller.
func blame(name string, err error) error {
	switch public, coded := errors.AsType[*models.Error](err); {
	case err == nil, coded && public.Code != "":
		return err
	case coded:
		return fmt.Errorf("the extension %s: an error has no Code: %s", name, err.Error())
	}
	return fmt.Errorf("the extension %s: %w", name, err)
}

// Install migrates the extensions' tables, and has the domain packages call them.
func (s *Set) Install(ctx context.Context, database *store.Store) error {
	s.store = database
	for _, e := range s.all {
		if err := database.Extend(ctx, e.Name, e.Migrations); err != nil {
			return blame(e.Name, err)
		}
		database.Hooks = s
	}
	return nil
}

// run is the way into an extension's code.
func run(ctx context.Context, name string, h host.Host, code func(context.Context) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		err = blame(name, err)
	}()
	ctx, end, err := host.Enter(ctx, h)
	if err != nil {
		return err
	}
	defer end()
	return code(ctx)
}

// hostOf takes nil for code that may change data.
func (s *Set) hostOf(place string, noWrites error) host.Host {
	return host.Host{Place: place, Store: s.store, Call: s.call, NoWrites: noWrites}
}

// asItself is for code that must do its job whoever set it off.
func asItself(ctx context.Context, name string, tenant *models.Tenant) context.Context {
	return models.WithCaller(ctx, models.SystemCaller(tenant, labelOf(name)))
}

func labelOf(name string) string { return "extension " + name }

func isRole(role models.Role) bool { return role.AtLeast(models.RoleMember) }

// Check runs the extensions' checks in one tenant's read.
func (s *Set) Check(ctx context.Context, tenant *models.Tenant, report func(difference string)) error {
	for _, e := range s.all {
		if e.Check == nil {
			continue
		}
		err := run(asItself(ctx, e.Name, tenant), e.Name, s.hostOf(e.Name, nil), func(ctx context.Context) error {
			return e.Check(ctx, func(difference string) { report(e.Name + ": " + difference) })
		})
		if err != nil {
			return err
		}
	}
	return nil
}
