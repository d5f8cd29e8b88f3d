package models

// The number of nodes in a page.
const (
	DefaultPageSize = 25
	MaxPageSize     = 100
)

// PageRequest is a connection's arguments.
type PageRequest struct {
	First, Last   *int
	After, Before *string
	// Count asks for TotalCount, which costs a statement.
	Count bool
}

// Page is one slice of a list, in the list's order.
type Page[T any] struct {
	Nodes                []*T
	HasNext, HasPrevious bool
	TotalCount           int
	Cursor               func(*T) string
}

// Edge is a node with its place in the list.
type Edge[T any] struct {
	Cursor string
	Node   *T
}

// PageInfo says where a page lies in its list.
type PageInfo struct {
	HasNextPage, HasPreviousPage bool
	StartCursor, EndCursor       *string
}

// Edges pairs each node with its cursor.
func (p *Page[T]) Edges() []*Edge[T] {
	edges := make([]*Edge[T], len(p.Nodes))
	for i, node := range p.Nodes {
		edges[i] = &Edge[T]{Cursor: p.Cursor(node), Node: node}
	}
	return edges
}

// PageInfo has no cursors for an empty page.
func (p *Page[T]) PageInfo() *PageInfo {
	info := &PageInfo{HasNextPage: p.HasNext, HasPreviousPage: p.HasPrevious}
	if len(p.Nodes) > 0 {
		info.StartCursor, info.EndCursor = new(p.Cursor(p.Nodes[0])), new(p.Cursor(p.Nodes[len(p.Nodes)-1]))
	}
	return info
}
