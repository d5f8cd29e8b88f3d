package spreadsheets

import (
	"fmt"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

// claim notes that a row has a value that no other may have. It returns the line of an earlier row that has it, or 0.
func (r *reading) claim(read row, field, key string) (earlierLine int) {
	slot := claimSlot(field, key)
	if earlier := r.claimed[slot]; earlier != 0 {
		return int(earlier)
	}
	r.claimed[slot] = int32(read.line)
	return 0
}

func claimSlot(field, key string) uint64 { return digest(field + "\n" + key) }

// checkUnique reports a row whose key an earlier row has.
func (r *reading) checkUnique(read row, field, key string) {
	if earlier := r.claim(read, field, key); earlier != 0 {
		r.problem(read.line, repeated(field, earlier))
	} else if r.part != nil {
		r.part.Keys = append(r.part.Keys, &ImportKey{read.line, field, key})
	}
}

func repeated(field string, earlierLine int) error {
	return models.Invalid(field, "is also on line %d", earlierLine).Because("REPEATED", models.Details{"line": earlierLine})
}

// claimFree returns the stem, or the stem and the first number that no earlier row has.
func (r *reading) claimFree(read row, field, stem string) string {
	free, slot := stem, digest(field+" numbers\n"+stem)
	for r.claim(read, field, input.Fold(free)) != 0 {
		// The last number is kept, so that many rows with one name take no longer than others.
		r.claimed[slot] = max(r.claimed[slot], 1) + 1
		free = fmt.Sprintf("%s-%d", stem, r.claimed[slot])
	}
	return free
}
