package identity

import (
	"encoding/base64"
	"slices"
	"strings"
	"time"

	"github.com/niaga-api/niaga/models"
)

// A device proof shows that its holder once gave an account's current password. It lets nobody in:
// it only gives the holder an allowance of wrong passwords that strangers cannot use up.
// It is the time of that login, sealed under the master key, so nothing is stored.

const (
	// DeviceProofLife is how long a proof is believed. Each login makes a new one.
	DeviceProofLife = 365 * 24 * time.Hour
	// maxDeviceProofs is how many people can share a browser and all be known in it.
	maxDeviceProofs = 8
	proofSeparator  = "."
)

func (s Sender) proofs() []string {
	proofs := strings.SplitN(s.DeviceProofs, proofSeparator, maxDeviceProofs+1)
	return proofs[:min(len(proofs), maxDeviceProofs)]
}

// knownDevice returns the sender's proof for an account, or nothing.
func (s *Service) knownDevice(account string, from Sender) string {
	for _, proof := range from.proofs() {
		// Strict gives a proof one spelling, and so one allowance.
		sealed, err := base64.RawURLEncoding.Strict().DecodeString(proof)
		if err != nil {
			continue
		}
		text, err := s.store.MasterKey().Open("device "+account, sealed)
		if err != nil {
			continue
		}
		if issued, err := time.Parse(time.RFC3339, string(text)); err == nil && s.clock().Sub(issued) < DeviceProofLife {
			return proof
		}
	}
	return ""
}

// renewProofs puts a new proof for the user in front of those that the sender holds for other accounts.
func (s *Service) renewProofs(user *models.User, from Sender) string {
	account := accountName(user.Email, user.PasswordHash)
	replaced := s.knownDevice(account, from)
	others := slices.DeleteFunc(from.proofs(), func(proof string) bool { return proof == replaced || proof == "" })
	sealed := s.store.MasterKey().Seal("device "+account, []byte(s.clock().UTC().Format(time.RFC3339)))
	proofs := append([]string{base64.RawURLEncoding.EncodeToString(sealed)}, others...)
	return strings.Join(proofs[:min(len(proofs), maxDeviceProofs)], proofSeparator)
}
