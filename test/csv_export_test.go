package test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

func csvExport(t *testing.T, caller apitest.Caller, target string) string {
	t.Helper()
	answer := caller.Get("/exports/" + target).Send()
	require.Equal(t, http.StatusOK, answer.Status, answer.Body)
	require.Equal(t, "text/csv; charset=utf-8", answer.Header.Get("Content-Type"))
	return answer.Body
}

// csvRows returns cells by title, and fails on any that a spreadsheet would run.
func csvRows(t *testing.T, text string) (rows []map[string]string) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).ReadAll()
	require.NoError(t, err)
	require.NotEmpty(t, records)
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, cell := range record {
			require.False(t, cell != "" && strings.ContainsAny(cell[:1], "=+-@\t\r"), "a formula: %q", cell)
			row[records[0][i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

func csvColumn(t *testing.T, caller apitest.Caller, target, title string) (cells []string) {
	t.Helper()
	for _, row := range csvRows(t, csvExport(t, caller, target)) {
		cells = append(cells, row[title])
	}
	return cells
}

func TestCSVRoundTripChangesNothingAndCopiesToAnotherTenant(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	names := []string{`Kopi "Gayo", 250 g`, "Crème brûlée", "=SUM(A1:A9)", "'=quoted", "'t Hoekje", "@home", "-5; =1+1", "+plus"}
	for currency, price := range map[string]string{"IDR": "18.50", "KWD": "1.8500", "JPY": "1850"} {
		open := func(side string) *apitest.Shop {
			return server.Open(server.CreateTenant(side+"-"+strings.ToLower(currency), "--currency", currency))
		}
		from, to := open("from"), open("to")
		for i, name := range names {
			product, customer := vars{"sku": fmt.Sprint("=00", i), "name": name, "price": 1850, "stock": nil}, vars{"name": name}
			if i%2 == 0 {
				product["stock"], customer["email"], customer["phone"] = 1000*i, fmt.Sprintf("c%d@example.com", i), "+62 812 000"
			}
			from.Do(`mutation($p: ProductCreateInput!, $c: CustomerInput!) { productCreate(input: $p) { id } customerCreate(input: $c) { id } }`,
				vars{"p": product, "c": customer}).OK()
		}
		assert.Equal(t, price, csvColumn(t, from.Caller, "products.csv", "price")[0])
		for _, kind := range []string{"products", "customers"} {
			before, file := csvStored(from, kind), csvExport(t, from.Caller, kind+".csv")
			assert.Len(t, csvRows(t, file), len(names))
			assert.Equal(t, "[0,0,8]", csvCounts(csvImport(from.Caller, kind, file).OK()), currency)
			assert.Equal(t, "[8,0,0]", csvCounts(csvImport(to.Caller, kind, file).OK()), currency)
			assert.Equal(t, before, csvStored(from, kind), currency)
			assert.Equal(t, before, csvStored(to, kind), currency)
		}
	}
}

func TestCSVExportsKeepToRolesAndTenantsAndTheScaleOfRupiah(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	csvImport(shop.Caller, "products", "sku;name;price;stock\nTEA;=Tea;Rp 55,000;5").OK()
	order := shop.Do(apitest.PlaceOrder, vars{"input": vars{
		"items": []vars{apitest.Line("TEA", 1)}, "customer": vars{"name": "=Ayu"}, "note": "@note\n=1", "externalId": "-1",
	}}).Data("orderCreate")
	require.EqualValues(t, 5_500_000, order.Get("total").Int())
	shop.Move(order.Get("id").Str, "orderMarkPaid")
	admin, member, person := shop.KeyWith(models.RoleAdmin), shop.KeyWith(models.RoleMember), server.LogIn(shop.OwnerEmail).Unsigned()
	stranger := person.In(server.B.Slug)
	asQuery := stranger.Do(`{ orders { totalCount } }`)
	require.Equal(t, http.StatusUnauthorized, asQuery.Status)
	now := server.Clock.Now()
	series := "sales-series.csv?from=" + now.AddDate(0, 0, -2).Format(time.DateOnly) + "&to=" + now.AddDate(0, 0, 2).Format(time.DateOnly)

	for _, c := range []struct {
		target, title, cell string
		forMembers          bool
	}{
		{"products.csv", "price", "55000.00", true},
		{"customers.csv", "name", "'=Ayu", true},
		{"orders.csv", "total", "55000.00", true},
		{"payments.csv", "amount", "55000.00", false},
		{series, "revenue", "55000.00", false},
		{"audit-log.csv", "entity_id", order.Get("id").Str, false},
	} {
		assert.Contains(t, csvColumn(t, admin, c.target, c.title), c.cell, c.target)
		assert.Contains(t, csvColumn(t, person.In(shop.Slug), c.target, c.title), c.cell, c.target)
		assert.NotContains(t, csvColumn(t, server.B.Caller, c.target, c.title), c.cell, c.target)
		if c.forMembers {
			assert.Contains(t, csvColumn(t, member, c.target, c.title), c.cell, c.target)
		} else {
			member.Get("/exports/"+c.target).Send().Refused(http.StatusForbidden, "FORBIDDEN")
		}
		assert.Equal(t, http.StatusUnauthorized, server.Anonymous().Get("/exports/"+c.target).Send().Status, c.target)
		stranger.Get("/exports/"+c.target).Send().Refused(http.StatusUnauthorized, asQuery.Code())
	}
	member.Get("/exports/audit-log.jsonl").Send().Refused(http.StatusForbidden, "FORBIDDEN")
}

func TestCSVExportsPageAndFilter(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	var emails []string
	for i := range 2*models.MaxPageSize + 1 {
		emails = append(emails, fmt.Sprintf("c%d@example.com", i))
	}
	csvImport(shop.Caller, "customers", "name,email\nC,"+strings.Join(emails, "\nC,")).OK()
	assert.ElementsMatch(t, emails, csvColumn(t, shop.Caller, "customers.csv", "email"))
	assert.Len(t, csvColumn(t, shop.Caller, "audit-log.csv", "hash"), shop.Count("auditLog"))

	tea := shop.Product("TEA", 100, 9)
	shop.Product("CAKE", 200, 9)
	// In Jakarta these are either side of the end of January.
	server.Clock.Set(time.Date(2040, 1, 31, 16, 50, 0, 0, time.UTC))
	shop.Move(shop.Order(apitest.Line("TEA", 1)), "orderMarkPaid")
	server.Clock.Advance(20 * time.Minute)
	shop.Move(shop.Order(apitest.Line("CAKE", 1)), "orderMarkPaid")
	shop.Order(apitest.Line("TEA", 1))

	for _, c := range [][3]string{
		{"orders.csv?to=2040-01-31", "number", "1"},
		{"orders.csv?from=2040-02-01&status=paid", "number", "2"},
		{"orders.csv?from=2040-01-31T17:00:00Z&status=PENDING,CANCELLED", "number", "3"},
		{"orders.csv?needsAttention=true", "number", ""},
		{"products.csv?search=cake", "sku", "CAKE"},
		{"products.csv?search=cake&archived=false", "sku", "CAKE"},
		{"products.csv?archived=true", "sku", ""},
		{"customers.csv?search=c200", "email", "c200@example.com"},
		{"payments.csv?from=2040-02-01", "amount", "2.00"},
		{"sales-series.csv?from=2040-01-01&to=2040-03-31&interval=month", "revenue", "1.00 2.00 0.00"},
		{"audit-log.csv?action=product.created&entityId=" + tea, "entity_id", tea},
	} {
		assert.Equal(t, c[2], strings.Join(csvColumn(t, shop.Caller, c[0], c[1]), " "), c[0])
	}
	for target, field := range map[string]string{
		"orders.csv?staus=PAID": "staus", "orders.csv?status=LOST": "status", "payments.csv?from=31/01/2040": "from", "sales-series.csv": "from",
	} {
		answer := shop.Get("/exports/" + target).Send()
		assert.Equal(t, "INVALID_INPUT "+field, answer.Code()+" "+answer.Field(), target)
	}
	shop.Get("/exports/users.csv").Send().Refused(http.StatusNotFound, "NOT_FOUND")
}
