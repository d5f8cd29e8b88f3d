// Package test checks the running program through its HTTP API and its command line.
package test

import (
	"testing"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestMain(m *testing.M) { apitest.Main(m) }

type vars = apitest.Vars
