package spreadsheets

import (
	"fmt"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

// Claim notes that a row has a value that no other may have. It returns the line of an earlier row that has it, or 0.
func (r *Reading) Claim(read Row, field, key string) (earlierLine int) {
	slot := ClaimSlot(field, key)
	if earlier := r.Claimed[slot]; earlier != 0 {
		return int(earlier)
	}
	r.Claimed[slot] = int32(read.Line)
	return 0
}

func ClaimSlot(field, key string) uint64 { return Digest(field + "\n" + key) }

// CheckUnique reports a row whose key an earlier row has.
func (r *Reading) CheckUnique(read Row, field, key string) {
	if earlier := r.Claim(read, field, key); earlier != 0 {
		r.Problem(read.Line, Repeated(field, earlier))
	} else if r.part != nil {
		r.part.Keys = append(r.part.Keys, &ImportKey{read.Line, field, key})
	}
}

func Repeated(field string, earlierLine int) error {
	return models.Invalid(field, "is also on line %d", earlierLine).Because("REPEATED", models.Details{"line": earlierLine})
}

// ClaimFree returns the stem, or the stem and the first number that no earlier row has.
func (r *Reading) ClaimFree(read Row, field, stem string) string {
	free, slot := stem, Digest(field+" numbers\n"+stem)
	for r.Claim(read, field, input.Fold(free)) != 0 {
		// The last number is kept, so that many rows with one name take no longer than others.
		r.Claimed[slot] = max(r.Claimed[slot], 1) + 1
		free = fmt.Sprintf("%s-%d", stem, r.Claimed[slot])
	}
	return free
}
