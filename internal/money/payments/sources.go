package payments

import (
	"context"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Source is a gateway that the tenant has set up, and so may have statements.
type Source struct {
	Gateway string
	// Lister is nil for a gateway that has no list.
	Lister gateway.Lister

	provider gateway.Gateway
}

// Fetchable reports whether it has a list.
func (s *Source) Fetchable() bool { return s.Lister != nil }

// Account returns the tenant's access to it.
func (s *Source) Account(ctx context.Context) (gateway.Account, error) {
	account, _, err := openAccount(ctx, s.provider)
	return account, err
}

// ConfiguredChannels lists the codes of the channels that have ever been set up.
func ConfiguredChannels(ctx context.Context) ([]string, error) {
	return store.Values[string](store.Scoped(ctx).Model(&paymentChannel{}).Select("code"))
}

// Sources lists the gateways of those channels.
func (s *Service) Sources(ctx context.Context) (sources []*Source, _ error) {
	codes, err := ConfiguredChannels(ctx)
	for _, provider := range s.Gateways {
		name := provider.Describe().Name
		if slices.ContainsFunc(codes, func(code string) bool { return strings.HasPrefix(code, name+"_") }) {
			lister, _ := provider.(gateway.Lister)
			sources = append(sources, &Source{name, lister, provider})
		}
	}
	return sources, err
}

// Source returns one of Sources, by its name in any case.
func (s *Service) Source(ctx context.Context, name string) (*Source, error) {
	sources, err := s.Sources(ctx)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(sources, func(source *Source) bool { return strings.EqualFold(source.Gateway, strings.TrimSpace(name)) }); i >= 0 {
		return sources[i], nil
	}
	return nil, models.Invalid("gateway", "is not a gateway that this tenant has set up; the query statementSources lists them")
}
