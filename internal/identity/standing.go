package identity

import (
	"context"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// RequireStanding is the check before granting, changing or removing access at a role. It reads
// the caller's role again, because a request can wait in the queue past its own revocation.
func RequireStanding(ctx context.Context, role models.Role) error {
	caller := models.CallerFrom(ctx)
	if err := caller.Require(role); err != nil {
		return err
	}
	current, err := currentRole(ctx, caller.Actor)
	if err == nil && !current.AtLeast(caller.HighestRequired()) {
		return models.Errorf(models.CodeForbidden, "you no longer have the role %s", caller.HighestRequired())
	}
	return err
}

// currentRole is what an actor may do in the transaction's tenant now. It is empty once they may do nothing.
func currentRole(ctx context.Context, actor models.Actor) (models.Role, error) {
	switch actor.Kind {
	case models.ActorUser:
		membership, err := store.Find[models.Membership](store.Scoped(ctx).Where("user_id = ?", *actor.ID))
		if membership == nil {
			return "", err
		}
		return membership.Role, nil
	case models.ActorAPIKey:
		key, err := APIKey(ctx, *actor.ID)
		if key == nil || key.RevokedAt != nil {
			return "", err
		}
		return key.Role, nil
	case models.ActorOperator:
		if key, err := liveOperatorKey(ctx, "id", *actor.ID); key == nil {
			return "", err
		}
	}
	return models.RoleOwner, nil
}
