package requests

import (
	"container/list"
	"context"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
)

const (
	lobbyBytes = 96 << 20
	// connectionBytes is about what an open connection takes in buffers and stack.
	connectionBytes = 24 << 10
	// crowdedFrom is a number of connections.
	crowdedFrom = 128
)

// Lobby is a listener that bounds the memory of connections which have not yet sent a whole request with a valid credential.
// When it is full, it closes the oldest. Refusing the newest would let a stranger keep everyone out.
type Lobby struct {
	*net.TCPListener

	mutex   sync.Mutex
	waiting list.List
	size    int
}

// visitor is one connection.
type visitor struct {
	*net.TCPConn
	lobby *Lobby
	// place is nil outside the lobby.
	place atomic.Pointer[list.Element]
	size  int
}

type visitorKey struct{}

// Serve is the server's Serve, through the lobby.
func (l *Lobby) Serve(server *http.Server) error {
	server.ConnContext = func(ctx context.Context, connection net.Conn) context.Context {
		return context.WithValue(ctx, visitorKey{}, connection)
	}
	server.ConnState = func(connection net.Conn, state http.ConnState) {
		if state != http.StateActive {
			connection.(*visitor).move(state == http.StateNew || state == http.StateIdle)
		}
	}
	return server.Serve(l)
}

// Accept is for the server to call.
func (l *Lobby) Accept() (net.Conn, error) {
	connection, err := l.AcceptTCP()
	if err != nil {
		return nil, err
	}
	return &visitor{TCPConn: connection, lobby: l}, nil
}

// Admit takes a request that is whole and authenticated out of the lobby, and counts its body against its tenant.
func Admit(ctx context.Context) error {
	if admitted, known := ctx.Value(visitorKey{}).(*visitor); known {
		admitted.move(false)
	}
	return Hold(ctx, len(From(ctx).body))
}

// CloseIfCrowded ends a connection after its answer while many others are open, since each that stays keeps its buffers and stack.
func CloseIfCrowded(w http.ResponseWriter, r *http.Request) {
	if asking, known := r.Context().Value(visitorKey{}).(*visitor); known {
		asking.lobby.mutex.Lock()
		defer asking.lobby.mutex.Unlock()
		if asking.lobby.waiting.Len() > crowdedFrom {
			w.Header().Set("Connection", "close")
		}
	}
}

func (v *visitor) Read(buffer []byte) (int, error) {
	size, err := v.TCPConn.Read(buffer)
	if v.place.Load() != nil {
		v.lobby.mutex.Lock()
		defer v.lobby.mutex.Unlock()
		v.grow(size)
	}
	return size, err
}

// move takes a connection out of the lobby, and may then put it at the end.
func (v *visitor) move(toTheEnd bool) {
	v.lobby.mutex.Lock()
	defer v.lobby.mutex.Unlock()
	v.leave()
	if toTheEnd {
		v.place.Store(v.lobby.waiting.PushBack(v))
		v.grow(connectionBytes)
	}
}

func (v *visitor) leave() {
	if place := v.place.Swap(nil); place != nil {
		v.lobby.waiting.Remove(place)
		v.lobby.size -= v.size
		v.size = 0
	}
}

func (v *visitor) grow(size int) {
	if v.place.Load() == nil {
		return
	}
	v.size += size
	v.lobby.size += size
	for v.lobby.size > lobbyBytes {
		oldest := v.lobby.waiting.Front().Value.(*visitor)
		oldest.leave()
		_ = oldest.Close() // it may be closed already
	}
}
