package identity

import (
	"cmp"
	"context"
	"fmt"
	"regexp"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/mail/outbox"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

var tenantIDForm = regexp.MustCompile(`^ten_[0-9a-z]{26}$`)

// IsTenantID reports whether the text could be a tenant's id.
func IsTenantID(text string) bool { return tenantIDForm.MatchString(text) }

// FreeNames returns the slug and the code under which a tenant from another installation can be stored.
func FreeNames(ctx context.Context, id, slug, code string) (_, _ string, _ error) {
	same, err := TenantByID(ctx, id)
	if same != nil {
		return "", "", models.AlreadyExists("", id, "the tenant %s is in this installation already, as %s", id, same.Slug)
	}
	slug, slugErr := freeSlug(ctx, slug)
	code, codeErr := freeCode(ctx, code)
	return slug, code, cmp.Or(err, slugErr, codeErr)
}

// EnterArrived is EnterTenant for the write that has just stored a tenant from another installation.
// It records a change of the slug or the code that the tenant had there.
func EnterArrived(ctx context.Context, oldSlug, oldCode string) (context.Context, error) {
	tenant, err := store.Require[models.Tenant](ctx, "", "tenant", store.TenantID(ctx))
	if err != nil {
		return nil, err
	}
	if _, err := timeZone(tenant.TimeZone); err != nil {
		return nil, fmt.Errorf("this installation does not know the time zone %q", tenant.TimeZone)
	}
	if ctx, err = EnterTenant(ctx, tenant); err != nil {
		return nil, err
	}
	before := new(*tenant)
	before.Slug, before.Code = oldSlug, oldCode
	return ctx, audit.Record(ctx, "tenant.updated", tenant.ID, before, tenant)
}

// CheckArrivingAccount vets an account from another installation. One with no hash has no password until it is reset.
func CheckArrivingAccount(user *models.User) error {
	if email, err := accountEmail("email", user.Email); err != nil || email != user.Email {
		return fmt.Errorf("%q is not an account's address", user.Email)
	}
	if err := checkImportedHash(user.PasswordHash); err != nil && user.PasswordHash != "" {
		return fmt.Errorf("the account of %s: %w", user.Email, err)
	}
	return nil
}

// CheckSuspended fails for a tenant that may not be deleted.
func CheckSuspended(tenant *models.Tenant) error {
	if tenant.Active {
		return models.Invalid("", "%s is not suspended; an operator key suspends it with tenantSuspend(id: %q)", tenant.Slug, tenant.ID)
	}
	return nil
}

// DeleteTenant removes a suspended tenant, and the accounts of those members who have no other. It returns their addresses.
func DeleteTenant(ctx context.Context, database *store.Store, id string) (removed []string, _ error) {
	var members []*models.Membership
	before := func(ctx context.Context) error {
		tenant, err := store.Require[models.Tenant](ctx, "", "tenant", id)
		if err != nil {
			return err
		}
		members, err = store.All[models.Membership](store.Scoped(ctx).Order("id"))
		return cmp.Or(err, CheckSuspended(tenant), store.Attach(ctx, members, store.With("user")))
	}
	after := func(ctx context.Context) error {
		for _, member := range members {
			elsewhere, err := MembershipsOf(ctx, member.User)
			if err != nil {
				return err
			}
			if len(elsewhere) == 0 {
				deleteAccount(ctx, member.User)
				removed = append(removed, member.User.Email)
			}
		}
		return nil
	}
	err := database.DeleteTenant(ctx, id, before, after)
	return removed, err
}

func deleteAccount(ctx context.Context, user *models.User) {
	store.DeleteAll[session](store.CrossTenant(ctx).Where("user_id = ?", user.ID))
	store.DeleteAll[outbox.ResetRequest](store.CrossTenant(ctx).Where("email = ?", user.Email))
	store.Delete(ctx, user)
}
