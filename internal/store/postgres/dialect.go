package postgres

import (
	"database/sql"
	"database/sql/driver"

	"gorm.io/driver/postgres"
	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/store/engine"
)

const (
	setScope = `SELECT set_config('niaga.tenant', $1, true), ` + steadyPlans
	// Advisory locks are held by a transaction, never by a session, which a pooler would not keep.
	lockMigrations   = `SELECT pg_advisory_xact_lock(1852399975, 1)`
	lockInstallation = `SELECT pg_advisory_xact_lock(1852399975, 2), set_config('niaga.tenant', '*', true), ` + limitWaiting + `, ` + steadyPlans
	// NO KEY UPDATE does not block the foreign-key checks of other transactions.
	lockTenant = `SELECT set_config('niaga.tenant', id, true), ` + limitWaiting + `, ` + steadyPlans + ` FROM tenants WHERE id = $1 FOR NO KEY UPDATE`
	// limitWaiting frees a lock whose replica has frozen or been cut off, and ends the wait for any later lock.
	limitWaiting = `set_config('idle_in_transaction_session_timeout', '30s', true), set_config('lock_timeout', '10s', true)`
)

// dialect has a pool only because GORM would otherwise open one.
type dialect struct{ pool *sql.DB }

func (d dialect) Dialector() gorm.Dialector { return postgres.New(postgres.Config{Conn: d.pool}) }

func (d dialect) Begin(scope string, writing bool) []engine.Statement {
	switch {
	case !writing:
		return append([]engine.Statement{{Text: "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}}, d.Rescope(scope)...)
	case scope == engine.EveryTenant:
		return []engine.Statement{{Text: "BEGIN"}, {Text: lockInstallation}}
	}
	return append([]engine.Statement{{Text: "BEGIN"}}, d.Lock(scope)...)
}

func (dialect) Lock(tenantID string) []engine.Statement {
	return []engine.Statement{{Text: lockTenant, Args: []driver.Value{tenantID}}}
}

func (dialect) Rescope(scope string) []engine.Statement {
	return []engine.Statement{{Text: setScope, Args: []driver.Value{scope}}}
}

func (dialect) Placeholders(statement string) string { return statement }

// A planner that cannot count the elements of an array assumes a handful, and so reads them by key.
func (dialect) InList() string     { return " = ANY(?)" }
func (dialect) InSubquery() string { return " = ANY(ARRAY(?))" }

func (dialect) List(values any) driver.Value { return values }

func (dialect) DeferForeignKeys() string { return "SET CONSTRAINTS ALL DEFERRED" }
