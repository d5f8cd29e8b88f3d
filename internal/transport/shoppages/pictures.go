package shoppages

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/niaga-api/niaga/internal/shop/pictures"
)

// picture is the addresses of one. Only an upload has several widths.
type picture struct{ Small, Source, SourceSet string }

func (p *page) uploadsURL() string { return p.publicURL + pictures.Path }

// Picture fetches an upload from the host that served the page, which may not be the public URL's.
func (p *page) Picture(address string) picture {
	file, uploaded := strings.CutPrefix(address, p.uploadsURL())
	if !uploaded {
		return picture{Small: address, Source: address}
	}
	sized := p.Home + "../.." + pictures.Path + file + "?width="
	return picture{sized + "320", sized + "640", fmt.Sprintf("%[1]s320 320w, %[1]s640 640w, %[1]s1280 1280w", sized)}
}

// Initial stands in for a missing picture or logo.
func (*page) Initial(name string) string {
	for _, letter := range name {
		if unicode.IsLetter(letter) || unicode.IsDigit(letter) {
			return string(unicode.ToUpper(letter))
		}
	}
	return "•"
}
