package test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

// examples/loyalty tests an extension's GraphQL fields, which need an executor of their own.

const memoTable = `CREATE TABLE ext_memo_memos (
	tenant_id TEXT NOT NULL, id TEXT NOT NULL, text TEXT NOT NULL, secret TEXT NOT NULL, done BOOLEAN NOT NULL, PRIMARY KEY (tenant_id, id))`

type memo struct {
	extension.Row
	Text   string `json:"text"`
	Secret string `json:"-"`
	Done   bool   `json:"done"`
}

func (memo) TableName() string { return "ext_memo_memos" }

func memos(e extension.Extension) apitest.Config {
	e.Name, e.Migrations = "memo", append([]string{memoTable}, e.Migrations...)
	return apitest.Config{Options: []app.Option{app.Extend(e)}}
}

func noteEvent(ctx context.Context, event extension.Event) error {
	return extension.Save(ctx, &memo{Text: event.Type, Done: true})
}

func on(eventType string, handler extension.Handler) map[string]extension.Handler {
	return map[string]extension.Handler{eventType: handler}
}

func memosOf(t *testing.T, shop *apitest.Shop) []string {
	return column(t, shop.Server.SQL(), `SELECT text FROM ext_memo_memos WHERE tenant_id = $1 ORDER BY id`, shop.ID)
}

func TestAFailingHandlerUndoesItsOwnRequestAlone(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t, memos(extension.Extension{BeforeCommit: on(models.EventOrderCreated, func(ctx context.Context, event extension.Event) error {
		order, err := extension.Order(ctx, event.EntityID)
		if err := errors.Join(err, noteEvent(ctx, event)); err != nil {
			return err
		}
		switch order.Items[0].Quantity {
		case 2:
			panic("out of ink")
		case 3:
			return errors.New("out of paper")
		case 4:
			return models.Invalid("items", "four is unlucky")
		case 5: // an ignored failure must not commit half of a change
			_ = extension.Call(ctx, `mutation($id: ID!) { a: stockAdjust(productId: $id, delta: 1) { id } b: stockAdjust(productId: $id, delta: -9999) { id } }`,
				vars{"id": order.Items[0].ProductID}, nil)
		}
		return nil
	})})).A
	shop.Product("TEA", 100, 1000)

	answers := apitest.Together(40, func(i int) *apitest.Answer {
		return shop.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", i%5+1)))
	})
	assert.Equal(t, map[string]int{"": 8, "INTERNAL": 16, "INVALID_INPUT": 8, "INSUFFICIENT_STOCK": 8}, apitest.CountCodes(answers))
	assert.Equal(t, 992, shop.Stock("TEA"))
	assert.Len(t, memosOf(t, shop), 8)
	assert.NotContains(t, answers[2].Body, "paper")
	assert.Contains(t, shop.Server.Log.String(), "the extension memo: out of paper")
	assert.Contains(t, shop.Server.Log.String(), "the extension memo: panic: out of ink")
	_, err := shop.Server.Run("", "check")
	require.NoError(t, err)
}

func TestAHandlerChangesAnOrderByItsRulesWhoeverSetItOff(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t, memos(extension.Extension{BeforeCommit: map[string]extension.Handler{
		models.EventOrderCreated: func(ctx context.Context, event extension.Event) error {
			return extension.Call(ctx, `mutation($id: ID!) { orderEdit(id: $id, input: {note: "seen"}) { id } }`, vars{"id": event.EntityID}, nil)
		},
		models.EventOrderCancelled: noteEvent,
	}, AfterCommit: on(models.EventStockMoved, func(ctx context.Context, event extension.Event) error {
		return extension.Write(ctx, event.ID, func(ctx context.Context) error { return noteEvent(ctx, event) })
	})})).A
	shop.Product("TEA", 100, 10)
	id := shop.KeyWith(models.RoleMember).Do(apitest.PlaceOrder, vars{"input": vars{
		"items": []vars{apitest.Line("TEA", 1)}, "expiresAt": shop.Server.Clock.Now().Add(time.Hour).Format(time.RFC3339),
	}}).Data("orderCreate.id").Str

	seen := shop.Do(`query($id: ID!) { order(id: $id) { note } auditLog(filter: {action: "order.edited"}) { nodes { actor { kind label } } } }`, vars{"id": id})
	assert.JSONEq(t, `{"order": {"note": "seen"}, "auditLog": {"nodes": [{"actor": {"kind": "SYSTEM", "label": "extension memo"}}]}}`, seen.OK().Raw)
	shop.Server.Clock.Advance(2 * time.Hour)
	apitest.Eventually(t, "the expiry is handled", func() bool { return len(memosOf(t, shop)) == 3 })
	assert.ElementsMatch(t, []string{"stock.moved", "order.cancelled", "stock.moved"}, memosOf(t, shop))
}

