package smtp

import (
	"cmp"
	"errors"
	"fmt"
	"net/mail"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"
	"golang.org/x/net/idna"
)

// Letter is one mail in plain text. Any of its text may be a user's.
type Letter struct {
	// ID is the same at each attempt, so that a receiver can drop a second copy.
	ID   string
	Date time.Time
	// FromName goes with the operator's address. If it is empty, the operator's own name does.
	FromName          string
	To, Subject, Body string
}

func (s *Server) message(letter *Letter) *gomail.Msg {
	message := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	message.FromMailAddress(&mail.Address{Name: headerText(cmp.Or(letter.FromName, s.from.Name)), Address: s.from.Address})
	message.ToMailAddress(&mail.Address{Address: withASCIIDomain(letter.To)})
	message.Subject(headerText(letter.Subject))
	message.SetMessageIDWithValue(letter.ID + s.from.Address[strings.LastIndex(s.from.Address, "@"):])
	message.SetDateWithValue(letter.Date)
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	message.SetBodyString(gomail.TypeTextPlain, letter.Body)
	return message
}

// withASCIIDomain spares most addresses the need for a server with SMTPUTF8.
func withASCIIDomain(address string) string {
	at := strings.LastIndex(address, "@") + 1
	if domain, err := idna.Lookup.ToASCII(address[at:]); err == nil {
		return address[:at] + domain
	}
	return address
}

// headerText breaks up what a reader would decode as an encoded word. The libraries pass plain ASCII through as it is.
func headerText(text string) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "=?", "= ?")
}

// ErrRefused means that the server will never take a letter.
var ErrRefused = errors.New("refused for good")

// needsLogin is a code in the range of permanent ones that the operator can cure.
const needsLogin = 530

// explain leaves out the server's words about one letter, which may quote its address or its link.
func explain(err error) error {
	failure, known := errors.AsType[*gomail.SendError](err)
	if !known || (failure.Reason != gomail.ErrSMTPRcptTo && failure.Reason != gomail.ErrSMTPDataClose) {
		return err
	}
	code := failure.ErrorCode()
	brief := fmt.Errorf("%s: code %d %s", failure.Reason, code, failure.EnhancedStatusCode())
	if code >= 500 && code != needsLogin {
		return fmt.Errorf("%w: %w", ErrRefused, brief)
	}
	return brief
}
