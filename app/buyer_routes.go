package app

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/transport/graphqlhttp"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/internal/transport/shopapi"
	"github.com/niaga-api/niaga/internal/transport/shoppages"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

// guestCost is charged to the rate limit for a key.
const guestCost = 10

func (s *server) buyerRoutes(pipeline *middleware.Pipeline) []requests.Route {
	storefront := shopapi.API(s.storefront)
	storefront.AroundResolver = s.program.installed.HandleAfterEachChange(storefront.AroundResolver)
	api := graphqlhttp.New(storefront, s.store, nil, pipeline)
	return append(shoppages.Routes(s.store, s.storefront, s.payments.PublicURL), []requests.Route{
		{Pattern: requests.ShopsPath + "{slug}/graphql", Policy: requests.BuyersPolicy("storefront", requests.GraphQL), Handler: whileOpen(api)},
		{Pattern: "POST /auth/guest", Policy: requests.BuyersPolicy("auth", requests.Envelope), Handler: http.HandlerFunc(s.admitGuest)},
	}...)
}

// whileOpen hides a shop whose storefront is off from all but those who got a guest key with an order's link.
func whileOpen(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if buyer := models.CallerFrom(r.Context()); buyer.Tenant.Storefront || buyer.Signed {
			next.ServeHTTP(w, r)
		} else {
			requests.Fail(w, r, identity.ErrNoSuchShop)
		}
	}
}

type guestForm struct {
	Shop string `json:"shop"`
	// Token is an order's, and is needed only while the storefront is off.
	Token string `json:"token"`
}

func (s *server) admitGuest(w http.ResponseWriter, r *http.Request) {
	requests.From(r.Context()).Bill.Add(guestCost)
	requests.JSON(func(r *http.Request) (*identity.Guest, error) {
		shop, err := s.shopOfGuest(r)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(shop.StorefrontOrigins(), r.Header.Get("Origin")) {
			w.Header().Del("Access-Control-Allow-Origin")
		}
		return s.identity.NewGuest(shop), nil
	})(w, r)
}

func (s *server) shopOfGuest(r *http.Request) (*models.Tenant, error) {
	var form guestForm
	if err := requests.ReadJSON(r, &form); err != nil {
		return nil, err
	}
	buyer, err := s.identity.Buyer(r.Context(), strings.ToLower(strings.TrimSpace(form.Shop)))
	if err != nil {
		return nil, err
	}
	if buyer.Tenant.Storefront {
		return buyer.Tenant, nil
	}
	return buyer.Tenant, s.store.ReadAsCaller(models.WithCaller(r.Context(), buyer), func(ctx context.Context) error {
		order, err := orders.ByToken(ctx, form.Token)
		if order == nil && err == nil {
			return identity.ErrNoSuchShop
		}
		return err
	})
}
