package identity

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

// TenantChanges is an update of a tenant's own settings.
type TenantChanges struct {
	Name, TimeZone, Locale, TaxNumber input.Change[string]
	Address                           input.Change[models.Address]
	PricesIncludeTax                  input.Change[bool]
	MemberDiscountBasisPoints         input.Change[int]
	StorefrontChanges
}

// UpdateTenant changes the transaction's tenant, also for the later fields of the same mutation.
func UpdateTenant(ctx context.Context, changes TenantChanges) (*models.Tenant, error) {
	return ChangeOwnTenant(ctx, func(tenant *models.Tenant) error {
		zone := tenant.TimeZone
		changes.Address.ApplyOptional(&tenant.Address)
		changes.TaxNumber.ApplyOptional(&tenant.TaxNumber)
		changes.MemberDiscountBasisPoints.ApplyOptional(&tenant.MemberDiscountBasisPoints)
		return cmp.Or(
			changes.Name.Apply("name", &tenant.Name), changes.TimeZone.Apply("timeZone", &tenant.TimeZone),
			changes.Locale.Apply("locale", &tenant.Locale), changes.PricesIncludeTax.Apply("pricesIncludeTax", &tenant.PricesIncludeTax),
			cleanSettings(tenant), changes.apply(tenant), keepClosedZone(tenant, zone),
		)
	})
}

// ChangeOwnTenant is UpdateTenant for a setting whose rules are in another package.
func ChangeOwnTenant(ctx context.Context, change func(*models.Tenant) error) (*models.Tenant, error) {
	tenant, err := changeTenant(ctx, "tenant.updated", change)
	if err == nil {
		models.CallerFrom(ctx).Tenant = tenant
	}
	return tenant, err
}

// keepClosedZone refuses another zone, in which the closed days would be other hours with other figures.
func keepClosedZone(tenant *models.Tenant, zone string) error {
	if tenant.BooksClosedThrough != nil && tenant.TimeZone != zone {
		return models.Invalid("timeZone", "cannot change once books have been closed").Because("ZONE_IS_FIXED", nil)
	}
	return nil
}

func cleanSettings(tenant *models.Tenant) (err error) {
	if tenant.Name, err = input.Line("name", tenant.Name, input.MaxName); err != nil {
		return err
	}
	if tenant.TimeZone, err = timeZone(tenant.TimeZone); err != nil {
		return err
	}
	if tenant.Locale, err = locale(tenant.Locale); err != nil {
		return err
	}
	if tenant.Address, err = input.Address("address", tenant.Address); err != nil {
		return err
	}
	tenant.TaxNumber, err = input.OptionalLine("taxNumber", tenant.TaxNumber, input.MaxName)
	return cmp.Or(err, input.Between("memberDiscountBasisPoints", tenant.MemberDiscountBasisPoints, 0, input.WholeInBasisPoints))
}

var localeForm = regexp.MustCompile(`^(id|en)([-_][a-z]{2})?$`)

func locale(text string) (string, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if !localeForm.MatchString(text) {
		return "", models.Invalid("locale", "must be id or en, with or without a region, as in en-SG").Because("NOT_A_LOCALE", nil)
	}
	return text[:2] + strings.ToUpper(strings.ReplaceAll(text[2:], "_", "-")), nil
}

func defaultLocale(currency string) string {
	if currency == "IDR" {
		return "id"
	}
	return "en"
}
