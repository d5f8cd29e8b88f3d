package input

import "net/netip"

// Network names the sender of a request. It takes an IPv6 /64 as one, since one machine can hold all of it.
func Network(address netip.Addr) string {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// IsLoopback reports whether a host, without a port, is this machine.
func IsLoopback(host string) bool {
	address, _ := netip.ParseAddr(host) // a name leaves it empty
	return address.IsLoopback() || host == "localhost"
}
