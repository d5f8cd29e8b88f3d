package extensions

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

var errRuleWrites = errors.New("a rule cannot change anything, since it also runs for quotes: do that in a BeforeCommit handler")

// Rules is part of store.Hooks.
func (s *Set) Rules() []store.Rule { return s.rules }

func (s *Set) ruleOf(e extension.Extension) store.Rule {
	apply := func(ctx context.Context, order, before *models.Order, code string) (*models.ExtensionDiscount, bool, error) {
		var given extension.Discount
		err := run(asItself(ctx, e.Name, models.CallerFrom(ctx).Tenant), e.Name, s.hostOf(e.Name, errRuleWrites), func(ctx context.Context) (err error) {
			draft := extension.Draft{Code: code}
			if err := cmp.Or(copyInto(&draft.Order, order), copyInto(&draft.Before, before)); err != nil {
				return err
			}
			if given, err = e.Rule(ctx, draft); err != nil {
				return err
			}
			return checkDiscount(given)
		})
		if err != nil || given.Amount == 0 {
			return nil, given.TookCode, err
		}
		return &models.ExtensionDiscount{Extension: e.Name, Label: cmp.Or(given.Label, e.Name), Amount: given.Amount, Reference: given.Reference}, given.TookCode, nil
	}
	return store.Rule{Extension: e.Name, Apply: apply}
}

// copyInto goes through JSON, so that the copy shares no pointer, and has what an event would show.
func copyInto(copied **models.Order, order *models.Order) error {
	text, err := json.Marshal(order)
	return cmp.Or(err, json.Unmarshal(text, copied))
}

// checkDiscount blames no input, because the fault is the extension's.
func checkDiscount(given extension.Discount) error {
	_, labelErr := input.OptionalLine("Label", &given.Label, input.MaxName)
	_, referenceErr := input.OptionalLine("Reference", &given.Reference, input.MaxName)
	if err := cmp.Or(models.CheckAmount("Amount", given.Amount), labelErr, referenceErr); err != nil {
		return fmt.Errorf("its rule's discount is refused: %s", err.Error())
	}
	return nil
}
