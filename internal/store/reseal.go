package store

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/store/engine"
)

const resealBatch = 1000

type sealedColumn struct {
	table, name string
	key         []string
}

// Reseal puts every sealed value under a new master key, in one transaction, and returns their number.
// The store is of no further use afterwards.
func (s *Store) Reseal(ctx context.Context, keyText string) (resealed int, err error) {
	next, err := parseKey("the new key", keyText)
	if err != nil {
		return 0, err
	}
	err = s.Write(ctx, NoTenant, func(ctx context.Context) error {
		tenants, err := s.Tenants(ctx)
		if err != nil {
			return err
		}
		for _, tenant := range tenants {
			if _, err := Enter(ctx, tenant.ID); err != nil {
				return err
			}
		}
		columns, err := s.sealedColumns(ctx)
		for _, column := range columns {
			count, err := s.resealColumn(ctx, column, next)
			if err != nil {
				return fmt.Errorf("%s.%s: %w", column.table, column.name, err)
			}
			resealed += count
		}
		return err
	})
	return resealed, err
}

func (s *Store) sealedColumns(ctx context.Context) (columns []sealedColumn, _ error) {
	schema, err := s.Schema(ctx)
	if err != nil {
		return nil, err
	}
	for _, table := range schema.Tables {
		for _, column := range table.Columns {
			if column.Sealed {
				columns = append(columns, sealedColumn{table.Name, column.Name, table.Key})
			}
		}
	}
	return columns, nil
}

type sealedValue struct {
	key    []any
	id     string
	sealed []byte
}

func (s *Store) resealColumn(ctx context.Context, column sealedColumn, next *seal.Key) (count int, err error) {
	slots, after := make([]string, len(column.key)), make([]any, len(column.key))
	for i := range slots {
		slots[i], after[i] = fmt.Sprint("$", i+1), ""
	}
	table, name, key, keySlots := column.table, column.name, strings.Join(column.key, ", "), strings.Join(slots, ", ")
	read := fmt.Sprintf("SELECT id, %[2]s, %[3]s FROM %[1]s WHERE (%[3]s) > (%[4]s) AND length(%[2]s) > 0 ORDER BY %[3]s LIMIT %[5]d", table, name, key, keySlots, resealBatch)
	write := fmt.Sprintf("UPDATE %s SET %s = $%d WHERE (%s) = (%s)", table, name, len(slots)+1, key, keySlots)
	for {
		var batch []*sealedValue
		err := handWritten(ctx, engine.EveryTenant, read, after...).each(func(row Row) error {
			value := &sealedValue{key: make([]any, len(slots))}
			targets := []any{&value.id, &value.sealed}
			for i := range value.key {
				targets = append(targets, &value.key[i])
			}
			batch = append(batch, value)
			return row.Scan(targets...)
		})()
		if err != nil || len(batch) == 0 {
			return count, err
		}
		for _, value := range batch {
			plain, err := s.key.Open(value.id, value.sealed)
			if err != nil {
				return 0, err
			}
			handWritten(ctx, engine.EveryTenant, write, append(value.key, next.Seal(value.id, plain))...).run()
		}
		count, after = count+len(batch), batch[len(batch)-1].key
	}
}

// ReplaceKeyFile swaps in a new key for the one beside a SQLite database.
func ReplaceKeyFile(database, keyText string) error {
	fresh := KeyFile(database) + ".new"
	_ = os.Remove(fresh) // a crash may have left one; if it stays, the write says so
	if err := writeDurably(fresh, []byte(strings.TrimSpace(keyText)+"\n")); err != nil {
		return err
	}
	return os.Rename(fresh, KeyFile(database))
}