func TestHandlersThatSetEachOtherOffAreStopped(t *testing.T) {
	t.Parallel()
	again := func(ctx context.Context, event extension.Event) error {
		return extension.Call(ctx, `mutation($id: ID!, $note: String) { orderEdit(id: $id, input: {note: $note}) { id } }`, vars{"id": event.EntityID, "note": event.ID}, nil)
	}
	shop := apitest.Start(t, memos(extension.Extension{BeforeCommit: map[string]extension.Handler{models.EventOrderCreated: again, models.EventOrderEdited: again}})).A
	shop.Product("TEA", 100, 10)
	assert.Equal(t, "INTERNAL", shop.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1))).Code())
	assert.Contains(t, shop.Server.Log.String(), "set each other off 10 times")
	assert.Zero(t, shop.Count("orders"))
}

func TestAnAfterCommitHandlerIsRetriedAndWritesOnce(t *testing.T) {
	t.Parallel()
	var attempts atomic.Int32
	flaky := memos(extension.Extension{AfterCommit: on(models.EventOrderCreated, func(ctx context.Context, event extension.Event) error {
		if err := extension.Write(ctx, event.ID, func(ctx context.Context) error { return noteEvent(ctx, event) }); err != nil {
			return err
		}
		if attempts.Add(1) < 3 || !strings.Contains(string(event.Data), event.EntityID) {
			panic("the courier is asleep")
		}
		return nil
	})})
	first := apitest.Start(t, flaky)
	first.A.Product("TEA", 100, 1)
	first.A.Order(apitest.Line("TEA", 1))
	first.A.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1))).Fails("INSUFFICIENT_STOCK", "input.items.0.quantity")
	apitest.Eventually(t, "it has failed", func() bool { return strings.Contains(first.Log.String(), "the courier is asleep") })
	first.Stop()

	replicas := []*apitest.Server{first.Serve(flaky), first.Serve(flaky)}
	db := first.SQL()
	apitest.Eventually(t, "it has succeeded", func() bool {
		first.Clock.Advance(100 * time.Millisecond)
		return len(column(t, db, `SELECT id FROM extension_tasks`)) == 0
	})
	assert.EqualValues(t, 3, attempts.Load())
	assert.Equal(t, []string{"order.created"}, memosOf(t, replicas[0].A))
}

