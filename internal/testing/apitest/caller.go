package apitest

import (
	"bytes"
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"time"

	"github.com/stretchr/testify/require"
)

// Vars are an operation's variables, or any JSON object.
type Vars = map[string]any

// Caller holds a credential. It signs when it has a Key, and otherwise sends its Token, if any.
type Caller struct {
	Server             *Server
	Key, Secret, Token string
	// Tenant, if set, is sent as ?tenant=.
	Tenant string
	// Endpoint takes its operations, and is /graphql if empty.
	Endpoint string
	// Address, if set, is sent as X-Forwarded-For.
	Address string
}

// In returns the same caller with a tenant chosen.
func (c Caller) In(slug string) Caller {
	c.Tenant = slug
	return c
}

// Unsigned returns a person who sends only their bearer token.
func (c Caller) Unsigned() Caller {
	c.Key, c.Secret = "", ""
	return c
}

// At returns the same caller at another server.
func (c Caller) At(server *Server) Caller {
	c.Server = server
	return c
}

// Do sends one operation under a new idempotency key.
func (c Caller) Do(query string, variables ...Vars) *Answer {
	return c.Request(query, variables...).Send()
}

// Request is a request that a test may change, and send more than once.
type Request struct {
	Caller
	Method, Target string
	Body           []byte
	IdempotencyKey string
	// FourLines leaves the idempotency key out of the signature.
	FourLines bool
	// Timestamp is the clock's time if empty.
	Timestamp string
	// Header is applied after signing. A nil value removes a header.
	Header http.Header
}

// Request prepares one operation under a new idempotency key.
func (c Caller) Request(query string, variables ...Vars) *Request {
	body := Vars{"query": query}
	if len(variables) > 0 {
		body["variables"] = variables[0]
	}
	request := c.Post(cmp.Or(c.Endpoint, "/graphql"), body)
	request.IdempotencyKey = rand.Text()
	return request
}

// Post prepares a JSON request to any route.
func (c Caller) Post(path string, body any) *Request {
	request := c.Get(path)
	var err error
	request.Method = http.MethodPost
	request.Body, err = json.Marshal(body)
	require.NoError(c.Server.t, err)
	request.Header.Set("Content-Type", "application/json")
	return request
}

// Get prepares a request without a body.
func (c Caller) Get(target string) *Request {
	return &Request{Caller: c, Method: http.MethodGet, Target: target, Header: http.Header{}}
}

// Build signs with code of its own, so that the tests check the server's.
func (r *Request) Build() *http.Request {
	request, err := http.NewRequest(r.Method, r.Server.URL+r.Target, bytes.NewReader(r.Body))
	require.NoError(r.Server.t, err)
	if r.Tenant != "" {
		query := request.URL.Query()
		query.Set("tenant", r.Tenant)
		request.URL.RawQuery = query.Encode()
	}
	timestamp := cmp.Or(r.Timestamp, r.Server.Clock.Now().Format(time.RFC3339Nano))
	lines := fmt.Sprintf("%s\n%s\n%s\n%x", r.Method, request.URL.RequestURI(), timestamp, sha256.Sum256(r.Body))
	if r.IdempotencyKey != "" {
		request.Header.Set("X-Idempotency-Key", r.IdempotencyKey)
		if !r.FourLines {
			lines += "\n" + r.IdempotencyKey
		}
	}
	if r.Key != "" {
		mac := hmac.New(sha256.New, []byte(r.Secret))
		mac.Write([]byte(lines))
		request.Header.Set("X-Tenant-Key", r.Key)
		request.Header.Set("X-Timestamp", timestamp)
		request.Header.Set("X-Signature", fmt.Sprintf("%x", mac.Sum(nil)))
	} else if r.Token != "" {
		request.Header.Set("Authorization", "Bearer "+r.Token)
	}
	if r.Address != "" {
		request.Header.Set("X-Forwarded-For", r.Address)
	}
	maps.Copy(request.Header, r.Header)
	return request
}

// Send is safe in any goroutine. A request that got no answer has the status 0.
func (r *Request) Send() *Answer {
	answer := &Answer{t: r.Server.t}
	response, err := r.Server.http.Do(r.Build())
	if err != nil {
		answer.Body = err.Error()
		return answer
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		answer.Body = err.Error()
		return answer
	}
	answer.Status, answer.Header, answer.Body = response.StatusCode, response.Header, string(body)
	return answer
}
