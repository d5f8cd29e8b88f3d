package extensions

import (
	"context"
	"errors"
	"net/http"

	"github.com/niaga-api/niaga/internal/extensions/host"
	"github.com/niaga-api/niaga/middleware"
)

var errPluginWrites = errors.New("a plugin cannot change anything: do that in a mutation, a handler or a route")

// AddPlugins puts the extensions' plugins into the pipeline.
func (s *Set) AddPlugins(pipeline *middleware.Pipeline) error {
	for _, e := range s.all {
		for _, plugin := range e.Plugins {
			if err := pipeline.Insert(s.hosted(e.Name, plugin.Plugin), plugin.Position); err != nil {
				return blame(e.Name, err)
			}
		}
	}
	return nil
}

// hosted lets a plugin's stages read the extension's tables.
func (s *Set) hosted(name string, plugin middleware.Plugin) middleware.Plugin {
	wrapped := middleware.Plugin{Name: plugin.Name}
	if plugin.HTTP != nil {
		wrapped.HTTP = func(next http.Handler) http.Handler {
			stage := plugin.HTTP(next)
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				ctx, end := host.Begin(r.Context(), s.hostOf(name, errPluginWrites))
				defer end()
				stage.ServeHTTP(w, r.WithContext(ctx))
			})
		}
	}
	if plugin.Operation != nil {
		wrapped.Operation = func(next middleware.OperationHandler) middleware.OperationHandler {
			stage := plugin.Operation(next)
			return func(ctx context.Context, operation *middleware.Operation) (*middleware.Result, error) {
				ctx, end := host.Begin(ctx, s.hostOf(name, errPluginWrites))
				defer end()
				return stage(ctx, operation)
			}
		}
	}
	return wrapped
}
