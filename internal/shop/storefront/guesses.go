package storefront

import (
	"context"
	"net/netip"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	freeGuesses = 10
	guessEvery  = time.Minute
	maxGuessers = 50_000
)

// guesses slows down a network that tries voucher codes in a shop. Each replica counts for itself.
type guesses struct {
	left *lru.Cache[string, *rate.Limiter]
}

func newGuesses() *guesses {
	left, _ := lru.New[string, *rate.Limiter](maxGuessers) // fails only on a size below 1
	return &guesses{left}
}

func guesser(ctx context.Context, from netip.Addr) string {
	return store.TenantID(ctx) + " " + input.Network(from)
}

// check refuses right codes too, or the refusal would tell them from wrong ones.
func (g *guesses) check(ctx context.Context, from netip.Addr) error {
	if left, known := g.left.Get(guesser(ctx, from)); known && left.TokensAt(store.Now(ctx).UTC()) < 1 {
		return &models.Error{
			Code: models.CodeRateLimited, Reason: "TOO_MANY_VOUCHER_TRIES", Field: "voucherCode", RetryAfter: guessEvery,
			Message: "too many codes have been tried; wait a minute, or go on without one",
		}
	}
	return nil
}

// count can leave a debt, so guesses that are sent at once gain nothing.
func (g *guesses) count(ctx context.Context, from netip.Addr) {
	left := rate.NewLimiter(rate.Every(guessEvery), freeGuesses)
	if earlier, known, _ := g.left.PeekOrAdd(guesser(ctx, from), left); known {
		left = earlier
	}
	left.ReserveN(store.Now(ctx).UTC(), 1)
}
