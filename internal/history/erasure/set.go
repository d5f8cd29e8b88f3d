package erasure

import "slices"

// set finds its members in a text as quickly for a reseller's thousands of addresses as for one.
type set struct {
	members map[string]bool
	lengths []int
}

func newSet() *set { return &set{members: map[string]bool{}} }

func (s *set) add(text string) {
	s.members[text] = true
	if !slices.Contains(s.lengths, len(text)) {
		s.lengths = append(s.lengths, len(text))
	}
}

// startOf returns the length of a member with which a text starts, or 0.
func (s *set) startOf(text string) int {
	for _, length := range s.lengths {
		if length <= len(text) && s.members[text[:length]] {
			return length
		}
	}
	return 0
}

func (s *set) foundIn(text string) bool {
	for start := range text {
		if s.startOf(text[start:]) > 0 {
			return true
		}
	}
	return false
}
