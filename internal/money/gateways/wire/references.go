package wire

import "slices"

// References keeps each name once and in order, and drops the empty ones.
func References(names ...string) (references []string) {
	for _, name := range names {
		if name != "" && !slices.Contains(references, name) {
			references = append(references, name)
		}
	}
	return references
}
