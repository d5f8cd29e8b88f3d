// Package client calls a Niaga server from Go.
//
// [Client] sends GraphQL operations. [Transport] does the signing and retrying,
// and also fits under any other GraphQL client that takes an [http.Client].
// [VerifyWebhook] checks a webhook's signature.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// Client sends signed GraphQL operations. It is safe for concurrent use.
type Client struct {
	url  string
	http *http.Client
}

// New returns a client that signs with an API key and its secret. The url is
// the server's base or its /graphql URL, with "?tenant=SLUG" if one is needed.
// A url that cannot be used is reported by [Client.Do].
func New(url, key, secret string) *Client {
	return &Client{url: url, http: &http.Client{Transport: &Transport{Key: key, Secret: secret}}}
}

// Do sends one query or mutation, retrying as [Transport] describes. It has no
// time limit but the context's.
//
// When the answer holds GraphQL errors, Do returns the Response together with
// the first of them, an [Error]. With any other error the Response is nil.
func (c *Client) Do(ctx context.Context, query string, variables map[string]any) (*Response, error) {
	req, err := c.newRequest(ctx, query, variables)
	if err != nil {
		return nil, err
	}
	answer, err := c.http.Do(req)
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()

	resp, err := readResponse(answer)
	if err != nil {
		return nil, err
	}
	if len(resp.Errors) > 0 {
		return resp, resp.Errors[0]
	}
	return resp, nil
}

func (c *Client) newRequest(ctx context.Context, query string, variables map[string]any) (*http.Request, error) {
	endpoint, err := graphQLEndpoint(c.url)
	if err != nil {
		return nil, err
	}
	body, err := json.Marshal(struct {
		Query     string         `json:"query"`
		Variables map[string]any `json:"variables,omitempty"`
	}{query, variables})
	if err != nil {
		return nil, fmt.Errorf("encode the variables: %w", err)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/graphql-response+json, application/json")
	return req, nil
}

func graphQLEndpoint(serverURL string) (string, error) {
	u, err := url.Parse(serverURL)
	if err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return "", fmt.Errorf("the server's URL must look like https://host or http://host:port, not %q", serverURL)
	}
	u.Path = strings.TrimSuffix(strings.TrimRight(u.Path, "/"), "/graphql") + "/graphql"
	return u.String(), nil
}
