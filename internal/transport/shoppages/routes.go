// Package shoppages serves a shop's buyers: its listings, the cart, and the page of each order.
// The pages share an origin with the console, so a shop's or a buyer's text must never become markup.
package shoppages

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/shop/storefront"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

const (
	// The costs are in the units of the rate limit, and near those of the same queries to the storefront API.
	pageCost    = 30
	catalogCost = 150
	pollCost    = 10

	readTimeout = 10 * time.Second
)

// errNoSuchPage is shown in the shop's own dress while its storefront is on.
var errNoSuchPage = models.NotFound("", "page")

type site struct {
	database   *store.Store
	storefront *storefront.Service
	publicURL  string
}

// answer is made inside a read and sent after it, so that a slow phone holds no connection to the database.
type answer struct {
	mediaType string
	body      []byte
}

// maker makes the answer to one request.
type maker func(context.Context, *page) (answer, error)

// Routes returns all that is below a shop's path, but for its API.
func Routes(database *store.Store, service *storefront.Service, publicURL string) []requests.Route {
	s := &site{database, service, publicURL}
	const shop = requests.ShopsPath + "{slug}"
	const order = shop + "/orders/{token}"
	shopPage, orderPage := requests.BuyersPolicy("shop_page", requests.Page), requests.BuyersPolicy("order_page", requests.Page)
	return []requests.Route{
		{Pattern: shop, Policy: shopPage, Handler: http.HandlerFunc(addSlash)},
		{Pattern: shop + "/", Policy: shopPage, Handler: s.serve(pageCost, nothing)},
		{Pattern: "GET " + shop + "/{$}", Policy: shopPage, Handler: s.serve(catalogCost, s.catalog)},
		{Pattern: "GET " + shop + "/" + listingsPath + "{handle}", Policy: shopPage, Handler: s.serve(pageCost, s.listing)},
		{Pattern: "GET " + shop + "/cart", Policy: shopPage, Handler: s.serve(pageCost, s.cart)},
		{Pattern: "GET " + order, Policy: orderPage, Handler: s.serve(pageCost, s.withOrder(showOrder))},
		{Pattern: "GET " + order + "/version", Policy: orderPage, Handler: s.serve(pollCost, s.withOrder(showVersion))},
		{Pattern: "GET " + order + "/invoice", Policy: orderPage, Handler: s.serve(pageCost, s.withOrder(showInvoice))},
		{Pattern: "GET " + order + "/qr.png", Policy: orderPage, Handler: s.serve(pageCost, s.withOrder(showQRCode))},
		// Every slug has the same assets, so they need no look-up and do not tell which shops exist.
		{Pattern: "GET " + shop + "/assets/{version}/{file}", Policy: requests.PublicPolicy("shop_assets"), Handler: http.HandlerFunc(serveAsset)},
	}
}

func nothing(context.Context, *page) (answer, error) { return answer{}, errNoSuchPage }

// addSlash does not use http.Redirect, which would make the address absolute and so lose a proxy's prefix.
func addSlash(w http.ResponseWriter, r *http.Request) {
	shop := models.CallerFrom(r.Context()).Tenant
	if !shop.Storefront {
		requests.Fail(w, r, identity.ErrNoSuchShop)
		return
	}
	target := shop.Slug + "/"
	if r.URL.RawQuery != "" {
		target += "?" + r.URL.RawQuery
	}
	requests.From(r.Context()).Bill.Add(pollCost)
	w.Header().Set("Location", target)
	requests.WriteAs(w, r, http.StatusPermanentRedirect, "text/plain", nil)
}

func (s *site) serve(cost int, makeAnswer maker) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		state, status := requests.From(r.Context()), http.StatusOK
		state.Bill.Add(cost)
		p, err := s.newPage(r)
		if err := cmp.Or(err, requests.Admit(r.Context())); err != nil {
			requests.Fail(w, r, err)
			return
		}
		made, err := s.read(p, makeAnswer)
		if errors.Is(err, errNoSuchPage) && p.IsOpen() {
			state.Code, status, p.Title = models.CodeNotFound, http.StatusNotFound, p.words["notFound"]
			made, err = p.render("missing", p)
		}
		if err != nil {
			requests.Fail(w, r, err)
			return
		}
		p.setHeaders(w.Header())
		state.Shared = p.Canonical != ""
		state.Bill.AddBytes(len(made.body))
		requests.WriteAs(w, r, status, made.mediaType, made.body)
	}
}

func (s *site) read(p *page, makeAnswer maker) (made answer, _ error) {
	ctx, cancel := context.WithTimeout(p.request.Context(), readTimeout)
	defer cancel()
	err := s.database.ReadAsCaller(ctx, func(ctx context.Context) (err error) {
		defer requests.From(ctx).Bill.AddTime(time.Now())
		made, err = makeAnswer(ctx, p)
		return err
	})
	return made, err
}
