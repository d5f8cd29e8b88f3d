package apitest

// Configure sets up a channel from a PaymentChannelInput.
func (s *Shop) Configure(channel Vars) {
	s.Server.t.Helper()
	s.Do(`mutation($input: PaymentChannelInput!) { paymentChannelConfigure(input: $input) { code } }`, Vars{"input": channel}).OK()
}

// RequestPayment is the mutation that Charge sends. Its variable is "input".
const RequestPayment = `mutation($input: PaymentRequestInput!) {
	paymentRequestCreate(input: $input) { id status amount fee total vaNumber qrString paymentUrl expiresAt } }`

// Charge asks for what an order has due, and returns the request's id.
func (s *Shop) Charge(orderID, channel string) string {
	s.Server.t.Helper()
	return s.Do(RequestPayment, Vars{"input": Vars{"orderId": orderID, "channel": channel}}).Data("paymentRequestCreate.id").Str
}

// SandboxPay pays a sandbox request in full.
func (s *Shop) SandboxPay(requestID string) {
	s.Server.t.Helper()
	s.Do(`mutation($id: ID!) { sandboxPay(paymentRequestId: $id) { id } }`, Vars{"id": requestID}).OK()
}

// Refund is a mutation whose variable is "input".
const Refund = `mutation($input: RefundInput!) { refundCreate(input: $input) { id status amount } }`

// OrderFields returns the JSON of some of an order's fields.
func (s *Shop) OrderFields(orderID, fields string) string {
	s.Server.t.Helper()
	return s.Do(`query($id: ID) { order(id: $id) { `+fields+` } }`, Vars{"id": orderID}).Data("order").Raw
}

// EventTypes returns the types of the last 100 events, oldest first.
func (s *Shop) EventTypes() (types []string) {
	s.Server.t.Helper()
	for _, event := range s.Do(`{ events(last: 100) { nodes { type } } }`).Data("events.nodes").Array() {
		types = append(types, event.Get("type").Str)
	}
	return types
}
