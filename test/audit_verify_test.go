package test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

// tamperWithAuditLog does to one entry what only the database's owner can.
func tamperWithAuditLog(t *testing.T, shop *apitest.Shop, statement string, sequence int) {
	unguard := "DROP TRIGGER IF EXISTS audit_entries_no_update; DROP TRIGGER IF EXISTS audit_entries_no_delete"
	if apitest.OnPostgres() {
		unguard = "DROP TRIGGER IF EXISTS append_only ON audit_entries"
	}
	_, err := shop.Server.SQL().ExecContext(t.Context(), unguard)
	require.NoError(t, err)
	changeRows(t, shop.Server, statement+" WHERE tenant_id = $1 AND sequence = $2", shop.ID, sequence)
}

// auditedShop has a log of at least 24 entries, whose hashes it returns.
func auditedShop(t *testing.T) (shop *apitest.Shop, hashes []string) {
	t.Parallel()
	shop = apitest.Start(t).A
	for i := range 24 {
		shop.Customer(fmt.Sprint("Ayu <&> é \"", i))
	}
	return shop, reportRows(auditEntries(shop, nil), "hash")
}

func chainVerdict(shop *apitest.Shop, arguments string) string {
	return shop.Do(`{ auditVerify` + arguments + ` { valid entries firstBrokenSequence complete } }`).Data("auditVerify.@values").Raw
}

func TestAuditVerifyGoesThroughALogInParts(t *testing.T) {
	shop, hashes := auditedShop(t)
	last := len(hashes)
	whole := fmt.Sprintf("[true,%d,null,true]", last)
	for arguments, want := range map[string]string{
		"": whole, "(after: 4)": whole, "(after: 4, limit: 99)": whole, fmt.Sprintf("(after: %d, limit: 1)", last): whole,
		"(limit: 4)": "[true,4,null,false]", "(after: 4, limit: 3)": "[true,7,null,false]",
	} {
		assert.Equal(t, want, chainVerdict(shop, arguments), arguments)
	}
	assert.Equal(t, hashes[last-1], shop.Do(`{ auditVerify { head } }`).Data("auditVerify.head").Str)
	for arguments, field := range map[string]string{"limit: 0": "limit", "after: -1": "after", "after: 999": "after"} {
		shop.Do(`{ auditVerify(`+arguments+`) { valid } }`).Fails("INVALID_INPUT", field)
	}
}

func TestAuditVerifyNamesTheFirstBrokenEntry(t *testing.T) {
	shop, hashes := auditedShop(t)
	server, last := shop.Server, len(hashes)
	verify := func(flags ...string) error {
		_, err := server.Run("", append([]string{"audit", "verify"}, flags...)...)
		return err
	}
	require.NoError(t, verify("--tenant=shop-a", "--head", hashes[last-1]))
	assert.ErrorContains(t, verify("--head", hashes[last-1]), "--head needs --tenant")
	tamperWithAuditLog(t, shop, "DELETE FROM audit_entries", last)
	require.NoError(t, verify(), "only a kept head shows that the end is gone")
	assert.ErrorContains(t, verify("--tenant=shop-a", "--head", hashes[last-1]), "cut off or rewritten")

	// Each break is earlier than the one before, and so becomes the first.
	broken := last - 1
	for _, change := range []string{
		"id = 'x'", "action = 'x'", "entity_type = 'x'", "entity_id = 'x'", "actor_kind = 'SYSTEM'", "actor_id = NULL", "actor_label = 'x'",
		"request_id = 'x'", "occurred_at = occurred_at + 1", "before_json = '{}'", "before_digest = after_digest", "after_digest = NULL",
		"after_digest = NULL, after_json = 'not JSON'", "status = 'PAID'", "hash = 'x'",
	} {
		tamperWithAuditLog(t, shop, "UPDATE audit_entries SET "+change, broken)
		assert.Equal(t, fmt.Sprintf("[false,%d,%d,true]", broken-1, broken), chainVerdict(shop, ""), change)
		broken--
	}
	for _, dropped := range []int{3, 1} {
		tamperWithAuditLog(t, shop, "DELETE FROM audit_entries", dropped)
		assert.Equal(t, fmt.Sprintf("[false,%d,%d,true]", dropped-1, dropped), chainVerdict(shop, "(limit: 5)"))
		assert.ErrorContains(t, verify(), fmt.Sprintf("shop-a: the chain is broken at entry %d,", dropped))
	}
	assert.Equal(t, "[true,5,null,false]", chainVerdict(shop, "(after: 4, limit: 1)"))
	assert.True(t, gjson.Get(chainVerdict(server.B, ""), "0").Bool())
}

