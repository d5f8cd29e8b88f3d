package identity

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Nothing here is cached, so that a revocation holds at once on every replica.

var publicKeyForm = regexp.MustCompile(`^[!-~]{4,200}$`)

func unknownKey() error {
	return models.Errorf(models.CodeTenantUnauthorized, "the key is unknown or revoked, or is not for this tenant")
}

func wrongSignature() error {
	return models.Errorf(models.CodeInvalidSignature, "the signature does not match this request; check the secret and each signed line")
}

// BySession authenticates a bearer token. The slug may be empty.
func (s *Service) BySession(ctx context.Context, token, tenantSlug string) (*models.Caller, error) {
	found, err := s.findSession(ctx, selectSessionByToken, hashToken(token))
	if err != nil {
		return nil, err
	}
	return found.caller(tenantSlug)
}

// ByKey authenticates a signed request. signedWith reports whether a secret made its signature.
func (s *Service) ByKey(ctx context.Context, key, tenantSlug string, signedWith func(secret string) bool) (caller *models.Caller, err error) {
	if !publicKeyForm.MatchString(key) {
		return nil, unknownKey()
	}
	switch {
	case strings.HasPrefix(key, sessionKeyPrefix):
		caller, err = s.bySessionKey(ctx, key, tenantSlug, signedWith)
	case strings.HasPrefix(key, operatorKeyPrefix):
		err = s.store.Read(ctx, store.NoTenant, func(ctx context.Context) (err error) {
			caller, err = byOperatorKey(ctx, key, tenantSlug, signedWith)
			return err
		})
	default:
		caller, err = s.byAPIKey(ctx, key, tenantSlug, signedWith)
	}
	if err != nil {
		return nil, err
	}
	caller.Signed = true
	return caller, nil
}

func checkSecret(masterKey *seal.Key, owner string, sealed []byte, signedWith func(string) bool) error {
	secret, err := masterKey.Open(owner, sealed)
	if err == nil && !signedWith(string(secret)) {
		return wrongSignature()
	}
	return err
}

func (s *Service) bySessionKey(ctx context.Context, key, tenantSlug string, signedWith func(string) bool) (*models.Caller, error) {
	found, err := s.findSession(ctx, selectSessionByKey, key)
	if err != nil {
		return nil, err
	}
	if err := checkSecret(s.store.MasterKey(), found.session.ID, found.session.SealedSecret, signedWith); err != nil {
		return nil, err
	}
	return found.caller(tenantSlug)
}

func (p *person) caller(tenantSlug string) (*models.Caller, error) {
	caller, memberships := &models.Caller{Actor: userActor(&p.user), User: &p.user, SessionID: p.session.ID}, p.memberships
	if tenantSlug == "" && len(memberships) != 1 {
		return caller, nil
	}
	chosen := slices.IndexFunc(memberships, func(membership *models.Membership) bool {
		return tenantSlug == "" || membership.Tenant.Slug == tenantSlug
	})
	if chosen < 0 {
		return nil, models.Errorf(models.CodeTenantUnauthorized, "you are not a member of this tenant")
	}
	caller.Tenant, caller.Role = memberships[chosen].Tenant, memberships[chosen].Role
	return caller, checkActive(caller.Tenant)
}

func userActor(user *models.User) models.Actor {
	return models.Actor{Kind: models.ActorUser, ID: &user.ID, Label: user.Email}
}

var selectKeyWithTenant = `SELECT ` + store.Columns[models.APIKey]() + `, ` + store.Columns[models.Tenant]() + `
	FROM api_keys JOIN tenants ON tenants.id = api_keys.tenant_id WHERE public_key = $1 AND revoked_at IS NULL`

func (s *Service) byAPIKey(ctx context.Context, publicKey, tenantSlug string, signedWith func(string) bool) (*models.Caller, error) {
	key, tenant, now := &models.APIKey{}, &models.Tenant{}, s.store.Now()
	err := s.store.LookUp(ctx, selectKeyWithTenant, func(row store.Row) error { return row.Scan(key, tenant) }, publicKey)
	if err != nil {
		return nil, err
	}
	if key.ID == "" {
		return nil, unknownKey()
	}
	err = checkSecret(s.store.MasterKey(), key.ID, key.SealedSecret, signedWith)
	oldSecret := err != nil
	if oldSecret {
		working, openErr := oldSecretsOf(key).Working(s.store.MasterKey(), now)
		if !slices.ContainsFunc(working, signedWith) {
			return nil, cmp.Or(openErr, err)
		}
	}
	s.keyUses.note(key, now)
	if tenantSlug != "" && tenantSlug != tenant.Slug {
		return nil, unknownKey()
	}
	actor := models.Actor{Kind: models.ActorAPIKey, ID: &key.ID, Label: key.Name}
	return &models.Caller{Actor: actor, Tenant: tenant, Role: key.Role, ReadOnly: key.ReadOnly, OldSecret: oldSecret}, checkActive(tenant)
}

func byOperatorKey(ctx context.Context, publicKey, tenantSlug string, signedWith func(string) bool) (*models.Caller, error) {
	key, err := liveOperatorKey(ctx, "public_key", publicKey)
	if err != nil {
		return nil, err
	}
	if key == nil || tenantSlug != "" {
		return nil, unknownKey()
	}
	caller := &models.Caller{Actor: models.Actor{Kind: models.ActorOperator, ID: &key.ID, Label: key.Name}}
	return caller, checkSecret(store.MasterKey(ctx), key.ID, key.SealedSecret, signedWith)
}

func checkActive(tenant *models.Tenant) error {
	if !tenant.Active {
		return models.Errorf(models.CodeTenantUnauthorized, "this tenant is suspended").Because("SUSPENDED", nil)
	}
	return nil
}
