package models_test

import (
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/models"
)

// An order's lines are read back in the order of their ids.
func TestIDsSortInCreationOrderWhileOthersAreBeingMade(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	var makers sync.WaitGroup
	for range 16 {
		makers.Go(func() {
			ids := make([]string, 20_000)
			for i := range ids {
				ids[i] = models.NewID("itm")
			}
			assert.True(t, slices.IsSorted(ids))
		})
	}
	makers.Wait()
}
