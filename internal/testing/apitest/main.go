package apitest

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/niaga-api/niaga/internal/testing/pgtemp"
)

// scratch holds what the tests of one run share.
var scratch string

// Main is the TestMain of a package that uses this one. It runs the tests on SQLite and then, if its
// server binaries are installed, on PostgreSQL. NIAGA_TEST_DATABASES picks one of them.
// With CI set, a missing PostgreSQL is a failure.
func Main(m *testing.M) {
	if err := runOnEach(m, os.Getenv("NIAGA_TEST_DATABASES")); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func runOnEach(m *testing.M, databases string) (err error) {
	if scratch, err = os.MkdirTemp("", "niaga-test-"); err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	for database := range strings.SplitSeq(cmp.Or(databases, "sqlite,postgres"), ",") {
		failure := runOn(m, database)
		if errors.Is(failure, pgtemp.ErrNotInstalled) && os.Getenv("CI") == "" {
			fmt.Printf("The API tests ran on SQLITE ALONE: %v.\n", pgtemp.ErrNotInstalled)
			continue
		}
		err = errors.Join(err, failure)
	}
	return err
}

func runOn(m *testing.M, database string) (err error) {
	switch database {
	case "sqlite":
	case "postgres":
		if sharedPostgres, err = startPostgres(); err != nil {
			return err
		}
		defer func() { err, sharedPostgres = errors.Join(err, sharedPostgres.Close()), nil }()
	default:
		return fmt.Errorf("NIAGA_TEST_DATABASES: %q is neither sqlite nor postgres", database)
	}
	template = &firstInstallation{}
	fmt.Println("API tests on", database)
	if m.Run() != 0 {
		return fmt.Errorf("tests failed on %s", database)
	}
	return nil
}
