package gatewaycheck

import (
	"fmt"
	"strings"
	"unicode"
)

type verdict string

const (
	passed verdict = "ok"
	failed verdict = "FAILED"
	// unproven is for what a gateway that works may do too.
	unproven verdict = "unproven"
	skipped  verdict = "skipped"
	waiting  verdict = "waiting"
)

// finding is how one step went, and what to do about it.
type finding struct {
	verdict verdict
	text    string
}

func (v verdict) because(format string, args ...any) finding {
	return finding{v, fmt.Sprintf(format, args...)}
}

type report struct {
	printLine   func(string)
	credentials map[string]string
	failedSteps []string
}

func (r *report) add(step string, found finding) {
	if found.verdict == failed {
		r.failedSteps = append(r.failedSteps, step)
	}
	r.printLine(fmt.Sprintf("%-14s %-9s %s", step, found.verdict, r.printable(found.text)))
}

// printable does not rely on an added gateway to keep credentials and line breaks out of its errors.
func (r *report) printable(text string) string {
	for name, value := range r.credentials {
		text = strings.ReplaceAll(text, value, "["+name+"]")
	}
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
}

func (r *report) outcome() error {
	if len(r.failedSteps) == 0 {
		return nil
	}
	return fmt.Errorf("the check failed at: %s", strings.Join(r.failedSteps, ", "))
}
