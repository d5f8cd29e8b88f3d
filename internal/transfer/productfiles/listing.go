package productfiles

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// listingFields are on the first of a listing's clean rows.
var listingFields = []string{"listing_title", "description_text", "tags", "published", "pictures", "option1_name", "option2_name", "option3_name"}

var (
	tagSeparator = regexp.MustCompile(`[,;|\n]`)
	// nextAddress starts a further URL. A comma alone may be part of one.
	nextAddress = regexp.MustCompile(`(?i)(?:[\s,;|]*[\s,;|])(https?://)`)
	// wixMedia is the name that Wix exports in place of a picture's URL.
	wixMedia = regexp.MustCompile(`(^|;)([0-9a-f]{6}_[0-9a-f]{32}[~\w]*\.\w+)`)
)

// handleOf leaves room for a number that makes it free.
func handleOf(text string) string {
	return listings.HandleOf(spreadsheets.Fitted(listings.HandleOf(text), input.MaxName-len("-1000000")))
}

// title is the name that a family's rows share. It is empty if each has its own.
func (f family) title() string {
	if _, hasOwnColumn := f.all[0].Cells["listing_title"]; hasOwnColumn {
		return spreadsheets.Fitted(f.first("listing_title").Cells["listing_title"], input.MaxName)
	}
	name := f.first("name").Cells["name"]
	if f.head.Cells == nil && slices.ContainsFunc(f.variants, func(read row) bool { return cmp.Or(read.Cells["name"], name) != name }) {
		return ""
	}
	return spreadsheets.Fitted(name, input.MaxName)
}

// listingCells returns the cells of listingFields and the handle, or nil for a product that needs no listing.
func listingCells(r *reading, f family, options []string) map[string]string {
	cells := map[string]string{
		"listing_handle":   handleOf(f.first("listing_handle").Cells["listing_handle"]),
		"description_text": description(r, f), "tags": strings.Join(tags(r, f), ", "), "pictures": strings.Join(pictures(r, f), "\n"),
	}
	cells["listing_title"], cells["published"] = f.title(), published(f.first("published"))
	// "Active" or "Status" in a plain price list asks for no listing.
	asksForOne := f.first("listing_title").Cells != nil || (cells["published"] != "" && r.Columns.Titled("published", "published"))
	if !asksForOne && cmp.Or(cells["listing_handle"], cells["description_text"], cells["tags"], cells["pictures"]) == "" && len(options) == 0 && len(f.variants) == 1 {
		return nil
	}
	for i, name := range options {
		cells[optionFields[i][0]] = name
	}
	// A handle that was made may have been taken before the file named it.
	first := f.variants[0]
	stem := cmp.Or(cells["listing_handle"], handleOf(cmp.Or(f.title(), first.Cells["parent"], first.Cells["name"], first.Cells["sku"])), "listing")
	cells["listing_handle"] = r.ClaimFree(first, "listing_handle", stem)
	return cells
}

func description(r *reading, f family) string {
	read := f.first("description_text")
	text := read.Cells["description_text"]
	if text == "" {
		read = f.first("description")
		if text = read.Cells["description"]; roleOf(read) != roleUnknown { // WooCommerce writes a line break as \n
			text = strings.ReplaceAll(text, `\n`, "\n")
		}
		text = spreadsheets.PlainText(text)
	}
	whole := strings.TrimSpace(spreadsheets.WithoutControls(text, "\n\t"))
	if text = strings.TrimSpace(fmt.Sprintf("%.*s", listings.MaxDescription, whole)); text != whole {
		r.Note(read.Line, cutShort("description", listings.MaxDescription))
	}
	return text
}

func cutShort(field string, most int) error {
	return models.Invalid(field, "is cut to the limit of %d", most).Because("CUT_SHORT", models.Details{"most": most})
}

func tags(r *reading, f family) (tags []string) {
	read, seen := f.first("tags"), map[string]bool{"": true}
	for _, tag := range tagSeparator.Split(strings.Join(read.All["tags"], ","), -1) {
		if tag = spreadsheets.Fitted(tag, listings.MaxLabel); seen[input.Fold(tag)] {
			continue
		}
		if len(tags) == listings.MaxTags {
			r.Note(read.Line, cutShort("tags", listings.MaxTags))
			break
		}
		tags, seen[input.Fold(tag)] = append(tags, tag), true
	}
	return tags
}

// pictures takes them column by column, so that a gallery comes before the variants' own.
func pictures(r *reading, f family) (urls []string) {
	for column := range f.all[0].All["pictures"] {
		for _, read := range f.all {
			cell := wixMedia.ReplaceAllString(read.All["pictures"][column], "${1}https://static.wixstatic.com/media/$2")
			for address := range strings.Lines(nextAddress.ReplaceAllString(cell, "\n$1")) {
				url, err := listings.PictureURL(strings.TrimRight(address, " ,;|\n"))
				switch {
				case !spreadsheets.IsFilled(address) || slices.Contains(urls, url):
				case err != nil:
					r.Note(read.Line, models.Invalid("pictures", "%.40q is not an https URL, and is left out", strings.TrimSpace(address)).
						Because("PICTURE_LEFT_OUT", models.Details{"text": spreadsheets.Quoted(address)}))
				case len(urls) == listings.MaxImages:
					r.Note(read.Line, cutShort("pictures", listings.MaxImages))
					return urls
				default:
					urls = append(urls, url)
				}
			}
		}
	}
	return urls
}

// published is "true" only if no column says otherwise, as Shopify's Status may.
func published(read row) (verdict string) {
	for _, cell := range read.All["published"] {
		if yes, known := spreadsheets.YesOrNo(cell); known && verdict != "false" {
			verdict = strconv.FormatBool(yes)
		}
	}
	return verdict
}
