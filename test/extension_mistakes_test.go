package test

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

type misspeltMemo struct {
	extension.Row
	Txet string
}

func (misspeltMemo) TableName() string { return "ext_memo_memos" }

type timedMemo struct {
	extension.Row
	Text time.Time
}

func (timedMemo) TableName() string { return "ext_memo_memos" }

type notAMemo struct{ extension.Row }

func (notAMemo) TableName() string { return "orders" }

func TestAnAuthorsMistakeIsNamedAndFailsNoOtherWrite(t *testing.T) {
	t.Parallel()
	find := func(condition extension.Condition) func(_, _ context.Context) error {
		return func(_, ctx context.Context) error {
			_, err := extension.Find[memo](ctx, condition)
			return err
		}
	}
	mistakes := []struct {
		advice string
		make   func(outer, ctx context.Context) error
	}{
		{"ext_memo_memos has no column", find(extension.Where("Text", "=", "a"))},
		{"cannot be compared with a time.Time", find(extension.Where("text", "<", time.Now()))},
		{"is none of =", find(extension.Where("text", "LIKE", "a"))},
		{"needs the column txet TEXT", func(_, ctx context.Context) error { return extension.Save(ctx, &misspeltMemo{}) }},
		{"no column holds a time.Time", func(_, ctx context.Context) error { return extension.Save(ctx, &timedMemo{}) }},
		{"has made the table orders", func(_, ctx context.Context) error { return extension.Save(ctx, &notAMemo{}) }},
		{"an error has no Code", func(_, _ context.Context) error { return &models.Error{Message: "oops"} }},
		{"in a transaction already", func(outer, _ context.Context) error {
			return extension.Write(outer, "inner", func(context.Context) error { return nil })
		}},
	}
	var routes []extension.Route
	for i, mistake := range mistakes {
		routes = append(routes, extension.Route{Pattern: "POST /" + string(rune('a'+i)), Role: models.RoleOwner, Serve: func(_ http.ResponseWriter, r *http.Request) error {
			return extension.Write(r.Context(), "key", func(ctx context.Context) error { return mistake.make(r.Context(), ctx) })
		}})
	}
	shop := apitest.Start(t, memos(extension.Extension{Routes: routes})).A

	answers := apitest.Together(4*len(mistakes), func(i int) *apitest.Answer {
		if i%4 > 0 {
			return shop.Do(addWalkIn)
		}
		return shop.Post("/ext/memo/"+string(rune('a'+i/4)), nil).Send()
	})
	assert.Equal(t, map[string]int{"": 3 * len(mistakes), "INTERNAL": len(mistakes)}, apitest.CountCodes(answers))
	for _, mistake := range mistakes {
		assert.Contains(t, shop.Server.Log.String(), mistake.advice)
	}
}

func TestAHandlersGoroutinesTakeTurnsAtItsTransaction(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t, memos(extension.Extension{BeforeCommit: on(models.EventOrderCreated, func(ctx context.Context, event extension.Event) error {
		return errors.Join(apitest.Together(20, func(int) error {
			_, err := extension.Order(ctx, event.EntityID)
			return errors.Join(err, noteEvent(ctx, event), extension.Call(ctx, addWalkIn, nil, nil))
		})...)
	})})).A
	shop.Product("TEA", 100, 1)
	shop.Order(apitest.Line("TEA", 1))
	assert.Len(t, memosOf(t, shop), 20)
	assert.Equal(t, 20, shop.Count("customers"))
}

func TestAHandlerThatIsStuckHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	paid := make(chan struct{})
	shop := apitest.Start(t, memos(extension.Extension{AfterCommit: map[string]extension.Handler{
		models.EventProductCreated: func(ctx context.Context, event extension.Event) error {
			select {
			case <-paid:
			case <-t.Context().Done():
			}
			return extension.Write(ctx, event.ID, func(ctx context.Context) error { return noteEvent(ctx, event) })
		},
		models.EventOrderPaid: func(context.Context, extension.Event) error { close(paid); return nil },
	}})).A
	shop.Product("TEA", 100, 1)
	shop.Move(shop.Order(apitest.Line("TEA", 1)), "orderMarkPaid")
	apitest.Eventually(t, "both have run", func() bool { return len(memosOf(t, shop)) == 1 })
}

func TestARouteDoesNotPayForWaiting(t *testing.T) {
	t.Parallel()
	waiting := memos(extension.Extension{Routes: []extension.Route{{Pattern: "GET /wait", Role: models.RoleMember, Serve: func(http.ResponseWriter, *http.Request) error {
		time.Sleep(200 * time.Millisecond) // which an operation would pay 3,600 for
		return nil
	}}}})
	shop := apitest.Start(t, waiting, apitest.Config{Flags: []string{"--rate-limit=100"}}).A
	for range 3 {
		shop.Get("/ext/memo/wait").Send().OK()
	}
}
