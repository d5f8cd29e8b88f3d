package apitest

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/niaga-api/niaga/internal/pgtemp"
)

// scratch holds what the tests of one run share.
var scratch string

// Main is the TestMain of a package that uses this one. It runs the tests on SQLite and then, if its
// server binaries are installed, on PostgreSQL. NIAGA_TEST_DATABASES names the ones that must run.
func Main(m *testing.M) {
	if err := runOnEach(m, os.Getenv("NIAGA_TEST_DATABASES")); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func runOnEach(m *testing.M, required string) (err error) {
	if scratch, err = os.MkdirTemp("", "niaga-test-"); err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if required == "" {
		err = errors.Join(runOn(m, "sqlite"), runOn(m, "postgres"))
		if errors.Is(err, pgtemp.ErrNotInstalled) && !errors.Is(err, errFailed) {
			fmt.Printf("The API tests ran on SQLITE ALONE: %v.\n", pgtemp.ErrNotInstalled)
			return nil
		}
		return err
	}
	for database := range strings.SplitSeq(required, ",") {
		err = errors.Join(err, runOn(m, database))
	}
	return err
}

var errFailed = errors.New("tests failed")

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
	fmt.Println("API tests on", database)
	if m.Run() != 0 {
		return fmt.Errorf("%w on %s", errFailed, database)
	}
	return nil
}
