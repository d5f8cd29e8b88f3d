package test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// formerCustomers were all different people to format 1. The oldest comes first.
var formerCustomers = []struct{ id, name, email, phone string }{
	{"cus_twin1", "Hígado Satu", "ayu@xn--bcher-kva.example", "0813-1111-2222"},
	{"cus_twin2", "Hígado Dua", "Ayu@Bücher.example", "+62 813 1111 2222"},
	{"cus_twin3", "Hígado Tiga", "ａｙｕ@bücher.example", "6281311112222"},
	{"cus_twin4", "Hígado Empat", "ｂｕｄｉ@example.org", "ext. 12"},
	{"cus_twin5", "Hígado Lima", "budi@ｅｘａｍｐｌｅ.org", "0812 1111 / 0813 2222 3333 4444 5555"},
	{"cus_twin6", "Hígado " + strings.Repeat("ﷺ", input.MaxName-7), "cici@under_score.example", "0"},
}

func TestTwinsOfTheFirstFormatAllSurviveTheUpgrade(t *testing.T) {
	t.Parallel()
	stored, installation := restoreFixture(t, "testdata/format-1")
	db := installation.SQL()
	for _, tenant := range stored.Tenants {
		for _, c := range formerCustomers {
			_, err := db.Exec(`INSERT INTO customers (tenant_id, id, name, email, email_key, phone, phone_key, search_text, created_at)
				VALUES ($1, $2, $3, $4, $5, $6, $7, '', 0)`, tenant.ID, c.id, c.name, c.email, input.Fold(c.email), c.phone, input.Digits(c.phone))
			require.NoError(t, err)
		}
	}
	shop := installation.Serve().Open(stored.Tenants[0])
	eachIsItself := func() {
		for _, c := range formerCustomers {
			assert.Equal(t, c.id, customerBy(shop, "email", c.email))
			assert.Equal(t, c.id, customerOfOrder(shop, vars{"email": c.email}))
			assert.Contains(t, namesFound(shop, "customers", "id", "higado "+c.email+" "+c.phone), c.id)
		}
	}
	eachIsItself()
	assert.Equal(t, []string{"cus_twin1", "cus_twin2", "cus_twin3"}, namesFound(shop, "customers", "id", "0813 1111 2222 ayu@bucher"))
	assert.Equal(t, "cus_twin1", customerOfOrder(shop, vars{"phone": "+62 813 1111 2222"}), "the oldest with the number")
	assert.Equal(t, "cus_twin2", customerOfOrder(shop, vars{"email": "ａyu@bücher.example"}), "the one with the canonical spelling")
	assert.Equal(t, "cus_twin4", customerOfOrder(shop, vars{"email": "budi@example.org"}), "the oldest, as neither has it")

	for _, c := range formerCustomers {
		changed := shop.Do(`mutation($id: ID!, $email: String) { customerUpdate(id: $id, input: {email: $email, metadata: {seen: true}}) { name email phone } }`,
			vars{"id": c.id, "email": c.email}).Data("customerUpdate")
		assert.Equal(t, []string{c.name, c.email, c.phone}, []string{changed.Get("name").Str, changed.Get("email").Str, changed.Get("phone").Str})
	}
	eachIsItself()
	update(shop, "customer", "cus_twin1", vars{"email": "ayu@bücher.example"}).Fails("ALREADY_EXISTS", "input.email")

	update(shop, "customer", "cus_twin4", vars{"email": nil}).OK()
	update(shop, "customer", "cus_twin5", vars{"name": "Budi"}).OK()
	assert.Equal(t, "cus_twin5", customerBy(shop, "email", "budi@example.org"), "a twin who is left takes the address over")
}

func TestTheUpgradeGoesOnWhereItStoppedAndLeavesNoTrace(t *testing.T) {
	t.Parallel()
	const seeded = 10_050 // more than one write takes
	server := apitest.Start(t)
	server.A.Product("TEA", 1000, 100)
	customerOfOrder(server.A, vars{"name": "Ayu"})
	server.Stop()
	db := server.SQL()
	exec := func(statement string) {
		_, err := db.Exec(statement)
		require.NoError(t, err)
	}
	exec(fmt.Sprintf(`INSERT INTO customers (tenant_id, id, name, search_text, created_at)
		WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < %d) SELECT '%s', 'cus_seeded' || (100000 + n), 'Adí', '', 0 FROM s`, seeded, server.A.ID))
	forgetSearchIndex(t, db)
	traces := func() []string {
		return column(t, db, `SELECT hash FROM audit_entries UNION ALL SELECT id FROM events ORDER BY 1`)
	}
	before := traces()
	migrate := func() (log string, err error) {
		_, log, err = apitest.Command("", []string{"migrate", "--database=" + server.Database, "--master-key=" + server.MasterKey})
		return log, err
	}

	// A term that is in the way makes the last write of customers fail, as a kill would.
	exec(fmt.Sprintf(`INSERT INTO search_terms VALUES ('%s', 2, 'i', 'da', 'cus_seeded%d')`, server.A.ID, 100000+seeded))
	log, err := migrate()
	require.ErrorContains(t, err, "upgrade the rows")
	assert.Contains(t, log, "table=customers done=10000 of=10051")

	exec(fmt.Sprintf(`DELETE FROM search_terms WHERE row_id = 'cus_seeded%d'`, 100000+seeded))
	log, err = migrate()
	require.NoError(t, err)
	assert.NotContains(t, log, "done=10000")
	assert.Contains(t, log, "table=customers done=10051 of=10051")
	assert.Equal(t, []string{fmt.Sprint(seeded)}, column(t, db, `SELECT COUNT(*) FROM search_terms WHERE term = 'i' AND lead = 'da'`))
	assert.Equal(t, before, traces())
}
