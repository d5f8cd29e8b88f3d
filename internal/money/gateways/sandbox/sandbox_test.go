package sandbox_test

import (
	"testing"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/gateway/gatewaytest"
	"github.com/niaga-api/niaga/internal/money/gateways/sandbox"
)

func TestSandboxConforms(t *testing.T) {
	t.Parallel()
	gatewaytest.Run(t, "IDR", func(*testing.T) (gateway.Gateway, gatewaytest.Provider) { return sandbox.Gateway{}, nil })
}
