package identity

import (
	"context"
	"crypto/rand"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // a small container has no zone files

	"github.com/bojanz/currency"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	maxSlug    = 63
	codeLength = 4
)

var (
	slugForm = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	codeForm = regexp.MustCompile(`^[A-Z0-9]{4}$`)
	// Every part of an IANA name starts with a capital. That rules out the host's own files, such as "localtime".
	zoneForm = regexp.MustCompile(`^[A-Z][\w+-]*(/[A-Z][\w+-]*)*$`)
)

// TenantInput describes a new tenant. A nil Code is derived from the slug.
type TenantInput struct {
	Name, Slug, Currency, TimeZone string
	Code                           *string
	TestMode                       bool
}

// CreateTenant runs in a NoTenant write, and returns a context that continues inside the new tenant.
func CreateTenant(ctx context.Context, in TenantInput) (context.Context, *models.Tenant, error) {
	tenant, err := newTenant(ctx, in)
	if err != nil {
		return nil, nil, err
	}
	store.Insert(ctx, tenant)
	if ctx, err = EnterTenant(ctx, tenant); err != nil {
		return nil, nil, err
	}
	return ctx, tenant, audit.Record(ctx, "tenant.created", tenant.ID, nil, tenant)
}

// EnterTenant continues a NoTenant write inside a tenant, as the same actor with an owner's rights.
func EnterTenant(ctx context.Context, tenant *models.Tenant) (context.Context, error) {
	caller := &models.Caller{Actor: models.CallerFrom(ctx).Actor, Tenant: tenant, Role: models.RoleOwner}
	return store.Enter(models.WithCaller(ctx, caller), tenant.ID)
}

func newTenant(ctx context.Context, in TenantInput) (tenant *models.Tenant, err error) {
	tenant = &models.Tenant{
		ID: models.NewID("ten"), Currency: strings.ToUpper(strings.TrimSpace(in.Currency)),
		Active: true, TestMode: in.TestMode, CreatedAt: store.Now(ctx),
		CheckoutMinutes: usualCheckoutMinutes, BuyerKey: newSecret(""),
	}
	tenant.Locale = defaultLocale(tenant.Currency)
	if tenant.Name, err = input.Line("name", in.Name, input.MaxName); err != nil {
		return nil, err
	}
	if _, known := currency.GetDigits(tenant.Currency); !known {
		return nil, models.Invalid("currency", "is not an ISO 4217 currency code such as IDR")
	}
	if tenant.TimeZone, err = timeZone(in.TimeZone); err != nil {
		return nil, err
	}
	if tenant.Slug, err = freeSlug(ctx, in.Slug); err != nil {
		return nil, err
	}
	if in.Code == nil {
		tenant.Code, err = deriveCode(ctx, tenant.Slug)
	} else {
		tenant.Code, err = freeCode(ctx, *in.Code)
	}
	return tenant, err
}

func timeZone(name string) (string, error) {
	name = strings.TrimSpace(name)
	if zoneForm.MatchString(name) && name != "Local" {
		if _, err := time.LoadLocation(name); err == nil {
			return name, nil
		}
	}
	return "", models.Invalid("timeZone", "is not an IANA time zone such as Asia/Jakarta").Because("NOT_A_ZONE", nil)
}

func freeSlug(ctx context.Context, slug string) (string, error) {
	slug = strings.ToLower(strings.TrimSpace(slug))
	if len(slug) > maxSlug || !slugForm.MatchString(slug) {
		return "", models.Invalid("slug", "must be up to %d letters, digits and single hyphens, such as toko-melati", maxSlug)
	}
	holder, err := TenantBySlug(ctx, slug)
	if holder != nil {
		return "", models.AlreadyExists("slug", holder.ID, "the slug %s is taken", slug)
	}
	return slug, err
}

func freeCode(ctx context.Context, code string) (string, error) {
	code = strings.ToUpper(strings.TrimSpace(code))
	if !codeForm.MatchString(code) {
		return "", models.Invalid("code", "must be %d letters or digits, such as TSJL", codeLength)
	}
	holder, err := store.By[models.Tenant](ctx, "code", code)
	if holder != nil {
		return "", models.AlreadyExists("code", holder.ID, "the code %s is taken", code)
	}
	return code, err
}

// deriveCode starts from the slug's initials, and makes more of it random while the code is taken.
func deriveCode(ctx context.Context, slug string) (string, error) {
	words := strings.Split(strings.ToUpper(slug), "-")
	var wished string
	for _, word := range words {
		wished += word[:1]
	}
	wished += words[len(words)-1][1:] + rand.Text()
	for attempt := range 100 {
		code := (wished[:max(0, codeLength-attempt)] + rand.Text())[:codeLength]
		if holder, err := store.By[models.Tenant](ctx, "code", code); holder == nil {
			return code, err
		}
	}
	return "", models.Invalid("code", "no free code was found; give one")
}

// TenantByID returns nil for an unknown id.
func TenantByID(ctx context.Context, id string) (*models.Tenant, error) {
	return store.By[models.Tenant](ctx, "id", id)
}

// TenantBySlug returns nil for an unknown slug.
func TenantBySlug(ctx context.Context, slug string) (*models.Tenant, error) {
	return store.By[models.Tenant](ctx, "slug", slug)
}
