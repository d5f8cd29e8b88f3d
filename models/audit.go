package models

// AuditEntry records one change. Its hash covers the previous entry's, so a tenant's entries form a chain.
type AuditEntry struct {
	TenantID   string  `json:"tenantId"`
	Sequence   int64   `json:"sequence"`
	ID         string  `json:"id"`
	Action     string  `json:"action"`
	EntityType string  `json:"entityType"`
	EntityID   string  `json:"entityId"`
	Actor      Actor   `json:"actor" gorm:"embedded;embeddedPrefix:actor_"`
	RequestID  *string `json:"requestId"`
	OccurredAt Time    `json:"occurredAt"`
	Before     *JSON   `json:"before" gorm:"column:before_json" snapshot:"before_digest"`
	After      *JSON   `json:"after" gorm:"column:after_json" snapshot:"after_digest"`
	Hash       string  `json:"hash"`
}
