package fakeprovider

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
)

// ListMovements reads every page of a period from a gateway that is a Lister, and counts the pages.
func ListMovements(t testing.TB, subject gateway.Gateway, account gateway.Account, from, until time.Time) (all []gateway.Movement, pages int) {
	t.Helper()
	for cursor := ""; pages == 0 || cursor != ""; pages++ {
		require.Less(t, pages, 100, "the pages do not end")
		page, next, err := subject.(gateway.Lister).ListMovements(t.Context(), account, from, until, cursor)
		require.NoError(t, err)
		all, cursor = append(all, page...), next
	}
	return all, pages
}

// RecentMovements lists the hour around now. It checks each line's time and id and then clears them, so that the rest can be compared.
func RecentMovements(t testing.TB, subject gateway.Gateway, account gateway.Account) []gateway.Movement {
	t.Helper()
	all, _ := ListMovements(t, subject, account, time.Now().Add(-30*time.Minute), time.Now().Add(30*time.Minute))
	taken := []string{""}
	for i, movement := range all {
		require.WithinDuration(t, time.Now(), movement.At, time.Minute)
		require.NotContains(t, taken, movement.ID)
		taken = append(taken, movement.ID)
		all[i].ID, all[i].At = "", time.Time{}
	}
	return all
}
