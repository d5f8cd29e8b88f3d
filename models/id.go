package models

import (
	"crypto/rand"
	"strings"
	"sync"

	"github.com/oklog/ulid/v2"
)

// ulid.Make reads the clock before it takes its lock, so its ids can go backwards when several are made at once.
var (
	idMutex   sync.Mutex
	idTime    uint64
	idEntropy = ulid.Monotonic(rand.Reader, 0)
)

// NewID returns an opaque id such as "ord_01kd…". Ids with one prefix sort in creation order.
func NewID(prefix string) string {
	idMutex.Lock()
	defer idMutex.Unlock()
	idTime = max(idTime, ulid.Now())
	return prefix + "_" + strings.ToLower(ulid.MustNew(idTime, idEntropy).String())
}
