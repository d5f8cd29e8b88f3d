// Package seal encrypts secrets at rest under the installation's master key.
package seal

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
)

const keySize = 32

// Key is a master key.
type Key struct{ material []byte }

// NewKeyText returns a random master key in the form that ParseKey reads.
func NewKeyText() string {
	material := make([]byte, keySize)
	_, _ = rand.Read(material) // never fails
	return base64.StdEncoding.EncodeToString(material)
}

// ParseKey reads the base64 of 32 bytes.
func ParseKey(text string) (*Key, error) {
	material, err := base64.StdEncoding.DecodeString(strings.TrimSpace(text))
	if err != nil || len(material) != keySize {
		return nil, errors.New("a master key is the base64 of 32 bytes; make one with `openssl rand -base64 32`")
	}
	return &Key{material: material}, nil
}

// Seal encrypts plain for one owner, such as a row's id. It opens for no other owner,
// so a sealed value cannot be moved to another row.
func (k *Key) Seal(owner string, plain []byte) []byte {
	return k.cipherFor(owner).Seal(nil, nil, plain, nil)
}

// Open reverses Seal.
func (k *Key) Open(owner string, sealed []byte) ([]byte, error) {
	plain, err := k.cipherFor(owner).Open(nil, nil, sealed, nil)
	if err != nil {
		return nil, fmt.Errorf("open the sealed value of %s: %w", owner, err)
	}
	return plain, nil
}

// cipherFor derives a key for each owner, which keeps every key far below GCM's limit on random nonces.
func (k *Key) cipherFor(owner string) cipher.AEAD {
	derived := must(hkdf.Expand(sha256.New, k.material, owner, keySize))
	return must(cipher.NewGCMWithRandomNonce(must(aes.NewCipher(derived))))
}

// must is for calls that fail only on a wrong key size, which ParseKey rules out.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
