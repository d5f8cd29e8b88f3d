// Package smtp hands mail to the operator's mail server.
package smtp

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/mail"
	"net/url"
	"strconv"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"

	"github.com/niaga-api/niaga/internal/input"
)

// stepTimeout limits the dialling, the greeting and each message.
const stepTimeout = 20 * time.Second

// Server is where mail goes.
type Server struct {
	from    mail.Address
	address string
	user    *url.Userinfo
	tls     *tls.Config
	// With neither, the connection is plain, which is only for loopback.
	implicitTLS, startTLS bool
}

// NewServer reads an smtp:// or smtps:// URL. Its errors never repeat the URL, which may hold a password.
func NewServer(rawURL string, from mail.Address) (*Server, error) {
	usualPorts := map[string]string{"smtp": "587", "smtps": "465"}
	parsed, err := url.Parse(rawURL)
	if err != nil || usualPorts[parsed.Scheme] == "" || parsed.Hostname() == "" || strings.Trim(parsed.Path, "/")+parsed.RawQuery+parsed.Fragment != "" {
		return nil, errors.New("must be like smtp://user:password@host:587 or smtps://user:password@host:465, with the user and password percent-encoded")
	}
	host, port := parsed.Hostname(), cmp.Or(parsed.Port(), usualPorts[parsed.Scheme])
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return nil, errors.New("its port must be from 1 to 65535")
	}
	if password, _ := parsed.User.Password(); parsed.User != nil && (password == "" || parsed.User.Username() == "") {
		return nil, errors.New("needs both a user and a password, or neither")
	}
	return &Server{
		from: from, address: net.JoinHostPort(host, port), user: parsed.User, tls: &tls.Config{ServerName: host},
		implicitTLS: parsed.Scheme == "smtps", startTLS: parsed.Scheme == "smtp" && !input.IsLoopback(host),
	}, nil
}

// Send uses one connection for all the letters, and returns an error or nil for each.
func (s *Server) Send(ctx context.Context, letters []*Letter) []error {
	if len(letters) == 0 {
		return nil
	}
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	client, err := s.connect(ctx)
	if err == nil {
		defer client.Close()
	}
	failures := make([]error, len(letters))
	for i, letter := range letters {
		if failures[i] = err; err != nil {
			continue
		}
		// The library also reports what goes wrong after the server has taken a message.
		message := s.message(letter)
		if err := client.Send(message); !message.IsDelivered() {
			failures[i] = explain(err)
		}
	}
	return failures
}

// connect returns a client whose connection is closed when the context ends. The library watches it only while dialling.
func (s *Server) connect(ctx context.Context) (*gomail.Client, error) {
	dial := func(dialling context.Context, network, _ string) (net.Conn, error) {
		connection, err := new(net.Dialer).DialContext(dialling, network, s.address)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(ctx, func() { _ = connection.Close() }) // it may be closed already
		if s.implicitTLS {
			return tls.Client(connection, s.tls), nil
		}
		return connection, nil
	}
	policy := gomail.NoTLS
	if s.startTLS {
		policy = gomail.TLSMandatory
	}
	options := []gomail.Option{gomail.WithDialContextFunc(dial), gomail.WithTimeout(stepTimeout), gomail.WithTLSPolicy(policy), gomail.WithTLSConfig(s.tls)}
	if password, given := s.user.Password(); given {
		// These two leave encryption to the policy above, which lets nothing leave this machine without it.
		options = append(options, gomail.WithOpportunisticSMTPAuth(gomail.SMTPAuthPlainNoEnc, gomail.SMTPAuthLoginNoEnc),
			gomail.WithUsername(s.user.Username()), gomail.WithPassword(password))
	}
	client, err := gomail.NewClient(s.tls.ServerName, options...)
	if err != nil {
		return nil, err
	}
	return client, client.DialWithContext(ctx)
}
