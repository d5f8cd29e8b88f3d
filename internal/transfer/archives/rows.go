package archives

import (
	"context"
	"database/sql/driver"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/engine"
)

// without returns the archive as a source, less the tables of some extensions.
func (a *Archive) without(extensions []string) source {
	return func(ctx context.Context, to sink) error {
		var current mark
		var row store.Row
		skipping := false
		beginTable := func(begun mark) error {
			current, skipping = begun, slices.Contains(extensions, engine.Table{Name: begun.Table}.Extension())
			if skipping {
				return nil
			}
			return to.begin(begun.Table, begun.Columns)
		}
		return a.scan(ctx, beginTable, func(line []byte) (err error) {
			if skipping {
				return nil
			}
			if row, err = decodeRow(line, current.Columns, row[:0]); err != nil {
				return damaged(fmt.Errorf("a row of %q %w", current.Table, err))
			}
			return to.add(row)
		})
	}
}

// decodeRow uses gjson for its speed, since on SQLite every tenant's writes wait for an import.
func decodeRow(line []byte, columns []column, row store.Row) (_ store.Row, err error) {
	values := 0
	gjson.ParseBytes(line).ForEach(func(_, encoded gjson.Result) bool {
		if values++; values > len(columns) {
			return false
		}
		value, valid := decodeValue(encoded, columns[len(row)].Type)
		if !valid {
			err = fmt.Errorf("has a value for %s that is not valid as %s", columns[len(row)].Name, columns[len(row)].Type)
		}
		row = append(row, value)
		return valid
	})
	switch {
	case err != nil:
		return nil, err
	case values != len(columns) || values == 0:
		return nil, fmt.Errorf("does not have %d values", len(columns))
	case !gjson.ValidBytes(line) || !utf8.Valid(line): // only now, because it recurses without limit into nested lists
		return nil, errors.New("is not JSON")
	}
	return row, nil
}

func decodeValue(encoded gjson.Result, wanted valueType) (_ driver.Value, valid bool) {
	switch {
	case encoded.Type == gjson.Null:
		return nil, true
	case encoded.Type == gjson.String && wanted == textType:
		return encoded.Str, true
	case encoded.Type == gjson.String && wanted == bytesType:
		bytes, err := base64.StdEncoding.DecodeString(encoded.Str)
		return bytes, err == nil
	case encoded.Type == gjson.Number && wanted == integerType:
		number, err := strconv.ParseInt(encoded.Raw, 10, 64)
		return number, err == nil
	}
	return nil, false
}