func TestARuleSeesQuotesOrdersEditsAndCheckoutsAlike(t *testing.T) {
	t.Parallel()
	rule := func(ctx context.Context, draft extension.Draft) (extension.Discount, error) {
		quantity := draft.Order.Items[0].Quantity
		draft.Order.Items[0].Total = 1
		switch {
		case draft.Order.FromStorefront && draft.Order.Customer != nil:
			panic("a stranger must learn nothing of a customer")
		case quantity == 5:
			return extension.Discount{}, models.Invalid("items", "five is too many")
		case quantity == 6:
			return extension.Discount{}, extension.Save(ctx, &memo{})
		case quantity == 7:
			return extension.Discount{Amount: -1}, nil
		case draft.Code == "FREE":
			return extension.Discount{Amount: models.MaxMoney, TookCode: true}, nil
		}
		return extension.Discount{Amount: models.Money(100 * quantity), Label: "<b>Bulk</b>"}, nil
	}
	s := openStall(apitest.Start(t, memos(extension.Extension{Rule: rule})).A, "KOPI")
	s.Product("TEA", 1000, 100)
	const amounts = `{ discount total extensionDiscounts { extension label amount } }`
	ask := func(field string, quantity int, more vars) *apitest.Answer {
		kind := map[string]string{"orderQuote": "query", "orderCreate": "mutation"}[field]
		return s.Do(kind+`($input: OrderCreateInput!) { order: `+field+`(input: $input) `+amounts+` }`, vars{"input": with(vars{"items": []vars{apitest.Line("TEA", quantity)}}, more)})
	}
	for _, field := range []string{"orderQuote", "orderCreate"} {
		assert.JSONEq(t, `{"discount": 250, "total": 1750, "extensionDiscounts": [{"extension": "memo", "label": "<b>Bulk</b>", "amount": 200}]}`,
			ask(field, 2, vars{"discount": 50}).Data("order").Raw)
		assert.JSONEq(t, `{"discount": 2000, "total": 0, "extensionDiscounts": [{"extension": "memo", "label": "memo", "amount": 1950}]}`,
			ask(field, 2, vars{"discount": 50, "voucherCode": "FREE"}).Data("order").Raw)
		ask(field, 2, vars{"voucherCode": "OTHER"}).Fails("INVALID_VOUCHER", "input.voucherCode")
		ask(field, 5, nil).Fails("INVALID_INPUT", "input.items")
		ask(field, 6, nil).Fails("INTERNAL", "")
		ask(field, 7, nil).Fails("INTERNAL", "")
	}
	assert.Contains(t, s.Server.Log.String(), "a rule cannot change anything")

	id := s.Order(apitest.Line("TEA", 1))
	edit := func(at apitest.Caller, input vars) *apitest.Answer {
		return at.Do(`mutation($id: ID!, $input: OrderEditInput!) { order: orderEdit(id: $id, input: $input) `+amounts+` }`, vars{"id": id, "input": input})
	}
	edit(s.Caller, vars{"items": []vars{apitest.Line("TEA", 5)}}).Fails("INVALID_INPUT", "input.items")
	assert.EqualValues(t, 2690, edit(s.Caller, vars{"items": []vars{apitest.Line("TEA", 3)}, "discount": 10}).Data("order.total").Int())
	assert.EqualValues(t, 2690, edit(s.Caller, vars{"note": "By the gate"}).Data("order.total").Int())
	assert.ElementsMatch(t, []string{"2.00", "19.50", "3.00"}, csvColumn(t, s.Caller, "orders.csv", "extension_discount"))
	assert.Contains(t, s.Get("/exports/invoice.html?orderId="+id).Send().Body, "&lt;b&gt;Bulk&lt;/b&gt;")

	assert.Equal(t, "PRICE_CHANGED", tryCheckout(s.Guest(1), s.purchase(1)).Code())
	tryCheckout(s.Guest(1), with(s.purchase(1), vars{"expectedTotal": stallPrice + stallPostage - 100})).OK()

	without := s.Server.Serve()
	assert.JSONEq(t, `{"discount": 320, "total": 2680, "extensionDiscounts": [{"extension": "memo", "label": "<b>Bulk</b>", "amount": 300}]}`,
		edit(s.At(without), vars{"discount": 20}).Data("order").Raw, "an order keeps the discount of an extension that is gone")
	_, err := without.Run("", "check")
	require.NoError(t, err)
	_, err = without.SQL().Exec(`UPDATE orders SET extension_discounts = REPLACE(extension_discounts, '300', '330')`)
	require.NoError(t, err)
	differences, _ := without.Run("", "check")
	assert.Contains(t, differences, "discount is 320, and by its prices it should be 330")
}

func memoRoutes() apitest.Config {
	save := func(_ http.ResponseWriter, r *http.Request) error {
		return extension.Write(r.Context(), r.FormValue("key"), func(ctx context.Context) error {
			if r.FormValue("text") == "" {
				return extension.Delete[memo](ctx, r.PathValue("id"))
			}
			return extension.Save(ctx, &memo{Row: extension.Row{ID: r.PathValue("id"), TenantID: r.FormValue("owner")}, Text: r.FormValue("text"), Secret: r.FormValue("key")})
		})
	}
	list := func(w http.ResponseWriter, r *http.Request) error {
		found, err := extension.Find[memo](r.Context(), extension.Where("text", ">=", r.FormValue("from")), extension.Where("done", "=", false))
		for _, row := range found {
			_, _ = fmt.Fprint(w, row.ID, "=", row.Text, ";")
		}
		return err
	}
	closed := extension.Plugin{Position: middleware.After("auth"), Plugin: middleware.Plugin{Name: "closed", Operation: func(next middleware.OperationHandler) middleware.OperationHandler {
		return func(ctx context.Context, operation *middleware.Operation) (*middleware.Result, error) {
			if sign, _ := extension.Get[memo](ctx, "closed"); sign != nil {
				return nil, models.Errorf(models.CodeForbidden, "%s", sign.Text)
			}
			return next(ctx, operation)
		}
	}}}
	return memos(extension.Extension{Plugins: []extension.Plugin{closed}, Routes: []extension.Route{
		{Pattern: "GET /memos", Role: models.RoleMember, Serve: list},
		{Pattern: "GET /memos/{id}", Role: models.RoleMember, Serve: save},
		{Pattern: "POST /memos/{id}", Role: models.RoleAdmin, Serve: save},
		{Pattern: "POST /memos/{id}", Public: true, Serve: save},
	}})
}

