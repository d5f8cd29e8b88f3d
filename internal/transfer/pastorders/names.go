package pastorders

import (
	"context"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/niaga-api/niaga/internal/store"
)

// named reads the rows that have one of the names as it is written, in one case, or with each word's first letter a capital.
// An index on lower(name) would find more, but PostgreSQL does not use one under row-level security.
func named[T any](ctx context.Context, names []string) ([]*T, error) {
	var spellings []string
	title := cases.Title(language.Und)
	for _, name := range names {
		spellings = append(spellings, name, strings.ToLower(name), strings.ToUpper(name), title.String(name))
	}
	return store.In[T](store.Scoped(ctx), "name", spellings)
}
