package shoppages

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/storefront"
)

const indonesia = "ID"

var indonesianProvinces = []string{
	"Aceh", "Bali", "Banten", "Bengkulu", "DI Yogyakarta", "DKI Jakarta", "Gorontalo", "Jambi", "Jawa Barat", "Jawa Tengah", "Jawa Timur",
	"Kalimantan Barat", "Kalimantan Selatan", "Kalimantan Tengah", "Kalimantan Timur", "Kalimantan Utara",
	"Kepulauan Bangka Belitung", "Kepulauan Riau", "Lampung", "Maluku", "Maluku Utara", "Nusa Tenggara Barat", "Nusa Tenggara Timur",
	"Papua", "Papua Barat", "Papua Barat Daya", "Papua Pegunungan", "Papua Selatan", "Papua Tengah", "Riau",
	"Sulawesi Barat", "Sulawesi Selatan", "Sulawesi Tengah", "Sulawesi Tenggara", "Sulawesi Utara",
	"Sumatera Barat", "Sumatera Selatan", "Sumatera Utara",
}

// everyCountry has the codes that an address may have.
var everyCountry = sync.OnceValue(func() (codes []string) {
	for first := 'A'; first <= 'Z'; first++ {
		for second := 'A'; second <= 'Z'; second++ {
			code := string([]rune{first, second})
			if current, _ := input.Country("", code); current == code {
				codes = append(codes, code)
			}
		}
	}
	return codes
})

type cartView struct {
	*page
	Served *storefront.Shop
}

type country struct {
	Code, Name string
	Chosen     bool
}

// field is a labelled control of the checkout. Its name is the one that the API's refusals use.
type field struct {
	Name, Label, Type, Autocomplete string
	// Optional is the word for that, and is empty if the field is required.
	Optional string
}

// cart is the same for everyone: the cart itself is in the browser.
func (s *site) cart(ctx context.Context, p *page) (answer, error) {
	shop, err := s.storefront.Shop(ctx)
	if err != nil {
		return answer{}, err
	}
	p.Title, p.Script = p.Say("cart"), "checkout.js"
	return p.render("cart", &cartView{p, shop})
}

func (*cartView) Required(name, label, kind, autocomplete string) field {
	return field{name, label, kind, autocomplete, ""}
}

func (v *cartView) Optional(name, label, kind, autocomplete string) field {
	return field{name, label, kind, autocomplete, v.Say("optional")}
}

// Countries starts out at the shop's own, if it sends there.
func (v *cartView) Countries() (countries []country) {
	codes, own := v.Served.Countries, indonesia
	if v.Served.SendsAnywhere {
		codes = everyCountry()
	}
	if v.tenant.Address != nil {
		own = v.tenant.Address.Country
	}
	for _, code := range codes {
		// A code with no name is that of a country which is no more.
		if name := v.Country(code); name != code || !v.Served.SendsAnywhere {
			countries = append(countries, country{code, name, code == own})
		}
	}
	slices.SortFunc(countries, func(a, b country) int { return strings.Compare(a.Name, b.Name) })
	return countries
}

// IndonesianProvinces has the shop's own as well, since a shipping method knows a province only by the shop's name for it.
func (v *cartView) IndonesianProvinces() []string {
	provinces := slices.Concat(indonesianProvinces, v.Served.Provinces)
	slices.SortStableFunc(provinces, func(a, b string) int { return strings.Compare(input.Fold(a), input.Fold(b)) })
	return slices.CompactFunc(provinces, func(a, b string) bool { return input.Fold(a) == input.Fold(b) })
}
