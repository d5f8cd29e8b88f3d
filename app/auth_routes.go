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
	if err := exchange.ReadJSON(r, &form); err != nil {
		return nil, err
	}
	return s.identity.LogIn(r.Context(), form.Email, form.Password, exchange.From(r.Context()).Client)
}

func (s *server) logOut(r *http.Request) (done, error) {
	return done{}, s.identity.LogOut(r.Context(), exchange.BearerToken(r))
}

func (s *server) acceptInvitation(r *http.Request) (*identity.Login, error) {
	var form struct {
		Token    string `json:"token"`
		Password string `json:"password"`
	}
	if err := exchange.ReadJSON(r, &form); err != nil {
		return nil, err
	}
	return s.identity.Accept(r.Context(), form.Token, form.Password, exchange.From(r.Context()).Client)
}

func (s *server) changePassword(r *http.Request) (done, error) {
	var form struct {
		CurrentPassword string `json:"currentPassword"`
		NewPassword     string `json:"newPassword"`
	}
	if err := exchange.ReadJSON(r, &form); err != nil {
		return done{}, err
	}
	client := exchange.From(r.Context()).Client
	return done{}, s.identity.ChangePassword(r.Context(), exchange.BearerToken(r), form.CurrentPassword, form.NewPassword, client)
}
