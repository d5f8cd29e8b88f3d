// Package archives moves one tenant out of an installation and into another. docs/archives.md describes the file.
package archives

import (
	"context"
	"fmt"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/engine"
	"github.com/niaga-api/niaga/models"
)

const (
	formatName = "niaga-tenant-archive"
	// formatVersion is that of the file's layout. A change to the tables changes the header's Schema instead.
	formatVersion = 1
	// maxLineBytes is far above the largest picture or snapshot.
	maxLineBytes = 64 << 20
	// maxMarkBytes is for a line that is no row. Decoding one takes many times its size.
	maxMarkBytes = 1 << 20
	// scryptWork is age's own default, which takes 256 MiB. Each step above it would double that.
	scryptWork = 18
)

// header is the first line.
type header struct {
	Format     string      `json:"format"`
	Version    int         `json:"version"`
	Schema     int64       `json:"schema"`
	ExportedAt models.Time `json:"exportedAt"`
	TenantID   string      `json:"tenantId"`
	// Extensions has digests of migrations, and not their text, so that an archive holds no SQL.
	Extensions map[string][]string `json:"extensions"`
}

// mark is any later line that is not a row. It begins a table, or ends the archive.
type mark struct {
	Table   string   `json:"table,omitempty"`
	Columns []column `json:"columns,omitempty"`
	SHA256  string   `json:"sha256,omitempty"`
}

type column struct {
	Name string    `json:"name"`
	Type valueType `json:"type"`
}

type valueType string

const (
	textType    valueType = "text"
	integerType valueType = "integer"
	bytesType   valueType = "bytes"
)

var typesBySQL = map[string]valueType{
	"TEXT": textType, "BLOB": bytesType, "BYTEA": bytesType,
	"INTEGER": integerType, "BIGINT": integerType, "SMALLINT": integerType, "BOOLEAN": integerType,
}

func columnsOf(table engine.Table) ([]column, error) {
	columns := make([]column, len(table.Columns))
	for i, stored := range table.Columns {
		if columns[i] = (column{stored.Name, typesBySQL[stored.Type]}); columns[i].Type == "" {
			return nil, fmt.Errorf("an archive cannot hold the column %s %s", stored.Name, stored.Type)
		}
	}
	return columns, nil
}

// sink takes a tenant table by table. It is a file on the way out, and a database on the way in.
type sink interface {
	begin(table string, columns []column) error
	// add may change the row, and must not keep it.
	add(row store.Row) error
}

// source gives a tenant to a sink.
type source func(context.Context, sink) error

// Summary says what was moved.
type Summary struct {
	Tenant *models.Tenant
	// AuditHead is the hash of the last audit entry.
	AuditHead string
}

func summarise(ctx context.Context) (*Summary, error) {
	tenant, err := store.Require[models.Tenant](ctx, "", "tenant", store.TenantID(ctx))
	if err != nil {
		return nil, err
	}
	heads, err := store.TenantHeads(ctx)
	if err != nil {
		return nil, err
	}
	return &Summary{tenant, heads.AuditHash}, nil
}
