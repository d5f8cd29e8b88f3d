package identity

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

const (
	usualCheckoutMinutes = 60
	maxOrigins           = 20
	maxAbout             = 500
)

// StorefrontChanges are the settings that buyers see or feel.
type StorefrontChanges struct {
	Storefront, MailAllOrders      input.Change[bool]
	Origins                        input.Change[[]string]
	About, BrandColor, PaymentNote input.Change[string]
	CheckoutMinutes                input.Change[int]
}

func (c StorefrontChanges) apply(tenant *models.Tenant) (err error) {
	origins := tenant.StorefrontOrigins()
	c.About.ApplyOptional(&tenant.About)
	c.BrandColor.ApplyOptional(&tenant.BrandColor)
	c.PaymentNote.ApplyOptional(&tenant.PaymentNote)
	if err := cmp.Or(
		c.Storefront.Apply("storefront", &tenant.Storefront), c.MailAllOrders.Apply("mailAllOrders", &tenant.MailAllOrders),
		c.Origins.Apply("storefrontOrigins", &origins), c.CheckoutMinutes.Apply("checkoutMinutes", &tenant.CheckoutMinutes),
		input.Between("checkoutMinutes", &tenant.CheckoutMinutes, 5, 24*60),
	); err != nil {
		return err
	}
	if origins, err = input.Set("storefrontOrigins", origins, maxOrigins, origin); err != nil {
		return err
	}
	if tenant.Origins = nil; len(origins) > 0 {
		tenant.Origins = &origins
	}
	if tenant.About, err = input.Paragraphs("about", tenant.About, maxAbout); err != nil {
		return err
	}
	if tenant.PaymentNote, err = input.Note("paymentNote", tenant.PaymentNote); err != nil {
		return err
	}
	tenant.BrandColor, err = color(tenant.BrandColor)
	return err
}

// hostForm leaves out other scripts, which a browser sends as xn-- labels.
var hostForm = regexp.MustCompile(`^[a-z0-9_.:\[\]-]+$`)

// origin returns what a browser would send in its Origin header.
func origin(field, text string) (string, error) {
	refusal := models.Invalid(field, "must be an origin such as https://shop.example.com, in ASCII, with no path and no *").Because("NOT_AN_ORIGIN", nil)
	_, parsed, err := input.WebURL(field, text, refusal)
	if err != nil {
		return "", err
	}
	host := strings.ToLower(parsed.Host)
	if !hostForm.MatchString(host) || parsed.User != nil || strings.Trim(parsed.Path, "/")+parsed.RawQuery+parsed.Fragment != "" {
		return "", refusal
	}
	return parsed.Scheme + "://" + strings.TrimSuffix(host, map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]), nil
}

var colorForm = regexp.MustCompile(`^#?([0-9a-f]{6})$`)

func color(given *string) (*string, error) {
	text := strings.ToLower(strings.TrimSpace(input.OrZero(given)))
	if text == "" {
		return nil, nil
	}
	if digits := colorForm.FindStringSubmatch(text); digits != nil {
		return new("#" + digits[1]), nil
	}
	return nil, models.Invalid("brandColor", "must be a colour such as #0f766e").Because("NOT_A_COLOR", nil)
}
