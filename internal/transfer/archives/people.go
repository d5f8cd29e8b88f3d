package archives

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const membershipsTable = "memberships"

// people settles what becomes of the archive's members. An address does not prove who holds an account, and neither
// does an id, so an account that is here already is never changed, and becomes a member only if the operator says so.
type people struct {
	join, leaveOut []string
	members        []*member
	byID           map[string]*member
	// clashes are addresses that have an account here, and that the operator has not named.
	clashes []string
}

type member struct {
	archived *models.User
	// joining is the account here that takes the member's place.
	joining    *models.User
	leftOut    bool
	membership *models.Membership
}

func (m *member) isNew() bool { return m.joining == nil && !m.leftOut }

// staysAsArchived is also true of an account that came earlier, with another tenant of the same installation.
func (m *member) staysAsArchived() bool {
	return m.isNew() || (m.joining != nil && m.joining.ID == m.archived.ID)
}

func newPeople(options ImportOptions) *people {
	return &people{join: inLowerCase(options.Join), leaveOut: inLowerCase(options.LeaveOut), byID: map[string]*member{}}
}

func inLowerCase(addresses []string) (lower []string) {
	for _, address := range addresses {
		lower = append(lower, strings.ToLower(strings.TrimSpace(address)))
	}
	return lower
}

// addAccount reports whether the row is to be stored.
func (p *people) addAccount(f *tableFiller, row store.Row) (keep bool, _ error) {
	user := &models.User{ID: f.text(row, "id"), Email: f.text(row, "email"), PasswordHash: f.text(row, "password_hash")}
	added := &member{archived: user, leftOut: slices.Contains(p.leaveOut, user.Email)}
	p.members, p.byID[user.ID] = append(p.members, added), added
	if added.leftOut {
		return false, nil
	}
	if err := identity.CheckArrivingAccount(user); err != nil {
		return false, err
	}
	existing, err := identity.UserByEmail(f.ctx, "", user.Email)
	if added.joining = existing; existing != nil && !slices.Contains(p.join, user.Email) {
		p.clashes = append(p.clashes, user.Email)
	}
	return added.isNew(), err
}

func (p *people) checkAllAreSettled() error {
	for _, named := range slices.Concat(p.join, p.leaveOut) {
		if !slices.ContainsFunc(p.members, func(m *member) bool { return m.archived.Email == named }) {
			return fmt.Errorf("the archive has no member %q", named)
		}
	}
	if len(p.clashes) > 0 {
		return fmt.Errorf("these members' addresses have an account here already: %s. For each, give --join ADDRESS "+
			"if you know that the same person holds it, or else --leave-out ADDRESS", strings.Join(p.clashes, ", "))
	}
	return nil
}

// addMembership reports whether the row is to be stored.
func (p *people) addMembership(f *tableFiller, row store.Row) (keep bool, _ error) {
	userID := f.text(row, "user_id")
	holder := p.byID[userID]
	if holder == nil || holder.membership != nil {
		return false, fmt.Errorf("a membership is for the account %q, which the archive does not have, or which has one already", userID)
	}
	createdAt, _ := row[f.table.Place("created_at")].(int64)
	holder.membership = &models.Membership{ID: f.text(row, "id"), Role: models.Role(f.text(row, "role")), CreatedAt: models.Time(createdAt), User: holder.archived}
	return holder.staysAsArchived(), nil
}

// finish audits the memberships that did not come as they were, and returns the addresses of the new accounts.
func (p *people) finish(ctx context.Context) (newAccounts []string, _ error) {
	for _, m := range p.members {
		switch {
		case m.membership == nil:
			return nil, fmt.Errorf("the archive has an account for %q, who is not one", m.archived.Email)
		case m.isNew():
			newAccounts = append(newAccounts, m.archived.Email)
		case !m.staysAsArchived():
			if err := m.replace(ctx); err != nil {
				return nil, err
			}
		}
	}
	return newAccounts, nil
}

func (m *member) replace(ctx context.Context) error {
	if err := audit.Record(ctx, "membership.removed", m.membership.ID, m.membership, nil); err != nil || m.leftOut {
		return err
	}
	return identity.AddMember(ctx, m.joining, m.membership.Role)
}
