package models

// Role is what a member or an API key may do in one tenant.
type Role string

// Each role can do everything that the ones after it can.
const (
	RoleOwner  Role = "OWNER"
	RoleAdmin  Role = "ADMIN"
	RoleMember Role = "MEMBER"
)

var roleRanks = map[Role]int{RoleMember: 1, RoleAdmin: 2, RoleOwner: 3}

// AtLeast reports whether r is other or above it. The empty role is below all others.
func (r Role) AtLeast(other Role) bool { return roleRanks[r] >= roleRanks[other] }
