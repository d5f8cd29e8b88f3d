package webhooks

import (
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyPublicAddressesPassTheCheck(t *testing.T) {
	t.Parallel()
	for _, address := range []string{
		"127.0.0.1", "127.255.0.9", "10.1.2.3", "172.16.0.1", "172.31.255.255", "192.168.1.1", "169.254.1.1", "100.64.0.1",
		"0.0.0.0", "0.1.2.3", "192.0.0.1", "198.19.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255",
		"::", "::1", "fe80::1", "fe80::1%eth0", "fc00::1", "fd12::1", "fec0::1", "fec0::1%eth0", "ff02::1",
		"::ffff:127.0.0.1", "::ffff:10.0.0.1", "::10.0.0.1", "::ffff:0:10.0.0.1", "64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::", "2001::1",
	} {
		assert.False(t, mayDial(netip.MustParseAddr(address), nil), address)
	}
	for _, address := range []string{"203.0.113.7", "172.32.0.1", "100.128.0.1", "::ffff:203.0.113.7", "2001:db8::1"} {
		assert.True(t, mayDial(netip.MustParseAddr(address), nil), address)
	}
}

func TestAnAllowedNetworkOpensOnlyItself(t *testing.T) {
	t.Parallel()
	allowed := []netip.Prefix{netip.MustParsePrefix("10.1.0.0/16"), netip.MustParsePrefix("fd12::/16")}
	for address, want := range map[string]bool{
		"10.1.2.3": true, "::ffff:10.1.2.3": true, "fd12::1": true, "203.0.113.7": true,
		"10.2.0.1": false, "fd13::1": false, "127.0.0.1": false,
	} {
		assert.Equal(t, want, mayDial(netip.MustParseAddr(address), allowed), address)
	}
}
