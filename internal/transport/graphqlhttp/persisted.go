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
		var known bool
		if read.Query, known = c.documents.Get(persistedKey(caller, asked)); !known {
			return models.Errorf(models.CodePersistedQueryNotFound, "PersistedQueryNotFound") // clients look for this very text
		}
	case !strings.EqualFold(asked.SHA256Hash, fmt.Sprintf("%x", sha256.Sum256([]byte(read.Query)))):
		return models.Errorf(models.CodeBadRequest, "is not the SHA-256 of the query").At("extensions.persistedQuery.sha256Hash")
	}
	return nil
}

// keep refuses a mutation: its retry might go with the text or without it, and so with another body.
func (c persistedCache) keep(read *parameters, operation *middleware.Operation) error {
	asked := read.Extensions.PersistedQuery
	switch {
	case asked == nil:
	case operation.Kind == middleware.Mutation:
		return models.Errorf(models.CodeBadRequest, "a mutation cannot be a persisted query, because its body must not change between retries")
	case len(read.Query) <= maxPersistedQuery:
		c.documents.Add(persistedKey(operation.Caller, asked), strings.Clone(read.Query))
	}
	return nil
}
