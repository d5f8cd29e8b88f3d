package test

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// Two copies of one shop show buyers the same things, and only one has secrets. A buyer who asks both
// for every field, and tries the secrets' names in every input, must not be able to tell them apart.

// secretMark is in every text that a buyer may not see, and in nothing that the test sends.
const secretMark = "classified"

// twinShop is one of the copies.
type twinShop struct {
	*stall
	scarce string
	calls  []probe
}

func newTwinShop(t *testing.T, stock int) *twinShop {
	s := &twinShop{stall: openStall(apitest.Start(t, behindProxy).A, "TEA")}
	setTenant(s.Shop, vars{"about": "Tea", "brandColor": "#0f766e", "paymentNote": "Or by transfer", "address": with(bandung(), vars{"phone": "0221000"})})
	picture := vars{"url": "https://pictures.example/tea.jpg", "alt": "Tea"}
	call(s.Caller, "tenantLogoSet", vars{"input": picture}, "id").OK()
	s.Do(addImage, vars{"id": s.listing, "input": picture}).OK()
	update(s.Shop, "listing", s.listing, vars{"description": "Green"}).OK()
	update(s.Shop, "product", s.variant, vars{"compareAtPrice": 2 * stallPrice}).OK()
	call(s.Caller, "stockAdjust", vars{"productId": s.variant, "delta": 100 * stock}, "id").OK()
	create(s.Shop, "voucher", vars{"code": "OPEN", "amount": 100, "maxUses": 1000 * stock})
	_, s.scarce = s.list("SCARCE", stock, true)
	s.calls = s.probes("OPEN")
	short := with(s.cart(9), vars{"lines": []vars{{"variantId": s.scarce, "quantity": 9}}})
	s.calls = append(s.calls, probe{"quote", vars{"cart": short}}, probe{"checkout", vars{"input": with(s.purchase(9), vars{"cart": short})}})
	return s
}

// plantSecrets returns the ids and the texts that lead to them, and the listing that is not published.
func (s *twinShop) plantSecrets() (ids, texts []string, hidden string) {
	hidden, unpublished := s.list("HIDDEN", 5, false)
	archived, unlisted := s.Product("ARCHIVED", stallPrice, 5), s.Product(secretMark, stallPrice, 5)
	create(s.Shop, "listing", vars{"title": "Hidden too", "published": true, "variants": []vars{{"productId": archived}}})
	update(s.Shop, "product", archived, vars{"archived": true, "name": secretMark}).OK()
	update(s.Shop, "listing", hidden, vars{"description": secretMark}).OK()
	update(s.Shop, "product", s.variant, vars{"barcode": secretMark, "metadata": vars{"cost": secretMark}}).OK()
	method := create(s.Shop, "shippingMethod", vars{"name": secretMark, "price": 1, "provinces": []string{secretMark}})
	update(s.Shop, "shippingMethod", method, vars{"archived": true}).OK()
	create(s.Shop, "voucher", vars{"code": "HIDDEN", "amount": 100, "startsAt": "2099-01-01T00:00:00Z"})
	address := with(bandung(), vars{"line1": secretMark})
	create(s.Shop, "customer", vars{"name": secretMark, "email": "known@example.com", "phone": "0899000", "address": address})
	for _, order := range s.Do(`{ orders { nodes { id customer { id } } } }`).Data("orders.nodes").Array() {
		update(s.Shop, "customer", order.Get("customer.id").Str, vars{"name": secretMark, "address": address}).OK()
		editOrder(s.Caller, order.Get("id").Str, vars{"billingAddress": address, "note": secretMark}).OK()
	}
	other := openStall(s.Server.B, "HIDDEN")
	setTenant(other.Shop, vars{"name": secretMark, "about": secretMark})
	create(other.Shop, "voucher", vars{"code": "HIDDEN", "amount": 100})
	ids = []string{unpublished, archived, unlisted, method, other.variant, other.courier}
	return ids, []string{"hidden", "known@example.com", "0899000", other.buy(other.Guest(0))}, hidden
}

