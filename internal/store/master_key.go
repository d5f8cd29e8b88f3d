package store

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/niaga-api/niaga/internal/access/seal"
)

const installationID = "installation"

// installation is a table of one row. Its probe opens only under the master key that sealed the rest.
type installation struct {
	ID          string
	SealedProbe []byte
}

func (installation) TableName() string { return "installation" }

// unlock returns the master key once it has opened the probe. A new database adopts the key.
func (s *Store) unlock(ctx context.Context, config Config) (key *seal.Key, err error) {
	// Inside a write, two processes that start on a new database cannot each make a key.
	err = s.Write(ctx, NoTenant, func(ctx context.Context) error {
		existing, err := ByID[installation](ctx, installationID)
		if err != nil {
			return err
		}
		if key, err = masterKey(config, existing == nil); err != nil {
			return err
		}
		if existing == nil {
			Insert(ctx, &installation{installationID, key.Seal(installationID, nil)})
			return nil
		}
		if _, err := key.Open(installationID, existing.SealedProbe); err != nil {
			return errors.New("wrong master key: this database's secrets were sealed under another one")
		}
		return nil
	})
	return key, err
}

func checkMasterKey(ctx context.Context) error {
	current, err := Require[installation](ctx, "", "installation", installationID)
	if err != nil {
		return err
	}
	if _, err := MasterKey(ctx).Open(installationID, current.SealedProbe); err != nil {
		return databaseUnavailable(errors.New("the master key has changed; restart with the new one"))
	}
	return nil
}

// KeyFile is where a SQLite database's master key is kept when no setting gives one.
func KeyFile(database string) string { return database + ".key" }

// CheckNotMissing fails if a SQLite database is missing or empty beside its key file. The key is made
// after the database, so the data has been lost or moved, and a new installation would hide that.
func CheckNotMissing(database string) error {
	// The key file is looked at first, since another process may be making both just now.
	_, keyErr := os.Stat(KeyFile(database))
	file, err := os.Stat(database)
	missing := errors.Is(err, os.ErrNotExist) || (err == nil && file.Size() == 0)
	if keyErr == nil && missing {
		return fmt.Errorf("%[1]s is missing or empty, but its key file %[2]s is there, so it once held an installation: "+
			"restore %[1]s from a backup, or move %[2]s away to start a new one", database, KeyFile(database))
	}
	return nil
}

func masterKey(config Config, newDatabase bool) (*seal.Key, error) {
	if config.MasterKey != "" {
		return parseKey("NIAGA_MASTER_KEY", config.MasterKey)
	}
	path := KeyFile(config.Database)
	text, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		if !newDatabase {
			return nil, fmt.Errorf("missing master key: set NIAGA_MASTER_KEY, or restore %s", path)
		}
		text = []byte(seal.NewKeyText() + "\n")
		err = writeDurably(path, text)
	}
	if err != nil {
		return nil, fmt.Errorf("master key: %w", err)
	}
	return parseKey(path, string(text))
}

func parseKey(source, text string) (*seal.Key, error) {
	key, err := seal.ParseKey(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return key, nil
}

// writeDurably flushes the key before the commit that starts to depend on it.
func writeDurably(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Sync(), file.Close())
}
