// Package mailtest is a mail server on loopback, which keeps what it is given.
package mailtest

import (
	"crypto/tls"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/mail"
	"strings"
	"sync"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
	"github.com/stretchr/testify/require"
)

// The login that the server asks for.
const (
	User     = "niaga"
	Password = "hunter2-of-the-relay"
)

// Mail is one that was offered. To is the envelope's, and Subject and Body are decoded.
type Mail struct {
	To, Subject, Body string
	Header            mail.Header
	Encrypted         bool
}

// Server takes all mail until told otherwise.
type Server struct {
	// Address is its host and port.
	Address string

	mutex  sync.Mutex
	taken  []Mail
	answer func(Mail) error
}

// Encryption is a server's. With no Config there is none, and without Implicit it is offered by STARTTLS.
type Encryption struct {
	Config   *tls.Config
	Implicit bool
}

// Start listens until the test ends.
func Start(t testing.TB, encryption Encryption) *Server {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	s := &Server{Address: listener.Addr().String(), answer: func(Mail) error { return nil }}
	server := smtp.NewServer(smtp.BackendFunc(func(c *smtp.Conn) (smtp.Session, error) { return &session{server: s, connection: c}, nil }))
	server.AllowInsecureAuth, server.TLSConfig = true, encryption.Config
	if encryption.Implicit {
		listener = tls.NewListener(listener, encryption.Config)
	}
	go func() { _ = server.Serve(listener) }() // it ends with the listener
	t.Cleanup(func() { _, _ = server.Close(), listener.Close() })
	return s
}

// URL has the login in it.
func (s *Server) URL(scheme string) string {
	return scheme + "://" + User + ":" + Password + "@" + s.Address
}

// Handle sets how later mail is answered, once all of it has come. Nil takes it.
func (s *Server) Handle(answer func(Mail) error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.answer = answer
}

// Refusal is an answer for Handle.
func Refusal(code int, text string) error { return &smtp.SMTPError{Code: code, Message: text} }

// Collect returns the mail that has been taken since the last call, in order of arrival.
func (s *Server) Collect() []Mail {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	taken := s.taken
	s.taken = nil
	return taken
}

type session struct {
	server     *Server
	connection *smtp.Conn
	loggedIn   bool
	recipients []string
}

func (*session) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		if user != User || password != Password {
			return smtp.ErrAuthFailed
		}
		s.loggedIn = true
		return nil
	}), nil
}

func (s *session) Mail(string, *smtp.MailOptions) error {
	if !s.loggedIn {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.recipients = append(s.recipients, to)
	return nil
}

func (s *session) Data(content io.Reader) error {
	message, err := mail.ReadMessage(content)
	if err != nil {
		return err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(message.Body))
	if err != nil {
		return err
	}
	offered := Mail{To: strings.Join(s.recipients, ","), Header: message.Header, Body: strings.ReplaceAll(string(body), "\r\n", "\n")}
	_, offered.Encrypted = s.connection.TLSConnectionState()
	if offered.Subject, err = new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject")); err != nil {
		return err
	}
	return s.server.offer(offered)
}

func (s *Server) offer(offered Mail) error {
	s.mutex.Lock()
	answer := s.answer
	s.mutex.Unlock()
	if err := answer(offered); err != nil {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.taken = append(s.taken, offered)
	return nil
}

func (s *session) Reset()      { s.recipients = nil }
func (*session) Logout() error { return nil }
