package sqlite

import "context"

// SelectGuards drops every trigger, and makes it again from its own text. SQLite has a single writer,
// and a change of the schema is part of its transaction, so nobody else meets a table without its triggers.
func (dialect) SelectGuards() string {
	return `SELECT format('DROP TRIGGER "%w"', name), sql FROM sqlite_schema WHERE type = 'trigger' ORDER BY rowid`
}

// AroundDeletion has deleted rows overwritten, which would otherwise stay readable in the file's free pages.
func (e *Engine) AroundDeletion(ctx context.Context, _ string, deletion func() error) error {
	if _, err := e.writer.ExecContext(ctx, "PRAGMA secure_delete = ON"); err != nil {
		return err
	}
	return deletion()
}
