package input

import "github.com/niaga-api/niaga/models"

const maxMetadataBytes = 16 << 10

// Metadata checks a caller's own JSON, which may be nil.
func Metadata(field string, value *models.JSON) error {
	if value != nil && len(*value) > maxMetadataBytes {
		return models.Invalid(field, "has %d bytes, and the limit is %d", len(*value), maxMetadataBytes)
	}
	return nil
}
