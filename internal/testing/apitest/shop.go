package apitest

import (
	"fmt"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/models"
)

// Shop is a tenant at a server. It calls with the tenant's OWNER key.
type Shop struct {
	Caller
	ID, Slug, OwnerEmail string
}

// Open returns a tenant as a shop at this server.
func (s *Server) Open(tenant Tenant) *Shop {
	return &Shop{Caller{Server: s, Key: tenant.Key, Secret: tenant.Secret}, tenant.ID, tenant.Slug, tenant.OwnerEmail}
}

// Anonymous has no credential.
func (s *Server) Anonymous() Caller { return Caller{Server: s} }

// TryLogIn posts to /auth/login.
func (s *Server) TryLogIn(email, password string) *Answer {
	return s.Anonymous().Post("/auth/login", Vars{"email": email, "password": password}).Send()
}

// LogIn starts a session with Password.
func (s *Server) LogIn(email string) Caller {
	s.t.Helper()
	return s.Session(s.TryLogIn(email, Password))
}

// Session returns the caller that a successful login describes.
func (s *Server) Session(login *Answer) Caller {
	s.t.Helper()
	return Caller{Server: s, Key: login.Data("key").Str, Secret: login.Data("secret").Str, Token: login.Data("token").Str}
}

// Operator makes an operator key.
func (s *Server) Operator() Caller {
	s.t.Helper()
	stdout, err := s.Run("", "operator-key", "create", "--json")
	require.NoError(s.t, err)
	return Caller{Server: s, Key: gjson.Get(stdout, "key").Str, Secret: gjson.Get(stdout, "secret").Str}
}

// Accept posts to /auth/accept.
func (s *Server) Accept(token, password string) *Answer {
	return s.Anonymous().Post("/auth/accept", Vars{"token": token, "password": password}).Send()
}

// KeyWith makes another API key.
func (s *Shop) KeyWith(role models.Role) Caller {
	s.Server.t.Helper()
	made := s.Do(`mutation($input: ApiKeyCreateInput!) { apiKeyCreate(input: $input) { secret apiKey { key } } }`,
		Vars{"input": Vars{"name": string(role) + " key", "role": role}}).Data("apiKeyCreate")
	return Caller{Server: s.Server, Key: made.Get("apiKey.key").Str, Secret: made.Get("secret").Str}
}

// Invite returns the token of a new invitation.
func (c Caller) Invite(email string, role models.Role) string {
	c.Server.t.Helper()
	return c.Do(`mutation($email: String!, $role: Role!) { invitationCreate(email: $email, role: $role) { token } }`,
		Vars{"email": email, "role": role}).Data("invitationCreate.token").Str
}

// Admit invites an address, accepts for it with Password, and returns its session in this tenant.
func (s *Shop) Admit(email string, role models.Role) Caller {
	s.Server.t.Helper()
	return s.Server.Session(s.Server.Accept(s.Invite(email, role), Password)).In(s.Slug)
}

// Product makes a product and returns its id.
func (s *Shop) Product(sku string, price, stock int) string {
	s.Server.t.Helper()
	return s.Do(`mutation($input: ProductCreateInput!) { productCreate(input: $input) { id } }`,
		Vars{"input": Vars{"sku": sku, "name": "Product " + sku, "price": price, "stock": stock}}).Data("productCreate.id").Str
}

// Customer makes a customer and returns their id. The address is counted, since a random one could hold a word that a test searches for.
func (s *Shop) Customer(name string) string {
	s.Server.t.Helper()
	email := fmt.Sprintf("q%d@example.com", s.Server.customersMade.Add(1))
	return s.Do(`mutation($input: CustomerInput!) { customerCreate(input: $input) { id } }`,
		Vars{"input": Vars{"name": name, "email": email}}).Data("customerCreate.id").Str
}

// PlaceOrder is the mutation that Order sends. Its variable is "input".
const PlaceOrder = `mutation($input: OrderCreateInput!) { orderCreate(input: $input) { id number status total } }`

// Line is one line of an order.
func Line(sku string, quantity int) Vars { return Vars{"sku": sku, "quantity": quantity} }

// OrderOf returns PlaceOrder's variables for a walk-in sale.
func OrderOf(lines ...Vars) Vars { return Vars{"input": Vars{"items": lines}} }

// Order places a walk-in sale and returns its id.
func (s *Shop) Order(lines ...Vars) string {
	s.Server.t.Helper()
	return s.Do(PlaceOrder, OrderOf(lines...)).Data("orderCreate.id").Str
}

// Move runs mutations that take only an order's id, such as "orderMarkPaid", one after another.
func (s *Shop) Move(orderID string, mutations ...string) {
	s.Server.t.Helper()
	for _, mutation := range mutations {
		s.Do(`mutation($id: ID!) { `+mutation+`(id: $id) { id } }`, Vars{"id": orderID}).OK()
	}
}

// Stock returns a product's units on hand.
func (s *Shop) Stock(sku string) int {
	s.Server.t.Helper()
	return int(s.Do(`query($sku: String) { product(sku: $sku) { stock } }`, Vars{"sku": sku}).Data("product.stock").Int())
}

// Count returns the length of a root connection, such as "orders" or "auditLog".
func (s *Shop) Count(connection string) int {
	s.Server.t.Helper()
	return int(s.Do(`{ list: ` + connection + ` { totalCount } }`).Data("list.totalCount").Int())
}
