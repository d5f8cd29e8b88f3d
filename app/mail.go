package app

import (
	"errors"
	"fmt"
	"net"
	"net/mail"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/mail/courier"
	"github.com/niaga-api/niaga/internal/mail/smtp"
)

type mailSettings struct {
	SMTPURL  string `env:"NIAGA_SMTP_URL" name:"smtp-url" help:"The mail server, as in smtp://user:password@host:587 or smtps://user:password@host:465. Without one no mail is sent."`
	MailFrom string `env:"NIAGA_MAIL_FROM" help:"The address that mail comes from, such as orders@example.com."`
}

// checkMailLinks refuses settings under which the links in mail would lead nowhere.
func (s serverSettings) checkMailLinks(listenAddress string) error {
	host, _, _ := net.SplitHostPort(listenAddress)
	if s.SMTPURL == "" || (s.PublicURL == "" && input.IsLoopback(host)) {
		return nil
	}
	needsURL := errors.New("NIAGA_PUBLIC_URL: the links in mail need this installation's address, such as https://api.example.com")
	if _, _, err := input.WebURL("", s.PublicURL, needsURL); err != nil {
		return needsURL
	}
	return nil
}

// newCourier returns nil if no mail server is set.
func (s *server) newCourier() (*courier.Courier, error) {
	settings := s.settings
	if settings.SMTPURL == "" && settings.MailFrom == "" {
		return nil, nil
	}
	from, err := mail.ParseAddress(settings.MailFrom)
	if err != nil {
		return nil, errors.New("NIAGA_MAIL_FROM: mail needs an address to come from, such as orders@example.com")
	}
	server, err := smtp.NewServer(settings.SMTPURL, *from)
	if err != nil {
		return nil, fmt.Errorf("NIAGA_SMTP_URL: %w", err)
	}
	return courier.New(s.store, server, s.payments.PublicURL, s.log), nil
}
