package postgres

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/binary"
	"errors"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/niaga-api/niaga/internal/store/engine"
)

const (
	// idle is the protocol's status for a connection outside a transaction.
	idle            = 'I'
	rollbackTimeout = 5 * time.Second
)

// connection talks to pgx directly, because database/sql has no batches.
type connection struct{ pooled *sql.Conn }

func (c connection) Send(ctx context.Context, batch []engine.Statement) (failedAt int, err error) {
	failedAt = -1
	err = c.pooled.Raw(func(raw any) (err error) {
		conn := raw.(*stdlib.Conn).Conn()
		// Without arguments, pgx prepares nothing. That matters for ROLLBACK TO, which a failed transaction must accept.
		if only := batch[0]; len(batch) == 1 && only.Args == nil && only.Row == nil && only.Changed == nil {
			_, err = conn.Exec(ctx, only.Text)
			return err
		}
		failedAt, err = sendBatch(ctx, conn, batch)
		return err
	})
	return failedAt, err
}

func sendBatch(ctx context.Context, conn *pgx.Conn, batch []engine.Statement) (failedAt int, _ error) {
	var pipeline pgx.Batch
	for _, statement := range batch {
		args := make([]any, len(statement.Args))
		for i, value := range statement.Args {
			args[i] = value
		}
		pipeline.Queue(statement.Text, args...)
	}
	results := conn.SendBatch(ctx, &pipeline)
	for i, statement := range batch {
		if err := readResult(results, statement); err != nil {
			_ = results.Close() // it repeats the error
			_, nothingRan := errors.AsType[pgx.ErrPreprocessingBatch](err)
			// Only after the server's own refusal is it certain that the later statements did not run.
			if _, refused := errors.AsType[*pgconn.PgError](err); refused && !nothingRan {
				return i, err
			}
			return -1, err
		}
	}
	return -1, results.Close()
}

func readResult(results pgx.BatchResults, statement engine.Statement) error {
	if statement.Row == nil {
		tag, err := results.Exec()
		if statement.Changed != nil {
			*statement.Changed = tag.RowsAffected()
		}
		return err
	}
	rows, err := results.Query()
	if err != nil {
		return err
	}
	defer rows.Close()
	var values []driver.Value
	for rows.Next() {
		if values, err = decodeRow(rows, values[:0]); err != nil {
			return err
		}
		if !statement.Row(values) {
			break
		}
	}
	rows.Close()
	return rows.Err()
}

// decodeRow reads the commonest types itself, because pgx looks up a codec for every value.
func decodeRow(rows pgx.Rows, values []driver.Value) ([]driver.Value, error) {
	fields := rows.FieldDescriptions()
	for i, raw := range rows.RawValues() {
		switch field := &fields[i]; {
		case raw == nil:
			values = append(values, nil)
		case field.DataTypeOID == pgtype.TextOID:
			values = append(values, string(raw))
		case field.DataTypeOID == pgtype.Int8OID && field.Format == pgtype.BinaryFormatCode:
			values = append(values, int64(binary.BigEndian.Uint64(raw)))
		case field.DataTypeOID == pgtype.Int4OID && field.Format == pgtype.BinaryFormatCode:
			values = append(values, int64(int32(binary.BigEndian.Uint32(raw))))
		case field.DataTypeOID == pgtype.BoolOID && field.Format == pgtype.BinaryFormatCode:
			values = append(values, raw[0] == 1)
		default:
			value, err := decode(rows.Conn().TypeMap(), field, raw)
			if err != nil {
				return nil, err
			}
			values = append(values, value)
		}
	}
	return values, nil
}

func decode(types *pgtype.Map, field *pgconn.FieldDescription, raw []byte) (driver.Value, error) {
	known, ok := types.TypeForOID(field.DataTypeOID)
	if !ok {
		return string(raw), nil
	}
	value, err := known.Codec.DecodeDatabaseSQLValue(types, field.DataTypeOID, field.Format, raw)
	if text, _ := value.(string); field.DataTypeOID == pgtype.NumericOID && err == nil {
		return strconv.ParseInt(text, 10, 64) // the SUM of whole numbers
	}
	return value, err
}

func (c connection) Release() {
	_ = c.pooled.Raw(func(raw any) error {
		conn := raw.(*stdlib.Conn).Conn()
		if !conn.IsClosed() && conn.PgConn().TxStatus() != idle {
			ctx, cancel := context.WithTimeout(context.Background(), rollbackTimeout)
			defer cancel()
			_, _ = conn.Exec(ctx, "ROLLBACK") // the status tells
		}
		if conn.IsClosed() || conn.PgConn().TxStatus() != idle {
			return driver.ErrBadConn
		}
		return nil
	})
	_ = c.pooled.Close()
}
