package graphqlhttp

import (
	"crypto/sha256"
	"fmt"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

const (
	persistedQueries  = 1000
	maxPersistedQuery = 16 << 10
)

// persistedQuery is the request's extension, as Apollo defined it.
type persistedQuery struct {
	Version    int    `json:"version"`
	SHA256Hash string `json:"sha256Hash"`
	// recalled is set when the document came from the cache.
	recalled bool
}

// persistedCache keeps each tenant's documents apart, since a document can hold its data.
type persistedCache struct{ documents *lru.Cache[[2]string, string] }

func newPersistedCache() persistedCache {
	documents, _ := lru.New[[2]string, string](persistedQueries) // fails only on a size below 1
	return persistedCache{documents}
}

func persistedKey(caller *models.Caller, asked *persistedQuery) [2]string {
	return [2]string{caller.TenantID(), strings.ToLower(asked.SHA256Hash)}
}

// fill gives a request that has only a hash its document.
func (c persistedCache) fill(caller *models.Caller, read *parameters) error {
	asked := read.Extensions.PersistedQuery
	switch {
	case asked == nil && read.Query == "":
		return models.Errorf(models.CodeBadRequest, "is missing").At("query")
	case asked == nil:
	case asked.Version != 1:
		return models.Errorf(models.CodeBadRequest, "must be 1").At("extensions.persistedQuery.version")
	case read.Query == "":
		read.Query, asked.recalled = c.documents.Get(persistedKey(caller, asked))
		if !asked.recalled {
			return unknownHash()
		}
	case !strings.EqualFold(asked.SHA256Hash, fmt.Sprintf("%x", sha256.Sum256([]byte(read.Query)))):
		return models.Errorf(models.CodeBadRequest, "is not the SHA-256 of the query").At("extensions.persistedQuery.sha256Hash")
	}
	return nil
}

func unknownHash() error {
	return models.Errorf(models.CodePersistedQueryNotFound, "PersistedQueryNotFound") // clients look for this very text
}

// keep never lets a hash alone stand for a mutation. The client then sends the text each time,
// so every retry that runs has the same body, as its idempotency key demands.
func (c persistedCache) keep(read *parameters, operation *middleware.Operation) error {
	asked := read.Extensions.PersistedQuery
	switch {
	case asked == nil:
	case operation.Kind == middleware.Mutation && asked.recalled:
		return unknownHash()
	case operation.Kind != middleware.Mutation && len(read.Query) <= maxPersistedQuery:
		c.documents.Add(persistedKey(operation.Caller, asked), strings.Clone(read.Query))
	}
	return nil
}
