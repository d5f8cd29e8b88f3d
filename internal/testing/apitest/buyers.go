package apitest

import "fmt"

// Stranger calls the shop's storefront with no credential, from the nth address of a range kept for tests.
// That is only header text, which a server heeds if it trusts loopback as a proxy.
func (s *Shop) Stranger(n int) Caller {
	return Caller{Server: s.Server, Endpoint: "/shop/" + s.Slug + "/graphql", Address: fmt.Sprintf("198.18.%d.%d", n/256, n%256)}
}

// Guest is Stranger with a new guest key.
func (s *Shop) Guest(n int) Caller {
	s.Server.t.Helper()
	return s.Stranger(n).Admitted(Vars{"shop": s.Slug})
}

// Admitted returns the same caller with the key that /auth/guest gives for a form.
func (c Caller) Admitted(form Vars) Caller {
	c.Server.t.Helper()
	guest := c.Post("/auth/guest", form).Send().OK()
	c.Key, c.Secret = guest.Get("key").Str, guest.Get("secret").Str
	return c
}
