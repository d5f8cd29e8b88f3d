package test

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/testing/apitest"
)

var awkwardSyllables = []string{
	"Budi", "Santoso", "ayu", "an", "anan", "Straße", "É", "e\u0301", "İ", "ǅ", "茶", "珈琲店", "🍵", "\U0010FFFF\U0010FFFFa", "ﬃ",
	"ข้าว", "कुल्फी", "ガラス", "한글", "½", "Ⅻ", "™", "’", "´", "٣", "Đ", "#",
	"100%", "a_b", `\`, `\n`, `"`, `","`, "'", "12", "007", "-", " ", " ", "  ", "\t", "\u00a0",
}

func randomText(random *rand.Rand) string {
	text := "x"
	for range 1 + random.IntN(12) {
		text += awkwardSyllables[random.IntN(len(awkwardSyllables))]
	}
	return strings.TrimSpace(text)
}

// writeAwkwardRows makes products, customers and orders through the API, and then changes the text of half of them.
func writeAwkwardRows(shop *apitest.Shop, random *rand.Rand, count int) {
	for n := range count {
		unique := func() string { return fmt.Sprint(randomText(random), "/", n) }
		product := shop.Do(`mutation($input: ProductCreateInput!) { productCreate(input: $input) { id } }`,
			vars{"input": vars{"sku": unique(), "name": randomText(random), "price": 0, "stock": 1}}).Data("productCreate.id").Str
		customer := shop.Do(`mutation($input: CustomerInput!) { customerCreate(input: $input) { id } }`,
			vars{"input": vars{"name": randomText(random), "email": fmt.Sprintf("Buyer.Number.%d@example.com", n), "phone": fmt.Sprint("+62 812-", random.IntN(1e7))}},
		).Data("customerCreate.id").Str
		placed := vars{"externalId": unique(), "items": []vars{{"productId": product, "quantity": 1}}}
		if n%3 > 0 {
			placed["customerId"] = customer
		}
		order := shop.Do(apitest.PlaceOrder, vars{"input": placed}).Data("orderCreate.id").Str
		if n%2 == 0 {
			shop.Do(`mutation($product: ID!, $customer: ID!, $order: ID!, $title: String, $name: String, $tracking: String) {
				productUpdate(id: $product, input: {name: $title}) { id }
				customerUpdate(id: $customer, input: {name: $name, phone: null}) { id }
				orderShip(id: $order, trackingNumber: $tracking) { id } }`,
				vars{"product": product, "customer": customer, "order": order, "title": randomText(random), "name": randomText(random), "tracking": randomText(random)}).OK()
		}
	}
}

// upgradedShopWithManyRows has more rows of each kind than a search reads by key. They are put into a
// database of format 1, which is far quicker than the API. Most of the orders are one regular customer's.
func upgradedShopWithManyRows(t *testing.T, random *rand.Rand) *apitest.Shop {
	stored, installation := restoreFixture(t, "testdata/format-1")
	tx, err := installation.SQL().Begin()
	require.NoError(t, err)
	insert := func(into string, values ...any) {
		_, err := tx.Exec("INSERT INTO "+into, append([]any{stored.Tenants[0].ID}, values...)...)
		require.NoError(t, err)
	}
	for n := range store.MaxCandidates + 200 {
		id, name, sku := fmt.Sprintf("_seeded%05d", n), fmt.Sprint("Pelanggan ", n, " ", randomText(random)), fmt.Sprint("inv-", n)
		externalID, customer := fmt.Sprintf("Marketplace-Invoice-%06d inv-", n), "cus_seeded00000"
		if n == 0 {
			name = "Regular"
		} else if n%20 == 0 {
			customer = "cus" + id
		}
		insert(`products (tenant_id, id, sku, sku_key, name, search_text, price, archived, created_at) VALUES ($1, $2, $3, $3, $4, $5, 0, FALSE, 0)`,
			"prd"+id, sku, name, input.Fold(sku+"\n"+name))
		insert(`customers (tenant_id, id, name, search_text, created_at) VALUES ($1, $2, $3, $4, 0)`, "cus"+id, name, input.Fold(name))
		insert(`orders (tenant_id, id, number, external_id, customer_id, placed_at, search_text, status, currency, subtotal, discount, shipping, tax, total,
			amount_paid, amount_refunded, amount_refund_pending, amount_credited, amount_due, refund_due, needs_attention)
			VALUES ($1, $2, $3, $4, $5, $6, $7, 'PAID', 'IDR', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, FALSE)`,
			"ord"+id, n+100, externalID, customer, random.IntN(500)*1e6, input.Fold(fmt.Sprint("#", n+100, "\n", externalID)))
	}
	require.NoError(t, tx.Commit())
	server := installation.Serve()
	shop := server.Open(stored.Tenants[0])
	writeAwkwardRows(shop, random, 20)
	writeAwkwardRows(server.Open(stored.Tenants[1]), random, 10)
	return shop
}

func searchTerms(t *testing.T, db *sql.DB) (terms []string) {
	rows, err := db.Query(`SELECT tenant_id || ' ' || kind || ' ' || row_id || ' ' || lead || ' ' || term FROM search_terms ORDER BY 1`)
	require.NoError(t, err)
	defer rows.Close()
	for rows.Next() {
		terms = append(terms, "")
		require.NoError(t, rows.Scan(&terms[len(terms)-1]))
	}
	require.NoError(t, rows.Err())
	return terms
}

// forgetSearchIndex leaves a database as the migration from format 1 does.
func forgetSearchIndex(t *testing.T, db *sql.DB) {
	_, err := db.Exec(`DELETE FROM search_terms`)
	require.NoError(t, err)
	for kind, table := range map[store.SearchKind]string{store.OrderText: "orders", store.CustomerText: "customers", store.ProductText: "products"} {
		_, err := db.Exec(fmt.Sprintf(`UPDATE %[1]s SET search_text = '';
			INSERT INTO pending_upgrades SELECT tenant_id, %[2]d, '', 0, COUNT(*) FROM %[1]s GROUP BY tenant_id`, table, kind))
		require.NoError(t, err)
	}
}

// This also shows that a change leaves no term of the old text behind.
func TestTheMigrationBuildsTheSameSearchIndexAsWritesDo(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 11))
	server := apitest.Start(t)
	writeAwkwardRows(server.A, random, 30)
	writeAwkwardRows(server.B, random, 5)
	server.A.Customer(strings.Repeat("ﬃ", input.MaxName-1) + "z") // it is three times as long once folded
	customer := server.A.Customer("Nguyễn Çelik")
	server.Stop()
	db := server.SQL()
	written := searchTerms(t, db)
	for _, term := range []string{"gn uyencelik", "ey ncelik", "ec lik"} {
		assert.Contains(t, written, server.A.ID+" 2 "+customer+" "+term)
	}

	forgetSearchIndex(t, db)
	_, err := server.Run("", "migrate")
	require.NoError(t, err)
	assert.Equal(t, written, searchTerms(t, db))
}
