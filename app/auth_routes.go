package app

import (
	"net/http"
	"strings"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/transport/requests"
)

// These routes are outside GraphQL so that every mutation can be signed, with no exception.

// The body's limit is small because a request keeps its body while it waits for bcrypt.
var authPolicy = requests.Policy{Name: "auth", Callers: requests.Anyone, MaxBody: 16 << 10, Errors: requests.Envelope}

// deviceCookie holds a browser's device proofs. It is no credential.
const deviceCookie = "niaga_device"

// passwordRoute reads a form that holds a password. serve returns the sender's renewed device proofs, which go into a cookie.
func passwordRoute[Form, Data any](s *server, serve func(*http.Request, Form, identity.Sender) (Data, string, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		requests.JSON(func(r *http.Request) (data Data, _ error) {
			var form Form
			if err := requests.ReadJSON(r, &form); err != nil {
				return data, err
			}
			from := identity.Sender{Address: requests.From(r.Context()).Client}
			if cookie, err := r.Cookie(deviceCookie); err == nil {
				from.DeviceProofs = cookie.Value
			}
			data, proofs, err := serve(r, form, from)
			if err == nil {
				// Without a path, a browser sends it to /auth/ alone, also under a proxy's prefix.
				http.SetCookie(w, &http.Cookie{
					Name: deviceCookie, Value: proofs, MaxAge: int(identity.DeviceProofLife.Seconds()),
					HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: strings.HasPrefix(s.settings.PublicURL, "https:"),
				})
			}
			return data, err
		})(w, r)
	}
}

type loginForm struct {
	Email    string `json:"email"`
	Password string `json:"password"`
}

func (s *server) logIn(r *http.Request, form loginForm, from identity.Sender) (*identity.Login, string, error) {
	return withProofs(s.identity.LogIn(r.Context(), form.Email, form.Password, from))
}

func withProofs(login *identity.Login, err error) (*identity.Login, string, error) {
	if err != nil {
		return nil, "", err
	}
	return login, login.DeviceProofs, nil
}

func (s *server) logOut(r *http.Request) (done, error) {
	return done{}, s.identity.LogOut(r.Context(), requests.BearerToken(r))
}

type tokenForm struct {
	Token    string `json:"token"`
	Password string `json:"password"`
}

func (s *server) readInvitation(r *http.Request) (*identity.Offer, error) {
	var form tokenForm
	if err := requests.ReadJSON(r, &form); err != nil {
		return nil, err
	}
	return s.identity.ReadInvitation(r.Context(), form.Token, identity.Sender{Address: requests.From(r.Context()).Client})
}

func (s *server) acceptInvitation(r *http.Request, form tokenForm, from identity.Sender) (*identity.Login, string, error) {
	return withProofs(s.identity.Accept(r.Context(), form.Token, form.Password, from))
}

type newPasswordForm struct {
	CurrentPassword string `json:"currentPassword"`
	NewPassword     string `json:"newPassword"`
}

func (s *server) changePassword(r *http.Request, form newPasswordForm, from identity.Sender) (done, string, error) {
	proofs, err := s.identity.ChangePassword(r.Context(), requests.BearerToken(r), form.CurrentPassword, form.NewPassword, from)
	return done{}, proofs, err
}

type forgotForm struct {
	Email string `json:"email"`
}

func (s *server) askForReset(r *http.Request) (done, error) {
	var form forgotForm
	if err := requests.ReadJSON(r, &form); err != nil {
		return done{}, err
	}
	return done{}, s.identity.AskForReset(r.Context(), form.Email, requests.From(r.Context()).Client)
}

func (s *server) resetPassword(r *http.Request, form tokenForm, from identity.Sender) (done, string, error) {
	proofs, err := s.identity.ResetPassword(r.Context(), form.Token, form.Password, from)
	return done{}, proofs, err
}
