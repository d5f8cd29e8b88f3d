package input_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

// FuzzPhone checks that the number which Niaga gives out to be called is read as the same customer's again.
func FuzzPhone(f *testing.F) {
	currencies := []string{"IDR", "USD", "EUR", "MYR", "SGD", "ARS", "BRL", "GBP"}
	for i, typed := range []string{"WA: 0813 1111 2222 (Ibu)", "011 62 813 1111 2222", "+49 (0)171 1234567", "٠١٢٣٤٥٦٧٨٩", "＋６５ 6234 5678", "011 15-2345-6789"} {
		f.Add(typed, uint8(i))
	}
	f.Fuzz(func(t *testing.T, typed string, choice uint8) {
		shop := &models.Tenant{Currency: currencies[int(choice)%len(currencies)]}
		country := input.HomeCountry(shop.Currency)
		key := input.ReadPhone(typed, country).Key()
		require.Regexp(t, `^[0-9]*$`, key)
		require.Equal(t, input.Digits(typed) == "", key == "")
		require.True(t, strings.HasSuffix(typed, input.WithoutCountryCode(typed)))
		if toCall := input.InternationalPhone(&typed, shop, nil); toCall != nil {
			require.Equal(t, key, input.ReadPhone(*toCall, country).Key())
			require.Equal(t, toCall, input.InternationalPhone(toCall, shop, nil))
		}
	})
}

func FuzzEmailKey(f *testing.F) {
	for _, typed := range []string{"Ayu@Example.COM", "ａｙｕ@example。com", "JOSÉ@XN--bcher-kva.example", "straße@faß.example", "a@Under_Score.test", "Ꭰꭰ@Ꭰ.example", "ᾳ\u0301@example.com"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		address, err := input.Email("email", typed)
		if err != nil {
			return
		}
		key := input.EmailKey(address)
		require.Equal(t, key, input.EmailKey(key))
		require.Equal(t, key, input.EmailKey(norm.NFD.String(address)))
	})
}

// FuzzPlain checks that the plain form of a text is its own plain form, and is the same in any Unicode composition.
func FuzzPlain(f *testing.F) {
	for _, text := range []string{" Crème  BRÛLÉE 100% ", "Straße İı", "ｶﾞ が ㍿ ½", "한국어", "مُحَمَّـد ٣", "น้ำ", "Ὀδυσσεύς"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		words, _ := input.Plain(text)
		again, symbols := input.Plain(words)
		require.Equal(t, words, again)
		require.Empty(t, symbols)
		decomposed, _ := input.Plain(norm.NFD.String(text))
		require.Equal(t, words, decomposed)
	})
}
