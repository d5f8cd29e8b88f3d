package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/shop/pictures"
	"github.com/niaga-api/niaga/models"
)

func (query) Tenant(ctx context.Context) (*models.Tenant, error) {
	return models.CallerFrom(ctx).Tenant, nil
}

func (query) Tenants(ctx context.Context, first *int, after *string, last *int, before *string) (*graph.TenantConnection, error) {
	return identity.Tenants(ctx, pageRequest(ctx, first, after, last, before))
}

func (query) TenantBy(ctx context.Context, id, slug *string) (*models.Tenant, error) {
	if err := exactlyOne(id, "slug", slug); err != nil {
		return nil, err
	}
	if id != nil {
		return identity.TenantByID(ctx, *id)
	}
	return identity.TenantBySlug(ctx, *slug)
}

func (mutation) TenantCreate(ctx context.Context, in identity.Onboarding) (*identity.TenantCreated, error) {
	return identity.Onboard(ctx, in)
}

func (mutation) TenantSuspend(ctx context.Context, id string) (*models.Tenant, error) {
	return identity.SetActive(ctx, id, false)
}

func (mutation) TenantResume(ctx context.Context, id string) (*models.Tenant, error) {
	return identity.SetActive(ctx, id, true)
}

func (mutation) TenantUpdate(ctx context.Context, in graph.TenantUpdateInput) (*models.Tenant, error) {
	return identity.UpdateTenant(ctx, identity.TenantChanges{
		Name: change(in.Name), TimeZone: change(in.TimeZone), Locale: change(in.Locale), Address: change(in.Address), TaxNumber: change(in.TaxNumber),
		PricesIncludeTax: change(in.PricesIncludeTax), MemberDiscountBasisPoints: change(in.MemberDiscountBasisPoints),
		StorefrontChanges: identity.StorefrontChanges{
			Storefront: change(in.Storefront), Origins: changeList(in.StorefrontOrigins), About: change(in.About), BrandColor: change(in.BrandColor),
			PaymentNote: change(in.PaymentNote), CheckoutMinutes: change(in.CheckoutMinutes), MailAllOrders: change(in.MailAllOrders),
		},
	})
}

func (mutation) TenantLogoSet(ctx context.Context, in *listings.ImageInput) (*models.Tenant, error) {
	upload, _ := ctx.Value(uploadKey{}).(pictures.Upload)
	return listings.SetLogo(ctx, in, upload)
}

type tenant root

func (r root) Tenant() graph.TenantResolver { return tenant(r) }

func (t tenant) StorefrontURL(_ context.Context, of *models.Tenant) (string, error) {
	return orders.ShopURL(t.payments.PublicURL, of), nil
}
