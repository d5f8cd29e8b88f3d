package points

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/models"
)

// followMerge gives the customer who stays the points of those who are gone.
func followMerge(ctx context.Context, event extension.Event) error {
	var stays models.Customer
	if err := json.Unmarshal([]byte(event.Data), &stays); err != nil {
		return err
	}
	for _, id := range stays.MergedIDs() {
		if err := move(ctx, id, stays.ID); err != nil {
			return err
		}
	}
	return nil
}

// move keeps the old account, because the orders that spent from it still name it.
func move(ctx context.Context, fromID, toID string) error {
	from, err := extension.Get[Account](ctx, fromID)
	if from == nil || from.MovedTo != nil {
		return err
	}
	to, err := accountOf(ctx, toID)
	if err != nil {
		return err
	}
	to.Points, from.Points, from.MovedTo = to.Points+from.Points, 0, &toID
	if err := cmp.Or(extension.Save(ctx, to), extension.Save(ctx, from)); err != nil {
		return err
	}
	return changeEntries(ctx, fromID, func(entry *Entry) { entry.AccountID = toID })
}

// eraseNotes needs only to blank them. Niaga drops the earlier snapshots of each row that this handler changes.
func eraseNotes(ctx context.Context, event extension.Event) error {
	return changeEntries(ctx, event.EntityID, func(entry *Entry) { entry.Note = nil })
}

func changeEntries(ctx context.Context, accountID string, change func(*Entry)) error {
	entries, err := extension.Find[Entry](ctx, extension.Where("account_id", "=", accountID))
	for _, entry := range entries {
		change(entry)
		if err := extension.Save(ctx, entry); err != nil {
			return err
		}
	}
	return err
}
