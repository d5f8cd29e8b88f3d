package turns

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/models"
)

func TestADoorTurnsAwayOnlyThoseWhoFindItsLineFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		door, slow := &Door{Processors: make(Processors, 1)}, make(chan error)
		defer close(slow)
		for range 1 + maxAtDoor {
			go door.Enter(context.WithoutCancel(t.Context()), func() error { return <-slow }) //nolint:errcheck // the line's length shows that it got in
			synctest.Wait()
		}
		var refusal *models.Error
		require.ErrorAs(t, door.Enter(t.Context(), nil), &refusal)
		require.Equal(t, "CROWDED", refusal.Reason)
		require.GreaterOrEqual(t, refusal.RetryAfter, time.Second)

		time.Sleep(quickWork * maxAtDoor)
		require.NoError(t, door.Enter(t.Context(), func() error { return nil }), "work that has begun is out of the line")
	})
}
