// Package papers writes an order's invoice and packing slip, as pages to print.
package papers

import (
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"strconv"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/locale"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

var (
	//go:embed *.html
	sources embed.FS
	//go:embed style.css
	style string

	pages = template.Must(template.New("").Funcs(template.FuncMap{
		"style": func() template.CSS { return template.CSS(style) },
	}).ParseFS(sources, "*.html"))

	styleDigest = sha256.Sum256([]byte(style))
)

// ContentSecurityPolicy lets a paper use its own style sheet, and nothing else.
var ContentSecurityPolicy = "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(styleDigest[:]) +
	"'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// paper is what both pages show.
type paper struct {
	*locale.Locale
	Say   *words
	Title string
	Shop  *models.Tenant
	Order *models.Order
	// onFile stands in for the contact, which orders of the first release do not have.
	onFile *models.Customer
}

func newPaper(ctx context.Context, shop *models.Tenant, orderID string) (*paper, error) {
	order, err := orders.Load(ctx, "orderId", orderID, "customer")
	if err != nil {
		return nil, err
	}
	format, err := locale.New(shop, order.Currency)
	if err != nil {
		return nil, err
	}
	return &paper{Locale: format, Say: locale.Choose(format, &english, &indonesian), Shop: shop, Order: order, onFile: order.Customer}, nil
}

func (p *paper) Cancelled() bool { return p.Order.Status == models.OrderCancelled }

// FormerNumber is the one that an imported order had, if it has another now.
func (p *paper) FormerNumber() string {
	if former := input.OrZero(p.Order.ImportedNumber); strings.TrimPrefix(former, "#") != strconv.Itoa(p.Order.Number) {
		return former
	}
	return ""
}

// buyer is empty for a walk-in sale.
func (p *paper) buyer() *models.Contact {
	customer := cmp.Or(p.onFile, &models.Customer{})
	return cmp.Or(p.Order.Contact, &models.Contact{Name: customer.Name, Email: customer.Email, Phone: customer.Phone})
}

func (p *paper) Seller() []string { return p.Party(&models.Contact{Name: p.Shop.Name}, p.Shop.Address) }