func TestAnExtensionsRoutesAndRowsKeepThePromises(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, memoRoutes())
	a, b := server.A, server.B
	post := func(caller apitest.Caller, target string) *apitest.Answer {
		return caller.Post("/ext/memo/memos/"+target, nil).Send()
	}
	list := func(shop *apitest.Shop, from string) string {
		return shop.Get("/ext/memo/memos?from=" + from).Send().Body
	}

	post(a.Caller, "one?key=1&text=tea").OK()
	post(a.Caller, "one?key=1&text=again").OK()
	post(a.Caller, "one?key=2&text=tea").OK()
	post(b.Caller, "one?key=1&text=coffee").OK()
	server.Anonymous().Post("/shop/shop-a/ext/memo/memos/two?key=1&text=Rice", nil).Send().OK()
	assert.Equal(t, []string{"one=tea;two=Rice;", "one=tea;", "one=coffee;"}, []string{list(a, ""), list(a, "a"), list(b, "")})

	post(server.Anonymous(), "one?key=4&text=x").Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	post(a.KeyWith(models.RoleMember), "one?key=4&text=x").Refused(http.StatusForbidden, "FORBIDDEN")
	post(server.LogIn(a.OwnerEmail).Unsigned(), "one?key=4&text=x").Refused(http.StatusUnauthorized, "SIGNATURE_REQUIRED")
	post(a.Caller, "a%00%ff?key=4&text=x").Refused(http.StatusBadRequest, "INVALID_INPUT")
	post(a.Caller, "one?text=x").Refused(http.StatusInternalServerError, "INTERNAL")
	post(a.Caller, "three?key=4&text=x&owner="+b.ID).Refused(http.StatusInternalServerError, "INTERNAL")
	a.Get("/ext/memo/memos/one?key=4&text=x").Send().Refused(http.StatusInternalServerError, "INTERNAL")
	server.Anonymous().Post("/shop/nobody/ext/memo/memos/two?key=4&text=x", nil).Send().Refused(http.StatusNotFound, "NOT_FOUND")

	post(a.Caller, "one?key=4").OK()
	assert.Equal(t, []string{"two=Rice;", "one=coffee;"}, []string{list(a, ""), list(b, "")})
	log := a.Do(`{ auditLog(filter: {entityType: "ext_memo_memos"}) { nodes { action actor { kind } } } }`).Data("auditLog.nodes")
	assert.JSONEq(t, `["ext_memo_memos.created", "ext_memo_memos.updated", "ext_memo_memos.created", "ext_memo_memos.deleted"]`, log.Get("#.action").Raw,
		"a change of a hidden field has an entry too")
	assert.JSONEq(t, `["API_KEY", "API_KEY", "SYSTEM", "API_KEY"]`, log.Get("#.actor.kind").Raw)

	post(a.Caller, "closed?key=5&text=Stocktaking").OK()
	assert.Contains(t, a.Do(`{ tenant { id } }`).Fails("FORBIDDEN", "").Body, "Stocktaking")
	b.Do(`{ tenant { id } }`).OK()
}

func TestAContextIsOfNoUseAfterItsTransaction(t *testing.T) {
	t.Parallel()
	kept := make(chan context.Context, 1)
	shop := apitest.Start(t, memos(extension.Extension{BeforeCommit: on(models.EventOrderCreated, func(ctx context.Context, _ extension.Event) error {
		kept <- ctx
		return nil
	})})).A
	shop.Product("TEA", 100, 1)
	shop.Order(apitest.Line("TEA", 1))
	require.ErrorContains(t, extension.Save(<-kept, &memo{}), "has returned")
	require.ErrorContains(t, extension.Save(t.Context(), &memo{}), "pass the context that Niaga gave")
}

func TestAPaymentRequestFromAHandlerIsSentAfterTheCommit(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t, memos(extension.Extension{BeforeCommit: on(models.EventOrderCreated, func(ctx context.Context, event extension.Event) error {
		return extension.Call(ctx, `mutation($id: ID) { paymentRequestCreate(input: {orderId: $id, channel: "sandbox_va"}) { id } }`, vars{"id": event.EntityID}, nil)
	})})).A
	shop.Configure(vars{"code": "sandbox_va"})
	shop.Product("TEA", 50_000_00, 10)
	id := shop.Order(apitest.Line("TEA", 1))
	apitest.Eventually(t, "the gateway has given an account", func() bool {
		shop.Server.Clock.Advance(time.Second)
		return shop.Do(`query($id: ID!) { order(id: $id) { paymentRequests { vaNumber } } }`, vars{"id": id}).Data("order.paymentRequests.0.vaNumber").Str != ""
	})
	assert.Equal(t, 1, shop.Count("orders"))
}
