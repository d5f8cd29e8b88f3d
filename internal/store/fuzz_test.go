package store

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzCursor(f *testing.F) {
	f.Add(encodeCursor("orders", Position{Number: 1, ID: "ord_1"}), int64(-1))
	f.Add("", int64(0))
	f.Add("AAAAAAAAAAAAAAAA", int64(1<<62))
	f.Fuzz(func(t *testing.T, text string, number int64) {
		if position, ok := decodeCursor("orders", text); ok {
			require.Equal(t, strings.NewReplacer("\r", "", "\n", "").Replace(text), encodeCursor("orders", position))
		}
		cursor := encodeCursor("orders", Position{Number: number, ID: text})
		position, ok := decodeCursor("orders", cursor)
		if ok {
			require.Equal(t, Position{Number: number, ID: text}, position)
		}
		require.Equal(t, !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }), ok)
		_, ok = decodeCursor("orderz", cursor)
		require.False(t, ok)
	})
}
