// This is Niaga with one more plugin. It takes the same commands and settings as niaga itself.
//
//	OFFICE_NETWORK=10.0.0.0/8 go run ./examples/plugin serve
package main

import (
	"cmp"
	"context"
	"log"
	"net/http"
	"net/netip"
	"os"
	"slices"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

func main() {
	office, err := netip.ParsePrefix(cmp.Or(os.Getenv("OFFICE_NETWORK"), "127.0.0.0/8"))
	if err != nil {
		log.Fatalf("OFFICE_NETWORK: %v", err)
	}
	app.Main(app.Use(houseRules(office), middleware.After("auth")))
}

// houseRules admits callers from one network only, and lets no backend adjust stock.
func houseRules(office netip.Prefix) middleware.Plugin {
	return middleware.Plugin{
		Name: "house-rules",
		HTTP: func(next http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if !office.Contains(middleware.ClientAddress(r.Context())) {
					middleware.Fail(w, r, models.Errorf(models.CodeForbidden, "call from the office network"))
					return
				}
				next.ServeHTTP(w, r)
			})
		},
		Operation: func(next middleware.OperationHandler) middleware.OperationHandler {
			return func(ctx context.Context, operation *middleware.Operation) (*middleware.Result, error) {
				if operation.Caller.Actor.Kind == models.ActorAPIKey && slices.Contains(operation.RootFields, "stockAdjust") {
					return nil, models.Errorf(models.CodeForbidden, "only a person may adjust stock")
				}
				return next(ctx, operation)
			}
		},
	}
}
