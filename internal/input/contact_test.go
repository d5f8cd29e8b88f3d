package input_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/internal/input"
)

func TestAPhoneNumberHasOneKeyHoweverItIsWritten(t *testing.T) {
	for _, c := range []struct {
		currency, key string
		spellings     []string
	}{
		{"IDR", "6281311112222", []string{
			"+62 813 1111 2222", "0813-1111-2222", "6281311112222", "81311112222", "+62 (0)813 1111 2222", "620813.1111.2222", "(+62) 813‑1111‑2222",
			"\u202a+62 813-1111-2222\u202c", "WA: 0813 1111 2222 (Ibu Ani)", "＋６２８１３１１１１２２２２", "٠٨١٣١١١١٢٢٢٢", "0062 813 1111 2222",
		}},
		{"IDR", "62215551234", []string{"(021) 555 1234", "+62 21 5551234", "215551234"}},
		{"IDR", "6591234567", []string{"+65 9123 4567", "6591234567", "008 65 9123 4567"}},
		{"IDR", "60123456789", []string{"+60 12-345 6789", "60123456789"}},
		{"MYR", "60123456789", []string{"+60 12-345 6789", "012-345 6789"}},
		{"SGD", "6562345678", []string{"+65 6234 5678", "6234 5678"}},
		{"USD", "12025550123", []string{"(202) 555-0123", "1-202-555-0123", "+1 202 555 0123"}},
		{"USD", "6281311112222", []string{"+62 813 1111 2222", "6281311112222", "011 62 813 1111 2222"}},
		{"EUR", "491711234567", []string{"+49 171 1234567", "0049 171 1234567", "+49 (0)171 1234567", "491711234567"}},
		{"EUR", "01711234567", []string{"0171 1234567", "0171/123 45 67"}},
		{"IDR", "12", []string{"ext. 12", "+1 2"}},
		{"IDR", "081311112222081233334444", []string{"0813 1111 2222 / 0812 3333 4444"}},
		{"IDR", "", []string{"none", "+"}},
	} {
		for _, typed := range c.spellings {
			assert.Equal(t, c.key, input.ReadPhone(typed, input.HomeCountry(c.currency)).Key(), "%s in %s", typed, c.currency)
		}
	}
}

func TestAnEmailAddressHasOneKeyHoweverItIsWritten(t *testing.T) {
	for key, spellings := range map[string][]string{
		"ayu@example.com":        {" Ayu@Example.COM ", "ａｙｕ@ｅｘａｍｐｌｅ.com", "ayu@example。com"},
		"josé@bücher.example":    {"JOSÉ@BÜCHER.example", "jose\u0301@bu\u0308cher.example", "josé@XN--bcher-kva.example"},
		"ꭰ@example.com":          {"Ꭰ@example.com", "ꭰ@example.com"},
		"jose@bucher.example":    {"jose@bucher.example"},
		"a.yu+shop@gmail.com":    {"A.yu+Shop@gmail.com"},
		"ayu@under_score.test":   {"Ayu@Under_Score.test"},
		"ayu@xn--not-punycode-9": {"ayu@XN--not-punycode-9"},
	} {
		for _, typed := range spellings {
			assert.Equal(t, key, input.EmailKey(typed), typed)
		}
	}
}

func BenchmarkReadPhone(b *testing.B) {
	for b.Loop() {
		phone := input.ReadPhone("0813-1111-2222", "ID")
		_, _ = phone.Key(), phone.National()
	}
}