// baited returns a copy of a value for each text in it and each bait, with the bait in that text's place.
func baited(value any, ids, texts []string) (copies []any) {
	switch value := value.(type) {
	case vars:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if name == "shippingAddress" {
				continue // nothing is looked up by its many fields
			}
			for _, member := range baited(value[name], ids, texts) {
				copies = append(copies, with(value, vars{name: member}))
			}
		}
	case []vars:
		for _, first := range baited(value[0], ids, texts) {
			copies = append(copies, []any{first})
		}
	case string:
		if anyID.MatchString(value) {
			texts = ids
		}
		for _, bait := range texts {
			copies = append(copies, bait)
		}
	}
	return copies
}

// byChance matches the values that differ between any two shops.
var byChance = regexp.MustCompile(`http://127.0.0.1:\d+|ol_\d+_\w+|\b(prd|shm|prq|req)_\w{26}|\d{4}-\d\d-\d\dT[\d:.]+Z|"(vaNumber|qrString|endCursor)":"[^"]+"`)

// transcript has a line for each call, with its status, cost and answer. Each call comes from a new address.
func (s *twinShop) transcript(calls []probe, ids, texts []string) (lines []string) {
	guest := s.Guest(0)
	for _, original := range calls {
		for _, arguments := range append(baited(original.arguments, ids, texts), original.arguments) {
			guest.Address = s.Stranger(len(lines) + 1).Address
			answer := askShop(guest, original.field, arguments.(vars))
			sent, _ := json.Marshal(arguments)
			lines = append(lines, fmt.Sprintf("%s %s: %d, cost %d\n%s", original.field, sent, answer.Status, costOf(answer), answer.Body))
		}
	}
	return lines
}

// tellApart returns the lines that show a secret, or that differ by more than chance.
func tellApart(plain, secretive []string) (leaks []string) {
	for i, line := range secretive {
		if strings.Contains(line, secretMark) || byChance.ReplaceAllString(line, "") != byChance.ReplaceAllString(plain[i], "") {
			leaks = append(leaks, line+"\nagainst\n"+plain[i])
		}
	}
	return leaks
}

// noteFields marks each field that has a value, as in "Order.total".
func noteFields(value gjson.Result, seen map[string]bool) {
	value.ForEach(func(name, member gjson.Result) bool {
		if member.Type != gjson.Null {
			seen[value.Get("__typename").Str+"."+name.Str] = true
		}
		if member.Type == gjson.JSON {
			noteFields(member, seen)
		}
		return true
	})
}

func assertEveryFieldWasSeen(t *testing.T, transcript []string) {
	seen := map[string]bool{"PaymentInstructions.billerCode": true} // the sandbox has no bank that asks for one
	for _, line := range transcript {
		_, answer, _ := strings.Cut(line, "\n")
		noteFields(gjson.Get(answer, "data"), seen)
	}
	for name, definition := range buyersSchema.Types {
		if definition == buyersSchema.Query || definition == buyersSchema.Mutation {
			name = ""
		}
		for _, field := range ownFields(definition) {
			assert.True(t, definition.BuiltIn || definition.IsInputType() || seen[name+"."+field.Name], "%s.%s never had a value; extend probes", definition.Name, field.Name)
		}
	}
}

func TestNoFieldOfTheStorefrontRevealsASecret(t *testing.T) {
	t.Parallel()
	plain, secretive := newTwinShop(t, 3), newTwinShop(t, 7)
	ids, texts, hidden := secretive.plantSecrets()
	told := secretive.transcript(secretive.calls, ids, texts)
	assertEveryFieldWasSeen(t, told)
	for _, leak := range tellApart(plain.transcript(plain.calls, ids, texts), told) {
		t.Error(leak)
	}

	// The comparison can fail: by one digit in an answer, and by an error that turns into none.
	leaksIn := func(field string) []string {
		i := slices.IndexFunc(plain.calls, func(call probe) bool { return call.field == field })
		return tellApart(plain.transcript(plain.calls[i:i+1], ids[:1], nil), secretive.transcript(secretive.calls[i:i+1], ids[:1], nil))
	}
	update(secretive.Shop, "listing", hidden, vars{"published": true}).OK()
	require.Len(t, leaksIn("quote"), 1)
	for _, shop := range []*twinShop{plain, secretive} {
		update(shop.Shop, "listing", shop.listing, vars{"description": fmt.Sprint(shop.Stock("SCARCE"), " left")}).OK()
	}
	require.Len(t, leaksIn("listing"), 1)
}
