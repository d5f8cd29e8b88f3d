package webhooks

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"syscall"
	"time"
)

const sendTimeout = 15 * time.Second

var errPrivateAddress = errors.New("the endpoint's address is private, loopback or link-local; the operator can allow it with NIAGA_WEBHOOK_ALLOW_NETS")

// notPublic are the ranges that netip counts as global and not private, but that are
// internal, reserved, or a way to spell an IPv4 address in IPv6.
var notPublic = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"),
	netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("::/96"),
	netip.MustParsePrefix("::ffff:0:0:0/96"),
	netip.MustParsePrefix("64:ff9b::/32"),
	netip.MustParsePrefix("2001::/32"),
	netip.MustParsePrefix("2002::/16"),
	netip.MustParsePrefix("fec0::/10"),
}

func mayDial(address netip.Addr, allowed []netip.Prefix) bool {
	address = address.Unmap().WithZone("")
	holds := func(network netip.Prefix) bool { return network.Contains(address) }
	return slices.ContainsFunc(allowed, holds) || (address.IsGlobalUnicast() && !address.IsPrivate() && !slices.ContainsFunc(notPublic, holds))
}

// guardedClient checks the address that it is about to connect to, after any DNS answer.
// It uses no proxy and follows no redirect, either of which would get round that.
func guardedClient(allowed []netip.Prefix) *http.Client {
	dialer := &net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if target, err := netip.ParseAddrPort(address); err != nil || !mayDial(target.Addr(), allowed) {
			return errPrivateAddress
		}
		return nil
	}}
	return &http.Client{
		Timeout:       sendTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DialContext: dialer.DialContext, TLSHandshakeTimeout: sendTimeout, MaxResponseHeaderBytes: 64 << 10,
			MaxIdleConns: 512, MaxIdleConnsPerHost: batchSize, IdleConnTimeout: 30 * time.Second,
		},
	}
}
