package shoppages

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"net/http"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/locale"
	"github.com/niaga-api/niaga/internal/shop/storefront"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

//go:embed templates
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(templateFiles, "templates/*.html"))
})

const htmlType = "text/html"

// page is what every template can use.
type page struct {
	*locale.Locale
	Shop    storefront.Brand
	Palette palette
	// Home leads to the shop's page. Every link starts with it and is relative, so it holds under any host and path prefix.
	Home string

	// Title comes before the shop's name.
	Title string
	// Canonical is the public address of a page that is the same for everyone. Only such a page is cached or indexed.
	Canonical string
	// Summary and PreviewImage are for link previews.
	Summary, PreviewImage string
	// Script is the page's own module, if it has one.
	Script string

	request   *http.Request
	tenant    *models.Tenant
	words     map[string]string
	publicURL string
	policy    string
}

func (s *site) newPage(r *http.Request) (*page, error) {
	tenant, brand := models.CallerFrom(r.Context()).Tenant, s.storefront.Brand(r.Context())
	format, err := locale.New(tenant, tenant.Currency)
	if err != nil {
		return nil, err
	}
	depth := strings.Count(r.URL.EscapedPath(), "/") - strings.Count(requests.ShopsPath+"slug/", "/")
	p := &page{
		Locale: format, Shop: brand, Palette: paletteOf(brand.BrandColor), Home: cmp.Or(strings.Repeat("../", depth), "./"),
		Summary: input.OrZero(brand.About), PreviewImage: input.OrZero(brand.LogoURL),
		request: r, tenant: tenant, words: locale.Choose(format, english, indonesian), publicURL: s.publicURL,
	}
	digest := sha256.Sum256([]byte(p.Palette.CSS()))
	p.policy = "default-src 'none'; script-src 'self'; style-src 'self' 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) +
		"'; img-src 'self' https:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
	return p, nil
}

func (p *page) setHeaders(header http.Header) {
	header.Set("Content-Security-Policy", p.policy)
	header.Set("Referrer-Policy", "no-referrer")
	if p.Canonical == "" {
		header.Set("X-Robots-Tag", "noindex")
	}
}

func (p *page) render(name string, view any) (answer, error) {
	var body bytes.Buffer
	err := templates().ExecuteTemplate(&body, name+".html", view)
	return answer{htmlType, body.Bytes()}, err
}

// IsOpen is false on an order's page while the storefront is off.
func (p *page) IsOpen() bool { return p.Shop.URL != "" }

// Say takes the name and the value of each of the text's blanks in turn.
func (p *page) Say(key string, blanks ...any) string {
	pairs := make([]string, len(blanks))
	for i, blank := range blanks {
		if pairs[i] = fmt.Sprint(blank); i%2 == 0 {
			pairs[i] = "{" + pairs[i] + "}"
		}
	}
	return strings.NewReplacer(pairs...).Replace(p.words[key])
}

var notDialled = regexp.MustCompile(`[^0-9+]`)

// Dial returns a phone number without its spaces and brackets.
func (p *page) Dial(phone string) string { return notDialled.ReplaceAllString(phone, "") }

// Asset returns the address of an embedded file.
func (p *page) Asset(name string) string { return p.Home + path.Join("assets", assetsVersion(), name) }

// Imports lets a browser fetch all of a page's modules at once.
func (p *page) Imports() []string { return importsOf(p.Script) }

// Settings is read by assets/page.js.
func (p *page) Settings() map[string]any {
	symbol, digits := p.Unit()
	settings := map[string]any{"slug": p.tenant.Slug, "home": p.Home, "currency": p.Shop.Currency, "symbol": symbol, "digits": digits}
	if p.Script != "" {
		settings["words"], settings["uploads"] = p.words, p.uploadsURL()
	}
	return settings
}
