package events

import (
	"context"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// An event of the first release has its own text, which starts with its entity's id. An index has this expression.
const ownEntityID = "substr(data, 8, 30)"

// A digest that no snapshot has makes an event read as erased.
var eraseOwnText = store.MustSQL(`UPDATE events SET data = 'null', entity_id = ` + ownEntityID + `, digest = $3 WHERE tenant_id = $1 AND sequence = $2`)

// EraseOwnTexts is audit.Erasure.Drop for events of the first release. Later ones lose their data with its snapshot.
func EraseOwnTexts(ctx context.Context, entityIDs []string, holds audit.Holds) error {
	found, err := store.In[models.Event](store.Scoped(ctx).Where("entity_id IS NULL"), ownEntityID, entityIDs)
	for _, event := range found {
		if held, err := holds(event.Data); err != nil {
			return err
		} else if held {
			eraseOwnText.Queue(ctx, event.Position, []byte{0})
		}
	}
	return err
}
