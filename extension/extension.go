// Package extension lets a program with its own main add rules, handlers, tables, routes and GraphQL fields to Niaga.
// Give an Extension to app.Extend. docs/extensions.md is the guide.
//
// The functions here take the context that Niaga gave to the extension's code. It carries the tenant and
// the transaction, and serves only until that code returns.
package extension

import (
	"context"
	"net/http"

	"github.com/99designs/gqlgen/graphql"

	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

// Extension needs only its Name. An error from any of its functions is shown
// to the caller if it is a *models.Error, and is otherwise logged and shown as INTERNAL.
type Extension struct {
	// Name has up to 24 lower-case letters and digits. It is stored with the extension's data, so it cannot change.
	Name string
	// Migrations are SQL for both databases. Each runs once, in order, and is never edited afterwards.
	Migrations []string
	// Schema is made by gqlgen. Each of its queries and mutations needs @hasRole, which Niaga enforces.
	Schema graphql.ExecutableSchema
	// Rule sees each order that is quoted, placed or edited, and may refuse or discount it. It cannot write.
	Rule func(context.Context, Draft) (Discount, error)
	// BeforeCommit has handlers by type of event. They run in the change's transaction, and an error undoes the change.
	BeforeCommit map[string]Handler
	// AfterCommit has handlers that run in the background, and are tried again until they succeed.
	AfterCommit map[string]Handler
	Routes      []Route
	Plugins     []Plugin
	// Check runs for each tenant in "niaga check", and reports where the extension's own books do not agree.
	Check func(ctx context.Context, report func(difference string)) error
}

// Draft is an order that is not yet stored. Its orders are copies, so changing them does nothing.
type Draft struct {
	// Order has its items, and is priced with its voucher and the discounts of earlier extensions.
	// At the storefront it has no customer, since typing an e-mail address proves nothing.
	Order *models.Order
	// Before is the order as it is stored, and nil unless this is an edit.
	Before *models.Order
	// Code was typed as a voucher's code, and no voucher has it. Unless a rule takes it, the order is refused.
	Code string
}

// Discount is a rule's answer. The zero value gives none.
type Discount struct {
	// Amount is cut to what is left of the subtotal.
	Amount models.Money
	// Label says what it is for on the invoice. It and Reference are each one line of up to 255 characters.
	Label string
	// Reference stays with the order, for the extension's handlers and for edits.
	Reference string
	// TookCode says that the draft's Code is this extension's.
	TookCode bool
}

// Handler acts on an event as an OWNER of its tenant, and is audited under the extension's name.
type Handler func(context.Context, Event) error

// Event is what a webhook would be told, with the id of the entity that it is about.
type Event struct {
	models.Event
	EntityID string
}

// Route is served at /ext/NAME/ for staff or, if it is Public, at /shop/{slug}/ext/NAME/ for anyone.
type Route struct {
	// Pattern is a method and the rest of the path, as http.ServeMux reads them: "GET /cards/{id}".
	Pattern string
	// Role is the least that a caller needs. A route has a Role, or is Public.
	Role models.Role
	// Public routes act as an OWNER, so they must find out for themselves who is calling.
	Public bool
	// Serve changes data only through Write. If it returns an error, Niaga writes the answer.
	Serve func(http.ResponseWriter, *http.Request) error
}

// Plugin has its place in the pipeline. After "auth" it can read what the caller can.
type Plugin struct {
	middleware.Plugin
	Position middleware.Position
}
