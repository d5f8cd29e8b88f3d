package statements

import (
	"context"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	// MaxUpload is the most bytes in one piece of a file.
	MaxUpload = 1 << 20
	// MaxFile is the most bytes in all of its pieces.
	MaxFile = 30 << 20
	// maxWaiting bounds the pieces that a tenant has stored.
	maxWaiting = 500
	uploadLife = 24 * time.Hour
)

// StatementUpload is a piece of a file. It is Claimed once a statement has it, and is deleted when that has been read.
type StatementUpload struct {
	TenantID  string      `json:"-"`
	ID        string      `json:"id"`
	Size      int         `json:"size"`
	Claimed   bool        `json:"-"`
	CreatedAt models.Time `json:"-"`
	Content   string      `json:"-"`
}

// Upload keeps a piece of a file.
func Upload(ctx context.Context, text string) (*StatementUpload, error) {
	if len(text) > MaxUpload {
		return nil, models.Invalid("text", "has %d bytes, and a piece may have %d", len(text), MaxUpload).Because("FILE_TOO_LARGE", nil)
	}
	upload, err := keep(ctx, text)
	if err != nil {
		return nil, err
	}
	return upload, audit.Record(ctx, "statement_upload.created", upload.ID, nil, upload)
}

func keep(ctx context.Context, text string) (*StatementUpload, error) {
	waiting, err := store.Count[StatementUpload](store.Scoped(ctx))
	if err != nil {
		return nil, err
	}
	if waiting >= maxWaiting {
		return nil, models.Invalid("", "no more can be kept while %d pieces of files are waiting; those that no statement has are dropped after a day", maxWaiting).
			Because("TOO_MANY_UPLOADS", nil)
	}
	upload := &StatementUpload{ID: models.NewID("upl"), Size: len(text), CreatedAt: store.Now(ctx), Content: text}
	store.Insert(ctx, upload)
	return upload, nil
}

var errUnknownUpload = models.NotFound("input.uploadIds", "upload")

// textOf joins some pieces and an end. It reads one piece at a time, so that the file is in memory once.
func textOf(ctx context.Context, uploadIDs []string, end string) (string, error) {
	var text strings.Builder
	for _, id := range uploadIDs {
		upload, err := store.ByID[StatementUpload](ctx, id)
		switch {
		case err != nil:
			return "", err
		case upload == nil:
			return "", errUnknownUpload
		case text.Len()+upload.Size+len(end) > MaxFile:
			return "", models.Invalid("uploadIds", "come to over %d MiB; load the statement in shorter periods", MaxFile>>20).Because("FILE_TOO_LARGE", nil)
		}
		text.WriteString(upload.Content)
	}
	text.WriteString(end)
	return text.String(), nil
}

var deleteUploads = store.MustSQL(`DELETE FROM statement_uploads WHERE tenant_id = $1 AND id IN (
	SELECT id FROM statement_uploads WHERE tenant_id = $1 AND NOT claimed AND created_at < $2 LIMIT $3)`)

// DropOldUploads deletes the pieces that no statement has come for.
func (w *Worker) DropOldUploads(ctx context.Context) error {
	_, err := w.store.DeleteOlderThan(ctx, deleteUploads, uploadLife)
	return err
}
