package listings

import (
	"context"
	"path"
	"strings"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/shop/pictures"
	"github.com/niaga-api/niaga/models"
)

// SetLogo replaces the shop's own picture, or removes it if in is nil. upload is as for AddImage.
func SetLogo(ctx context.Context, in *ImageInput, upload pictures.Upload) (*models.Tenant, error) {
	return identity.ChangeOwnTenant(ctx, func(tenant *models.Tenant) error {
		if tenant.LogoURL != nil && strings.HasPrefix(*tenant.LogoURL, pictures.Path) {
			pictures.Remove(ctx, path.Base(*tenant.LogoURL))
		}
		if tenant.LogoURL = nil; in == nil {
			return nil
		}
		image, err := newImage(ctx, *in, upload)
		if err == nil {
			tenant.LogoURL = &image.URL
		}
		return err
	})
}
