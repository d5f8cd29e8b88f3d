package payments

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"net/http"
	"strings"

	"github.com/skip2/go-qrcode"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

var (
	//go:embed sandbox_page.html
	sandboxPageSource string
	//go:embed sandbox_page.css
	sandboxStyle string

	sandboxPage        = template.Must(template.New("").Parse(sandboxPageSource))
	sandboxStyleDigest = sha256.Sum256([]byte(sandboxStyle))
)

type sandboxView struct {
	Shop    string
	Request *models.PaymentRequest
	QRImage template.URL
	// FromOrderPage is set when the request returns to an order's link, which has a button that plays the payer.
	FromOrderPage bool
}

func (*sandboxView) Style() template.CSS { return template.CSS(sandboxStyle) }

// SandboxPage shows a payer how to pay. It needs no credential: its address is hard to guess, and no real money is behind it.
func (s *Service) SandboxPage(w http.ResponseWriter, r *http.Request) {
	view, err := s.sandboxView(r.Context(), r.PathValue("tenant"), r.PathValue("request"))
	if err != nil {
		requests.Fail(w, r, err)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; img-src data:; style-src 'sha256-"+
		base64.StdEncoding.EncodeToString(sandboxStyleDigest[:])+"'; frame-ancestors 'none'")
	w.Header().Set("Cache-Control", "no-store")
	_ = sandboxPage.Execute(w, view) // fails only when the browser has gone
}

func (s *Service) sandboxView(ctx context.Context, tenantID, id string) (*sandboxView, error) {
	missing := models.NotFound("", "sandbox payment request")
	if !input.IsID(tenantID) || !input.IsID(id) {
		return nil, missing
	}
	view := &sandboxView{}
	err := s.Store.Read(ctx, tenantID, func(ctx context.Context) (err error) {
		if view.Request, err = RequestByID(ctx, id); err != nil {
			return err
		}
		if view.Request == nil || !inSandbox(view.Request.Channel) {
			return missing
		}
		tenant, err := identity.TenantByID(ctx, tenantID)
		if err == nil {
			view.Shop = tenant.Name
			view.FromOrderPage = strings.HasPrefix(input.OrZero(view.Request.ReturnURL), orders.ShopURL(s.PublicURL, tenant)+"orders/")
		}
		return err
	})
	if err != nil || view.Request.QRString == nil {
		return view, err
	}
	image, err := qrcode.Encode(*view.Request.QRString, qrcode.Medium, 256)
	view.QRImage = template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(image))
	return view, err
}
