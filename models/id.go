package models

import (
	"strings"

	"github.com/oklog/ulid/v2"
)

// NewID returns an opaque id such as "ord_01kd…". Ids with one prefix sort in creation order.
func NewID(prefix string) string {
	return prefix + "_" + strings.ToLower(ulid.Make().String())
}
