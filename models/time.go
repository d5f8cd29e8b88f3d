package models

import "time"

// Time is an instant in microseconds since the Unix epoch. As an integer it compares
// the same way on every database, whatever offset it was written with.
type Time int64

// TimeOf converts t, dropping anything finer than a microsecond.
func TimeOf(t time.Time) Time { return Time(t.UnixMicro()) }

// UTC converts back to the standard library's type.
func (t Time) UTC() time.Time { return time.UnixMicro(int64(t)).UTC() }

// Add returns the instant d later.
func (t Time) Add(d time.Duration) Time { return t + Time(d.Microseconds()) }

// Since returns the time from an earlier instant.
func (t Time) Since(earlier Time) time.Duration { return time.Duration(t-earlier) * time.Microsecond }

// WholeSeconds drops the fraction of a second.
func (t Time) WholeSeconds() Time { return TimeOf(t.UTC().Truncate(time.Second)) }

func (t Time) String() string { return t.UTC().Format(time.RFC3339Nano) }

// MarshalText writes RFC 3339 in UTC.
func (t Time) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads RFC 3339 with any offset.
func (t *Time) UnmarshalText(text []byte) error {
	parsed, err := time.Parse(time.RFC3339Nano, string(text))
	*t = TimeOf(parsed)
	return err
}

// Period is a span of time that includes both ends. A nil end is open.
type Period struct {
	From, To *Time
}

// Check refuses a period that ends before it starts.
func (p Period) Check() error {
	if p.From != nil && p.To != nil && *p.From > *p.To {
		return Invalid("to", "the period ends (%s) before it starts (%s)", p.To, p.From).Because("PERIOD_REVERSED", nil)
	}
	return nil
}
