package fakeprovider

import "sync"

// faults each strike once, except for denied.
type faults struct {
	refuse, lose, miss bool
	anyCall, write     *Answer
	hold               *hold
	denied             map[string]Answer
}

type hold struct{ reached, released chan struct{} }

func take[T any](fault *T) T {
	var zero T
	taken := *fault
	*fault = zero
	return taken
}

// RefuseNext says a definite no to the next new charge or refund.
func (s *Server) RefuseNext() { s.locked(func() { s.faults.refuse = true }) }

// LoseNextAnswer lets the next new charge or refund take effect, then answers with a server error.
func (s *Server) LoseNextAnswer() { s.locked(func() { s.faults.lose = true }) }

// FailNext answers the next call of any kind with a server error, and does nothing.
func (s *Server) FailNext() { s.locked(func() { s.faults.anyCall = &s.dialect.Outage }) }

// AnswerNext gives this answer to the next new charge or refund, and does nothing.
func (s *Server) AnswerNext(status int, body Object) {
	s.locked(func() { s.faults.write = &Answer{status, body} })
}

// Deny gives this answer to every call of one route from now on, as to a key that lacks a permission.
func (s *Server) Deny(pattern string, answer Answer) {
	s.locked(func() { s.faults.denied = map[string]Answer{pattern: answer} })
}

// MissNextLookup makes the next look-up find nothing, as if it had come a moment too soon.
func (s *Server) MissNextLookup() { s.locked(func() { s.faults.miss = true }) }

// HoldNext lets the next new charge or refund take effect, closes reached, and keeps the answer back
// until release is called. Other calls go on meanwhile.
func (s *Server) HoldNext() (reached <-chan struct{}, release func()) {
	held := &hold{reached: make(chan struct{}), released: make(chan struct{})}
	s.locked(func() { s.faults.hold = held })
	return held.reached, sync.OnceFunc(func() { close(held.released) })
}
