package stripe

import (
	"fmt"
	"net/url"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
)

// asciiURL writes an address as a browser sends it, because Stripe refuses one that is not ASCII.
// It changes nothing else, so that Stripe's placeholder {CHECKOUT_SESSION_ID} keeps its braces.
func asciiURL(address string) string {
	if parsed, err := url.Parse(address); err == nil && strings.ContainsFunc(parsed.Hostname(), func(r rune) bool { return r > unicode.MaxASCII }) {
		if host, err := idna.Lookup.ToASCII(parsed.Hostname()); err == nil {
			address = strings.Replace(address, parsed.Hostname(), host, 1)
		}
	}
	var escaped []byte
	for _, b := range []byte(address) {
		if b <= ' ' || b > unicode.MaxASCII {
			escaped = fmt.Appendf(escaped, "%%%02X", b)
		} else {
			escaped = append(escaped, b)
		}
	}
	return string(escaped)
}
