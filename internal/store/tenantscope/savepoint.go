package tenantscope

import "gorm.io/gorm"

// withoutSavePoints makes SavePoint, RollbackTo and a nested Transaction fail.
// Both drivers send savepoints through Exec and discard its error, so with Exec
// refused a rollback would otherwise report success and undo nothing.
type withoutSavePoints struct{ gorm.Dialector }

func (withoutSavePoints) SavePoint(*gorm.DB, string) error { return cannotScope("SavePoint") }

func (withoutSavePoints) RollbackTo(*gorm.DB, string) error { return cannotScope("RollbackTo") }

// Translate keeps Config.TranslateError working, which embedding would hide.
func (d withoutSavePoints) Translate(err error) error {
	if translator, ok := d.Dialector.(gorm.ErrorTranslator); ok {
		return translator.Translate(err)
	}
	return err
}
