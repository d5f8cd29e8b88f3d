package middleware

import (
	"net/http"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzhttp"

	"github.com/niaga-api/niaga/internal/transport/requests"
)

// maxCompressors bounds memory: each takes about a megabyte, and keeps it for as long as its reader is slow.
const maxCompressors = 32

// compress gzips text. While all compressors are busy, an answer goes as it is and waits for none.
func compress() Plugin {
	compressors := make(chan struct{}, maxCompressors)
	return Plugin{Name: "compress", HTTP: httpStage(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		begun := false
		defer func() {
			if begun {
				<-compressors
			}
		}()
		// gzhttp asks once an answer is known to be long enough, and may ask again.
		begin := func(contentType string) bool {
			if !begun && isCompressible(contentType) && !holdsSecret(r) {
				select {
				case compressors <- struct{}{}:
					begun = true
				default:
				}
			}
			return begun
		}
		// Its filter is not given the request, so each request has a wrapper of its own.
		wrap, _ := gzhttp.NewWrapper(gzhttp.EnableZstd(false), gzhttp.ContentTypeFilter(begin)) // these options are always valid
		wrap(next)(w, r)
	})}
}

// holdsSecret finds the answers whose compressed size would tell an onlooker whether text that they got into one matches a secret beside it.
func holdsSecret(r *http.Request) bool {
	return requests.From(r.Context()).HoldsSecret || strings.HasPrefix(r.URL.Path, "/auth/")
}

// isCompressible leaves out streams, whose messages must not wait, and pictures, which are compressed already.
func isCompressible(contentType string) bool {
	mediaType, _, _ := strings.Cut(contentType, ";")
	if strings.HasPrefix(mediaType, "text/") {
		return mediaType != "text/event-stream"
	}
	return strings.HasSuffix(mediaType, "json") || slices.Contains([]string{"application/jsonl", "image/svg+xml"}, mediaType)
}
