package app

import (
	"net/http"

	"github.com/niaga-api/niaga/internal/exchange"
	"github.com/niaga-api/niaga/internal/identity"
)

// These routes are outside GraphQL so that every mutation can be signed, with no exception.

func (s *server) logIn(r *http.Request) (*identity.Login, error) {
	var form struct {
		Email    string `json:"email"`
		Password string `json:"password"`
	}
	if err := readPasswordForm(r, &form); err != nil {
		return nil, err
	}
	return s.identity.LogIn(r.Context(), form.Email, form.Password, senderOf(r))
}

func (s *server) logOut(r *http.Request) (done, error) {
	return done{}, s.identity.LogOut(r.Context(), exchange.BearerToken(r))
}

func (s *server) acceptInvitation(r *http.Request) (*identity.Login, error) {
	var form struct {
		Token    string `json:"token"`
		Password string `json:"password"`
	}
	if err := readPasswordForm(r, &form); err != nil {
		return nil, err
	}
	return s.identity.Accept(r.Context(), form.Token, form.Password, senderOf(r))
}

func (s *server) changePassword(r *http.Request) (done, error) {
	var form struct {
		CurrentPassword string `json:"currentPassword"`
		NewPassword     string `json:"newPassword"`
	}
	if err := readPasswordForm(r, &form); err != nil {
		return done{}, err
	}
	_, err := s.identity.ChangePassword(r.Context(), exchange.BearerToken(r), form.CurrentPassword, form.NewPassword, senderOf(r))
	return done{}, err
}

func senderOf(r *http.Request) identity.Sender {
	return identity.Sender{Address: exchange.From(r.Context()).Client}
}

// maxPasswordFormBytes is small because a request keeps its body while it waits for bcrypt.
const maxPasswordFormBytes = 16 << 10

func readPasswordForm(r *http.Request, form any) error {
	r.Body = http.MaxBytesReader(nil, r.Body, maxPasswordFormBytes)
	return exchange.ReadJSON(r, form)
}
