package pictures

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

// Path is followed by a tenant's id and a picture's.
const Path = "/images/"

// file serves its width, and any smaller one that has no file of its own.
type file struct {
	TenantID    string
	ImageID     string `gorm:"primaryKey"`
	Width       int    `gorm:"primaryKey"`
	ContentType string
	Body        []byte
}

func (file) TableName() string { return "image_files" }

// Save stores the files under a picture's id, and returns their path.
func (u Upload) Save(ctx context.Context, id string) string {
	for _, scaled := range u {
		store.Insert(ctx, &file{ImageID: id, Width: scaled.Width, ContentType: scaled.ContentType, Body: scaled.Body})
	}
	return Path + store.TenantID(ctx) + "/" + id
}

// Remove deletes a picture's files, if it has any.
func Remove(ctx context.Context, id string) {
	store.DeleteAll[file](store.Scoped(ctx).Where("image_id = ?", id))
}

// Handler serves files to anyone. A path never gets other content, so a cache may keep it.
func Handler(database *store.Store) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		found, err := find(r, database)
		if err != nil {
			requests.Fail(w, r, err)
			return
		}
		w.Header().Set("Content-Type", found.ContentType)
		w.Header().Set("Content-Length", strconv.Itoa(len(found.Body)))
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		_, _ = w.Write(found.Body) // fails only when the browser has gone
	}
}

func find(r *http.Request, database *store.Store) (found *file, _ error) {
	width, _ := strconv.Atoi(cmp.Or(r.FormValue("width"), strconv.Itoa(widths[0])))
	if !slices.Contains(widths, width) {
		return nil, models.Invalid("width", "must be one of %v", widths)
	}
	tenantID, id, missing := r.PathValue("tenant"), r.PathValue("image"), models.NotFound("", "picture")
	if !input.IsID(tenantID) || !input.IsID(id) {
		return nil, missing
	}
	err := database.Read(r.Context(), tenantID, func(ctx context.Context) error {
		fetched := store.FindLater[file](store.Scoped(ctx).Where("image_id = ? AND width >= ?", id, width).Order("width"))
		tenant, err := store.ByID[models.Tenant](ctx, tenantID)
		if err != nil {
			return err
		}
		if found, err = fetched(); err == nil && (found == nil || !tenant.Active) {
			return missing
		}
		return err
	})
	return found, err
}