func TestAnAuditExportIsVerifiedWithNoDatabase(t *testing.T) {
	shop, hashes := auditedShop(t)
	export := shop.Get("/exports/audit-log.jsonl").Send()
	require.Equal(t, http.StatusOK, export.Status, export.Body)
	text, lines, last := export.Body, slices.Collect(strings.Lines(export.Body)), len(hashes)
	require.Len(t, lines, last)
	head := hashes[last-1]
	fromTenth := func(replaced int, with ...string) string {
		return strings.Join(slices.Concat(lines[:9], with, lines[9+replaced:]), "")
	}
	whole := fmt.Sprintf("%d entries form a whole chain, with the head %s", last, head)
	const tenth = "broken at entry 10,"
	for name, c := range map[string]struct {
		text, head string
		passes     bool
		says       string
	}{
		"as exported":       {text, head, true, whole},
		"CRLF and BOM":      {"\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") + "\r\n", head, true, whole},
		"an older head":     {text, strings.ToUpper(hashes[4]), true, "vouches for entries 1 to 5"},
		"edited":            {fromTenth(1, strings.Replace(lines[9], "Ayu", "Ani", 1)), "", false, tenth},
		"an added member":   {fromTenth(1, `{"approved":true,`+lines[9][1:]), "", false, tenth},
		"a repeated member": {fromTenth(1, `{"action":"x",`+lines[9][1:]), "", false, tenth},
		"dropped":           {fromTenth(1), head, false, tenth},
		"reordered":         {fromTenth(2, lines[10], lines[9]), head, false, tenth},
		"repeated":          {fromTenth(0, lines[8]), head, false, tenth},
		"without its start": {strings.Join(lines[1:], ""), head, false, "broken at entry 1,"},
		"empty":             {"", "", false, "broken at entry 1,"},
		"cut within a line": {text[:len(text)-9], "", false, fmt.Sprintf("broken at entry %d,", last)},
		"cut off":           {strings.Join(lines[:9], ""), head, false, "cut off or rewritten"},
		"cut off, no head":  {strings.Join(lines[:9], ""), "", true, "Without --head"},
		"another's log":     {shop.Server.B.Get("/exports/audit-log.jsonl").Send().Body, head, false, "cut off or rewritten"},
	} {
		folder := t.TempDir()
		file, database := filepath.Join(folder, "log.jsonl"), filepath.Join(folder, "none.db")
		require.NoError(t, os.WriteFile(file, []byte(c.text), 0o600))
		stdout, _, err := apitest.Command("", []string{"audit", "verify", "--file", file, "--head=" + c.head, "--database", database})
		assert.Equal(t, c.passes, err == nil, "%s: %v", name, err)
		assert.Contains(t, fmt.Sprint(stdout, err), c.says, name)
		assert.NoFileExists(t, database)
	}
}

func TestACheckpointHandsOverTheAuditHeadOnceADay(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	var want []string
	for day := 1; day <= 2; day++ {
		server.A.Customer("Ayu")
		want = append(want, reportRows(server.A.Do(`{ auditVerify { entries head } }`).Data("[auditVerify]"), "entries,head")...)
		server.Stop()
		server.Clock.Advance(23 * time.Hour)
		publishCheckpointsNow(t, server)
		server.Clock.Advance(time.Hour)
		server = server.Serve()
		for _, shop := range []*apitest.Shop{server.A, server.B} {
			apitest.Eventually(t, "the checkpoint is published", func() bool { return len(eventsOfType(shop, "audit.checkpoint")) >= day })
		}
		publishCheckpointsNow(t, server)
		got := server.A.Do(`{ events(types: ["audit.checkpoint"]) { nodes { data timestamp } } }`).Data("events.nodes")
		require.Equal(t, want, reportRows(got, "data.sequence,data.hash"))
		assert.WithinDuration(t, server.Clock.Now(), got.Array()[day-1].Get("timestamp").Time(), 30*time.Minute, "none came an hour early")
	}
}

// publishCheckpointsNow runs the chore to its end, which shows that it publishes nothing when none is due.
func publishCheckpointsNow(t *testing.T, server *apitest.Server) {
	ctx := models.WithCaller(t.Context(), models.SystemCaller(nil, "test"))
	require.NoError(t, events.PublishCheckpoints(ctx, storeBeside(t, server)))
}

func TestAuditVerifyNoticesASnapshotThatWasChangedOrRemoved(t *testing.T) {
	shop, hashes := auditedShop(t)
	const ofEntry = " WHERE tenant_id = $1 AND digest = (SELECT after_digest FROM audit_entries WHERE tenant_id = $1 AND sequence = $2)"
	unguard := "DROP TRIGGER IF EXISTS snapshots_no_update; DROP TRIGGER IF EXISTS snapshots_no_delete"
	if apitest.OnPostgres() {
		unguard = "DROP TRIGGER IF EXISTS append_only ON snapshots"
	}
	_, err := shop.Server.SQL().ExecContext(t.Context(), unguard)
	require.NoError(t, err)
	for i, change := range []string{
		"UPDATE snapshots SET body = (SELECT body FROM snapshots WHERE tenant_id = $1 ORDER BY entity_id LIMIT 1)",
		"UPDATE snapshots SET body = digest",
		"DELETE FROM snapshots",
	} {
		broken := len(hashes) - i
		changeRows(t, shop.Server, change+ofEntry, shop.ID, broken)
		assert.Equal(t, fmt.Sprintf("[false,%d,%d,true]", broken-1, broken), chainVerdict(shop, ""), change)
	}
}
