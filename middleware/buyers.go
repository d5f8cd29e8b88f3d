package middleware

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

// storefront turns a shop's slug, and perhaps a guest key, into a caller.
type storefront interface {
	Buyer(ctx context.Context, slug string) (*models.Caller, error)
	ByGuestKey(buyer *models.Caller, key string, signedWith func(secret string) bool) (*models.Caller, error)
}

// admitBuyer also answers for CORS, because each shop has origins of its own.
func admitBuyer(w http.ResponseWriter, r *http.Request, next http.Handler, config Config) {
	requests.CloseIfCrowded(w, r)
	below, inShop := strings.CutPrefix(r.URL.Path, requests.ShopsPath)
	if !inShop {
		// A preflight has no body, and so names no shop. The route takes the permission back if the shop does not list the origin.
		newCORS(func(string) bool { return true }).Handler(next).ServeHTTP(w, r)
		return
	}
	slug, _, _ := strings.Cut(below, "/")
	buyer, lookUpErr := config.Storefront.Buyer(r.Context(), slug)
	listed := func(origin string) bool {
		if lookUpErr != nil { // any page may read that the server is busy, and when to come back
			return !errors.Is(lookUpErr, identity.ErrNoSuchShop) && r.Method != http.MethodOptions
		}
		return buyer.Tenant.Storefront && slices.Contains(buyer.Tenant.StorefrontOrigins(), origin)
	}
	// An unknown shop is refused last, as one whose storefront is off is, so that no earlier answer tells them apart.
	newCORS(listed).ServeHTTP(w, r, func(w http.ResponseWriter, r *http.Request) {
		if !hasSignature(r) {
			serveAs(w, r, next, func(context.Context) (*models.Caller, error) { return buyer, nil }, nil, lookUpErr)
			return
		}
		authenticate, signed, err := readSignature(r, config, func(_ context.Context, key string, signedWith func(string) bool) (*models.Caller, error) {
			return config.Storefront.ByGuestKey(buyer, key, signedWith)
		})
		serveAs(w, r, next, authenticate, signed, cmp.Or(err, lookUpErr))
	})
}
