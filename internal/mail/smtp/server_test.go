package smtp

import (
	"crypto/tls"
	"crypto/x509"
	"net/http/httptest"
	"net/mail"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/mailtest"
)

var operator = mail.Address{Address: "orders@example.com"}

func TestOnlyLoopbackGoesWithoutTLS(t *testing.T) {
	for url, encrypted := range map[string]bool{
		"smtp://localhost": false, "smtp://[::1]:25": false, "smtps://localhost": true,
		"smtp://mail.example.com": true, "smtp://192.0.2.1:25": true, "smtp://localhost.example.com": true,
	} {
		server, err := NewServer(url, operator)
		require.NoError(t, err)
		assert.Equal(t, encrypted, server.startTLS || server.implicitTLS, url)
	}
}

func TestMailLeavesOnlyOverTLSWithATrustedCertificate(t *testing.T) {
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	certified, trusted := &tls.Config{Certificates: lender.TLS.Certificates}, x509.NewCertPool()
	trusted.AddCert(lender.Certificate())

	for name, c := range map[string]struct {
		scheme  string
		offered mailtest.Encryption
		roots   *x509.CertPool
		failure string
	}{
		"STARTTLS":              {"smtp", mailtest.Encryption{Config: certified}, trusted, ""},
		"TLS":                   {"smtps", mailtest.Encryption{Config: certified, Implicit: true}, trusted, ""},
		"no STARTTLS on offer":  {"smtp", mailtest.Encryption{}, trusted, "does not support STARTTLS"},
		"STARTTLS, not trusted": {"smtp", mailtest.Encryption{Config: certified}, x509.NewCertPool(), "unknown authority"},
		"TLS, not trusted":      {"smtps", mailtest.Encryption{Config: certified, Implicit: true}, x509.NewCertPool(), "unknown authority"},
	} {
		t.Run(name, func(t *testing.T) {
			relay := mailtest.Start(t, c.offered)
			server, err := NewServer(relay.URL(c.scheme), operator)
			require.NoError(t, err)
			server.startTLS, server.tls.RootCAs = !server.implicitTLS, c.roots // as if it were on another machine

			failure := server.Send(t.Context(), []*Letter{{ID: "1", To: "ayu@example.com", Body: "Hello"}})[0]
			if taken := relay.Collect(); c.failure == "" {
				require.NoError(t, failure)
				assert.True(t, taken[0].Encrypted)
			} else {
				assert.ErrorContains(t, failure, c.failure)
				assert.NotErrorIs(t, failure, ErrRefused)
				assert.Empty(t, taken)
			}
		})
	}
}
