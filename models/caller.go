package models

import (
	"context"
	"sync"
)

// ActorKind is the kind of credential behind a change.
type ActorKind string

// SYSTEM is Niaga itself: a command run on the server, or a background job.
const (
	ActorUser     ActorKind = "USER"
	ActorAPIKey   ActorKind = "API_KEY"
	ActorOperator ActorKind = "OPERATOR"
	ActorSystem   ActorKind = "SYSTEM"
)

// Actor is who made a change.
type Actor struct {
	Kind ActorKind `json:"kind"`
	// ID is the user's or the key's. It outlives sessions and secrets, and is nil for SYSTEM, unless that acts for a buyer.
	ID    *string `json:"id"`
	Label string  `json:"label"`
}

// Caller is the authenticated sender of one request.
type Caller struct {
	Actor Actor
	// Tenant is nil, and Role empty, for a person who has not chosen a tenant.
	Tenant *Tenant
	Role   Role
	// User and SessionID are set for a person.
	User      *User
	SessionID string
	// Buyer is set for a stranger at the storefront, who has the shop as Tenant and no Role.
	Buyer bool
	// Signed is false for a request that carried only a bearer token.
	Signed bool
	// ReadOnly is set for a key that may run no mutation.
	ReadOnly bool
	// OldSecret is set when the request was signed with a secret that a rotation has replaced.
	OldSecret bool

	mutex    sync.Mutex
	demanded Role
}

// SystemCaller acts as an owner of the tenant, for work that no request asked for.
func SystemCaller(tenant *Tenant, label string) *Caller {
	return &Caller{Actor: Actor{Kind: ActorSystem, Label: label}, Tenant: tenant, Role: RoleOwner}
}

// TenantID is empty when the caller has no tenant.
func (c *Caller) TenantID() string {
	if c.Tenant == nil {
		return ""
	}
	return c.Tenant.ID
}

// Require returns FORBIDDEN unless the caller holds the role in its tenant.
func (c *Caller) Require(role Role) error {
	if c.Actor.Kind == ActorOperator && c.Tenant == nil {
		return Errorf(CodeForbidden, "an operator key manages tenants, and cannot act inside one")
	}
	if c.Tenant == nil {
		return Errorf(CodeForbidden, "this needs a tenant: choose one of yours with ?tenant=SLUG")
	}
	if !c.Role.AtLeast(role) {
		return Errorf(CodeForbidden, "this needs the role %s, and you are %s", role, c.Role).Because("ROLE_TOO_LOW", Details{"role": role})
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if role.AtLeast(c.demanded) {
		c.demanded = role
	}
	return nil
}

// HighestRequired is the highest role that Require has granted so far.
// A replay runs no checks of its own, so it demands this role instead.
func (c *Caller) HighestRequired() Role {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.demanded
}

type (
	callerKey    struct{}
	requestIDKey struct{}
)

// WithCaller returns a context that acts as the caller.
func WithCaller(ctx context.Context, caller *Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// CallerFrom returns nil before authentication and on public routes.
func CallerFrom(ctx context.Context) *Caller {
	caller, _ := ctx.Value(callerKey{}).(*Caller)
	return caller
}

// WithRequestID sets the id that ties log lines, errors and audit entries to a request.
func WithRequestID(ctx context.Context, id string) context.Context {
	return context.WithValue(ctx, requestIDKey{}, id)
}

// RequestIDFrom returns "" outside a request.
func RequestIDFrom(ctx context.Context) string {
	id, _ := ctx.Value(requestIDKey{}).(string)
	return id
}
