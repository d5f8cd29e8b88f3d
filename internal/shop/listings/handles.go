package listings

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// numberedHandles is how many listings with one title get handles such as kaos-2. Later ones end in their id.
const numberedHandles = 9

// ByHandle ignores case and surrounding spaces, and returns nil for an unknown handle.
func ByHandle(ctx context.Context, handle string) (*Listing, error) {
	return store.By[Listing](ctx, "handle", input.Fold(handle))
}

// HandleOf keeps the letters and digits of any script, with a hyphen between words.
func HandleOf(text string) string {
	return strings.Join(strings.FieldsFunc(input.Fold(text), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) }), "-")
}

// setHandle makes a free handle from the preferred one, or else the title, if none is given.
func (l *Listing) setHandle(ctx context.Context, given *string, preferred string) error {
	if given == nil || (l.Handle == "" && strings.TrimSpace(*given) == "") {
		return l.makeHandle(ctx, preferred)
	}
	handle, err := input.Line("handle", *given, input.MaxName)
	if err != nil {
		return err
	}
	if l.Handle = input.Fold(handle); l.Handle != HandleOf(handle) {
		return models.Invalid("handle", "must be letters and digits, with single hyphens between them").Because("NOT_A_HANDLE", nil)
	}
	holder, err := ByHandle(ctx, l.Handle)
	if holder != nil && holder.ID != l.ID {
		return models.AlreadyExists("handle", holder.ID, "listing %s already has the handle %q", holder.ID, l.Handle).
			Because("HANDLE_TAKEN", models.Details{"name": holder.Title})
	}
	return err
}

func (l *Listing) makeHandle(ctx context.Context, preferred string) error {
	stem := cmp.Or(HandleOf(preferred), HandleOf(fmt.Sprintf("%.*s", MaxLabel, l.Title)), "listing")
	for number := 1; number <= numberedHandles; number++ {
		if l.Handle = stem; number > 1 {
			l.Handle = fmt.Sprintf("%s-%d", stem, number)
		}
		if holder, err := ByHandle(ctx, l.Handle); holder == nil {
			return err
		}
	}
	l.Handle = stem + "-" + HandleOf(l.ID)
	return nil
}
